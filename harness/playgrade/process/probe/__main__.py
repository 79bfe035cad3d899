"""Starts the fork server or, given its allowance, one portable run.

It leaves no trace of playgrade on the import path.
"""

import os
import sys

if __name__ == "__main__":
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    if sys.argv[1:]:
        from probe import portable

        del sys.path[0]
        portable.run(*map(int, sys.argv[1:]))
    else:
        from probe import server

        del sys.path[0]
        server.serve()
