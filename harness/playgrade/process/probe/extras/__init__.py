"""What only some runs need. Each loaded module makes every fork dearer, so most of it is loaded on demand."""

import sys


def load(name):
    """Import one of these modules. Call it before the run is confined, which closes their folder."""
    __import__(__name__ + "." + name)
    return sys.modules[__name__ + "." + name]
