"""Starts the fork server or, given its allowance, one portable run.

It leaves no trace of playgrade on the import path.
"""

import os
import sys


def _import_without_fork_handlers():
    """Load `random` and `threading` without their handlers, which would cost each run two forks' time.

    A run seeds `random` itself, and the fork server has no other thread to forget.
    """
    register = os.register_at_fork
    os.register_at_fork = lambda **handlers: None
    __import__("random")
    __import__("threading")
    os.register_at_fork = register


if __name__ == "__main__":
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    if sys.argv[1:]:
        from probe import portable

        del sys.path[0]
        portable.run(*map(int, sys.argv[1:]))
    else:
        if hasattr(os, "register_at_fork"):
            _import_without_fork_handlers()
        from probe.serving import server

        del sys.path[0]
        server.serve()
