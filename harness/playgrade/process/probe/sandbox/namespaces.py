"""Namespaces: an empty network for all that the fork server starts, and a private view of the files if need be."""

import os

from . import libc

NEW_MOUNTS, NEW_IPC, NEW_USERS, NEW_NETWORK = 0x20000, 0x8000000, 0x10000000, 0x40000000
READ_ONLY, REMOUNT, BIND, RECURSIVE, PRIVATE = 0x1, 0x20, 0x1000, 0x4000, 0x40000
# nosuid, nodev and noexec, which `statvfs` and `mount` number alike. A remount may not drop them.
LOCKED_FLAGS = 0xE


def enter():
    """Move the fork server into new network and IPC namespaces.

    Root needs no user namespace, and in one could not take another user's number.
    """
    user, group = os.geteuid(), os.getegid()
    libc.call("unshare", NEW_NETWORK | NEW_IPC | (NEW_USERS if user else 0))
    if user:
        for name, text in (
            ("setgroups", "deny"),
            ("uid_map", "%d %d 1" % (user, user)),
            ("gid_map", "%d %d 1" % (group, group)),
        ):
            with open("/proc/self/" + name, "w") as file:
                file.write(text)


class Mounts(object):
    """Gives the child a root folder that holds only what it may use.

    It is the fallback for Landlock, and costs a few milliseconds a run.
    """

    def __init__(self, readable):
        self._readable = readable
        self._folders = ()

    def prepare(self, folders):
        self._folders = folders

    def steps(self):
        return [self._enter_view]

    def _enter_view(self):
        current, view = os.getcwd(), self._folders[-1]
        libc.call("unshare", NEW_MOUNTS)
        _mount("none", "/", RECURSIVE | PRIVATE)
        # The view is built on top of one of the folders, which is then within reach only through a descriptor.
        own = [(folder, os.open(folder, os.O_RDONLY)) for folder in self._folders]
        _mount("tmpfs", view, 0, b"tmpfs")
        for path in self._readable.roots + [os.devnull]:
            _bind(path, view + path)
            _make_read_only(view + path)
        for private_path in filter(os.path.exists, self._readable.excluded):
            self._cover(
                view + private_path, [folder for folder in self._folders if folder.startswith(private_path + "/")], view
            )
        for folder, descriptor in own:
            _bind("/proc/self/fd/%d" % descriptor, view + folder)
            os.close(descriptor)
        links = [(name, os.path.realpath(name)) for name in sorted(self._readable.names, key=len)]
        os.chroot(view)
        os.chdir(current)
        for name, target in links:
            if not os.path.lexists(name):
                _make_folder(os.path.dirname(name))
                os.symlink(target, name)
        _make_read_only("/")

    def _cover(self, private_path, folders_inside, view):
        if os.path.isdir(private_path):
            _mount("tmpfs", private_path, 0, b"tmpfs")
            for folder in folders_inside:
                _make_folder(view + folder)
        else:
            _mount(os.devnull, private_path, BIND)
        _make_read_only(private_path)


def _mount(source, target, flags, kind=None):
    libc.call("mount", libc.encoded(source), libc.encoded(target), kind, flags, None)


def _make_read_only(path):
    _mount("none", path, REMOUNT | BIND | READ_ONLY | os.statvfs(path).f_flag & LOCKED_FLAGS)


def _make_folder(path):
    if not os.path.isdir(path):
        os.makedirs(path)


def _bind(source, target):
    if os.path.isdir(source):
        _make_folder(target)
    else:
        _make_folder(os.path.dirname(target))
        open(target, "w").close()
    _mount(source, target, BIND)
