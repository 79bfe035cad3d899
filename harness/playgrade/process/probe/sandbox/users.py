"""Takes root's privileges away from the child."""

import os
import signal
import struct
import sys
from functools import partial
from os import getppid

from . import libc

CAPABILITIES_VERSION = 0x20080522


def spare_users():
    """Return user numbers that belong to nobody, and differ between fork servers.

    Some containers have only the first 65,536.
    """
    return [0x70000000 + os.getpid(), 61000 + os.getpid() % 4000]


class Capabilities(object):
    """Drops every capability for good, and has the child die with its parent, however that ends."""

    def steps(self):
        header = libc.ctypes.create_string_buffer(struct.pack("=Ii", CAPABILITIES_VERSION, 0))
        return [
            libc.bind("capset", header, b"\0" * 24),
            libc.bind("prctl", libc.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0),
            libc.bind("prctl", libc.PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0),
            partial(_require_parent, os.getpid()),
        ]


def _require_parent(pid):
    if getppid() != pid:
        raise libc.Unavailable("the run's parent has gone")


class CountedUser(object):
    """Changes the real user alone, so that the limit on threads applies.

    That limit spares a process whose real user is root, while files go by the effective user. Changing only the first
    keeps an interpreter in root's private home folder readable.
    """

    def __init__(self, user):
        self._user = user
        os.getuid, os.access = os.geteuid, _effective_access if libc.is_available() else os.access

    def steps(self):
        return [partial(os.setresuid, self._user, -1, -1)]


def _effective_access(path, mode, **_):
    return libc.function("eaccess")(libc.encoded(path), mode) == 0


class UnprivilegedUser(object):
    """Runs the child as a user whom file permissions alone hold back. It is the last resort for files."""

    def __init__(self, user):
        self._user = user
        self._folders = ()

    def prepare(self, folders):
        self._folders = folders
        root = os.path.dirname(folders[0])
        for parent, _, files in os.walk(root):
            for path in [parent] + [os.path.join(parent, name) for name in files]:
                os.lchown(path, self._user, self._user)
        workers_folder = os.path.dirname(root)
        if os.path.basename(workers_folder).startswith("playgrade-"):
            os.chmod(workers_folder, 0o711)

    def steps(self):
        return [self._become_user]

    def _become_user(self):
        libraries = [path for path in sys.path if os.path.isdir(path)]
        os.setgroups([])
        os.setgid(self._user)
        os.setuid(self._user)
        for path in libraries + list(self._folders):
            if not os.access(path, os.R_OK | os.X_OK):
                raise libc.Unavailable("an unprivileged user cannot read %s" % path)


def is_accessible(path):
    """Whether this user could use the path. One that does not exist yet goes by the folder that it will be in."""
    try:
        os.stat(path)
    except OSError:
        while not os.path.exists(path):
            path = os.path.dirname(path)
        return os.access(path, os.X_OK)
    return any(os.access(path, mode) for mode in (os.R_OK, os.W_OK, os.X_OK))
