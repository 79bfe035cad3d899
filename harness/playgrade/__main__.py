"""Runs the command as `python -m playgrade`."""

import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, and that may be a hand-in with a random.py in it.
    sys.path[:] = [entry for entry in sys.path if entry not in ("", os.getcwd())]
    from playgrade.cli import main

    main()
