"""Landlock: the kernel refuses every file that no rule allows."""

import errno
import os
import stat
import struct
import sys
from functools import partial

from . import libc
from .paths import is_within

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the same on every processor
O_PATH = 0o10000000

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIR, MAKE_REG, REFER, TRUNCATE = (1 << bit for bit in (7, 8, 13, 14))
OF_FILES = READ_FILE | WRITE_FILE | TRUNCATE
READ = READ_FILE | READ_DIR
# No links, pipes, sockets or devices: whoever measures or removes the folder meets only files and folders.
OWN = READ | WRITE_FILE | TRUNCATE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER

# How many kinds of access to files each version knows.
KINDS_OF_ACCESS = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16, 6: 16}
# 9p, as on WSL2's /mnt/c, and FUSE. They forget a file that nobody holds open, and its rule with it.
FORGETFUL_FILE_SYSTEMS = (0x01021997, 0x65735546)
GUARDS_TRUNCATE, GUARDS_TCP, GUARDS_SIGNALS = 3, 4, 6


class Landlock(object):
    def __init__(self, readable, newest):
        self.version = min(_kernel_version(), newest or sys.maxsize, max(KINDS_OF_ACCESS))
        self._handled = (1 << KINDS_OF_ACCESS[self.version]) - 1
        access = READ | EXECUTE if readable.may_execute else READ
        self._rules = [(path, access) for path in readable.allowed_paths()] + [(os.devnull, OF_FILES)]
        # Importing lists each folder on the import path, even one that holds an excluded path.
        for folder in map(os.path.realpath, sys.path):
            if readable.covers(folder) and any(is_within(private_path, folder) for private_path in readable.excluded):
                self._rules.append((folder, READ_DIR))
        self._folders = self._ruleset = None
        self._held = {}  # descriptors, by path

    def prepare(self, folders):
        """Build the rules for a run in these folders. Most runs reuse the last one's folders, and so its rules."""
        if folders == self._folders:
            return
        if self._ruleset is not None:
            os.close(self._ruleset)
        self._release(self._folders or ())
        self._folders = self._ruleset = None
        network = 3 if self.version >= GUARDS_TCP else 0
        scopes = 3 if self.version >= GUARDS_SIGNALS else 0
        attributes = struct.pack("=QQQ", self._handled, network, scopes)
        self._ruleset = libc.call("syscall", CREATE_RULESET, attributes, len(attributes), 0)
        for path, access in self._rules + [(folder, OWN) for folder in folders]:
            self._allow(path, access)
        self._folders = folders

    def steps(self):
        # The parent goes on holding the libraries, but lets go of these folders when it prepares another run.
        needless = [self._ruleset] + [held for path, held in self._held.items() if path not in self._folders]
        return [libc.bind("syscall", RESTRICT_SELF, self._ruleset, 0)] + [partial(os.close, each) for each in needless]

    def _release(self, paths):
        for path in paths:
            if path in self._held:
                os.close(self._held.pop(path))

    def _allow(self, path, access):
        try:
            descriptor = os.open(path, O_PATH | os.O_NOFOLLOW)
        except OSError as error:
            if error.errno in (errno.ENOENT, errno.EACCES):  # removed since, or closed to the grader too
                return
            raise
        try:
            if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
                access &= OF_FILES | EXECUTE
            libc.call("syscall", ADD_RULE, self._ruleset, 1, struct.pack("=Qi", access & self._handled, descriptor), 0)
            if path not in self._held and _is_forgetful(descriptor):
                self._held[path] = os.dup(descriptor)
        finally:
            os.close(descriptor)


def _is_forgetful(descriptor):
    status = libc.ctypes.create_string_buffer(256)  # a `struct statfs`, which begins with the file system's type
    failed = libc.function("fstatfs")(descriptor, status)
    return not failed and struct.unpack_from("=I", status.raw)[0] in FORGETFUL_FILE_SYSTEMS


def _kernel_version():
    try:
        return libc.call("syscall", CREATE_RULESET, 0, 0, 1)
    except OSError as error:
        raise libc.Unavailable("this system has no Landlock, or has it switched off (%s)" % os.strerror(error.errno))
