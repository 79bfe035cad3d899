"""Starts the fork server, leaving no trace of playgrade on the import path."""

import os
import sys

if __name__ == "__main__":
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    from probe import server

    del sys.path[0]
    server.serve()
