"""Measures, from a run's parent, what the kernel has no limit for: a run's files together, and more on macOS."""

import errno
import os
import stat
import struct
import sys

from ..sandbox import libc

MACOS = sys.platform == "darwin"
PROC_PIDTASKINFO = 4
TASK_INFO = struct.Struct("=6Q12i")


class Watchdog(object):
    """Measures the runs in one place."""

    def __init__(self, place, allowance):
        self._folders = place["folders"]
        self._max_bytes = place["bytes"] + allowance["disk_mb"] * 2**20
        self._max_entries = place["entries"] + allowance["files"]
        self._max_memory = place["memory_mb"] * 2**20
        self._allowance = allowance
        self._memory_at_start = _mac_task(os.getpid())[0] if MACOS else 0

    def excess(self, pid):
        """Name what the run has too much of, if anything."""
        if MACOS:
            memory, threads = _mac_task(pid)
            if memory - self._memory_at_start > self._max_memory:
                return "memory"
        else:
            threads = len(_list("/proc/%d/task" % pid))
        if threads > self._allowance["threads"]:
            return "threads"
        return "disk" if self._fills_disk(pid) else None

    def _fills_disk(self, pid):
        size = 0 if MACOS else self._deleted_bytes(pid)
        entries, waiting = 0, list(self._folders)
        while waiting and size <= self._max_bytes and entries <= self._max_entries:
            path = waiting.pop()
            try:
                status = os.lstat(path)
                names = os.listdir(path) if stat.S_ISDIR(status.st_mode) else ()
            except OSError as error:
                if error.errno in (errno.ENOENT, errno.ENOTDIR):
                    continue
                return True  # a folder too deep or too closed to measure could hold anything
            size += status.st_size if stat.S_ISREG(status.st_mode) else 0
            entries += len(names)
            waiting += [os.path.join(path, name) for name in names]
        return size > self._max_bytes or entries > self._max_entries

    def _deleted_bytes(self, pid):
        """Return the size of deleted files, which take room for as long as they are open or mapped."""
        process, sizes = "/proc/%d/" % pid, {}
        try:
            with open(process + "maps", "rb") as maps:
                for line in maps:
                    if line.endswith(b" (deleted)\n") and b"/playgrade-" in line:
                        sizes[int(line.split()[4])] = self._allowance["file_mb"] * 2**20
            for name in _list(process + "fd"):
                status = os.stat(process + "fd/" + name)
                if stat.S_ISREG(status.st_mode) and not status.st_nlink:
                    sizes[status.st_ino] = status.st_size
        except EnvironmentError:  # closed meanwhile, or this system does not show them
            pass
        return sum(sizes.values())


def _list(folder):
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _mac_task(pid):
    """Return a process's resident bytes and threads. Both are 0 once it has ended."""
    if not libc.is_available():
        return 0, 0
    buffer = libc.ctypes.create_string_buffer(TASK_INFO.size)
    libc.function("proc_pidinfo")(pid, PROC_PIDTASKINFO, libc.ctypes.c_uint64(0), buffer, TASK_INFO.size)
    fields = TASK_INFO.unpack(buffer.raw)
    return fields[1], fields[15]
