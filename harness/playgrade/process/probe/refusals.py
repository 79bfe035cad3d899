"""Tells the grader when a program asks for the network or another process, even if it hides the error.

This confines nothing: the kernel does that. It gives one plain answer on every machine, confined or not.
"""

import errno
import os
import sys

from .stand_ins.after_import import after_import
from .values import PYTHON2

ACTIONS = {"network": "using the network", "process": "starting another program"}
STARTERS = ("fork", "forkpty", "execv", "execve", "posix_spawn", "posix_spawnp") + (("popen",) if PYTHON2 else ())
if os.name == "nt":
    STARTERS += ("spawnv", "spawnve", "startfile")
RESOLVERS = ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "gethostbyaddr")
# These try a command for an optional detail, and do without.
OPTIONAL_COMMAND_USERS = ("platform", "uuid", "ctypes.util")
COMMAND_NOT_FOUND = 127 << 8


def install(frames, send):
    """Replace the functions that open sockets or start processes with ones that report it and fail."""
    told = set()

    def tell(need):
        if need not in told and _is_for_the_program(frames):
            told.add(need)
            send("refused-" + need)

    def refuser(need, kind=OSError):
        def refuse(*args, **kwargs):
            tell(need)
            raise kind(errno.EPERM, "%s is not allowed during grading" % ACTIONS[need])

        return refuse

    def system(command):
        tell("process")
        return COMMAND_NOT_FOUND

    def refuse_sockets(socket):
        refuse, wrap_socket = refuser("network", socket.error), socket.socket.__init__

        def open_socket(self, family=-1, type=-1, proto=-1, fileno=None, _sock=None):
            existing = _sock if PYTHON2 else fileno  # one of a pair, as asyncio uses
            if existing is None and not sys._getframe(1).f_code.co_name.endswith("socketpair"):  # as on Windows
                refuse()
            wrap_socket(self, family, type, proto, existing)

        socket.socket.__init__ = open_socket
        _replace(socket, RESOLVERS, refuse)

    os.system = system
    os.utime, os.chmod = _requiring_path(os.utime), _requiring_path(os.chmod)
    _replace(os, STARTERS, refuser("process"))
    after_import("subprocess", lambda subprocess: _replace(subprocess.Popen, ["_execute_child"], refuser("process")))
    after_import("socket", refuse_sockets)


def _replace(owner, names, function):
    for name in names:
        if hasattr(owner, name):  # libraries tell what system they are on by which of these exist
            setattr(owner, name, function)


def _requiring_path(change):
    """Wrap a call so that it fails on a missing path.

    The filter makes these calls succeed unseen, but `Path.touch` relies on the error for a missing file.
    """

    def checked(path, *args, **options):
        os.stat(path, **{name: options[name] for name in ("dir_fd", "follow_symlinks") if name in options})
        return change(path, *args, **options)

    return checked


def _is_for_the_program(frames):
    """Whether the call serves the program, and is not a library finding out what the machine can do.

    Many do that on import.
    """
    frame = sys._getframe()
    while frame is not None and not frames.owns(frame):
        module = frame.f_globals.get("__name__")
        if module in OPTIONAL_COMMAND_USERS or (frame.f_code.co_name == "<module>" and module != "__main__"):
            return False
        frame = frame.f_back
    return True
