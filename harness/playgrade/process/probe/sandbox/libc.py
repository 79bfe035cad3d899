"""Calls into the C library, for what the standard library does not wrap."""

import os
from functools import partial

try:
    import ctypes

    _library = ctypes.CDLL(None, use_errno=True)
except (ImportError, OSError):  # built without libffi, or linked statically
    ctypes = _library = None

PR_SET_PDEATHSIG = 1
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38


class Unavailable(Exception):
    """A layer cannot be had here. The message says why."""


def is_available():
    return _library is not None


def function(name):
    if _library is None:
        raise Unavailable("this Python has no ctypes module")
    return getattr(_library, name)


def bind(name, *arguments):
    """Convert the arguments now, and give a function that makes the call: work done before a fork is done once.

    From then on, every call of that C function raises `OSError` where it fails.
    """
    target = function(name)
    target.errcheck = _raise_on_failure
    return partial(target, *[ctypes.c_long(each) if isinstance(each, int) else each for each in arguments])


def _raise_on_failure(result, target, _):
    if result == -1:
        number = ctypes.get_errno()
        raise OSError(number, "%s: %s" % (target.__name__, os.strerror(number)))
    return result


def call(name, *arguments):
    return bind(name, *arguments)()


def encoded(path):
    return path if isinstance(path, bytes) else os.fsencode(path)
