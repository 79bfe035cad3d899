"""The kernel's limits on what one process uses."""

import os
import resource
import sys

# Room for reporting that the rest has run out.
RESERVE_BYTES = 16 * 2**20
# Where the limit on threads counts all of the user's, it must leave room for whatever else they start.
SHARED_THREADS = 512
RLIMIT_SIGPENDING = 11
LINUX = sys.platform.startswith("linux")


def apply(job, allowance, max_tasks):
    # The probe's own timer ends the run first, and names the line. This is for code that never lets it.
    _lower(resource.RLIMIT_CPU, int(job["seconds"]) + (6 if job["mode"] == "pytest" else 2))
    _lower(resource.RLIMIT_CORE, 0)
    _lower(resource.RLIMIT_FSIZE, allowance["file_mb"] * 2**20)
    _lower(resource.RLIMIT_NOFILE, allowance["open_files"])
    if LINUX:  # macOS does not enforce a limit on memory, so there the watchdog does
        _lower(resource.RLIMIT_NPROC, max_tasks or _tasks_on_machine() + SHARED_THREADS)
        try:
            _lower(RLIMIT_SIGPENDING, 1024)
        except (ValueError, EnvironmentError):  # gVisor refuses to set it, and has a cap of its own
            pass
        if job["mode"] == "host":  # it reserves gigabytes of addresses, so count only what it can write to
            _lower(resource.RLIMIT_DATA, job["memory_mb"] * 2**20)
            return
        memory = int(_read("/proc/self/statm").split()[0]) * resource.getpagesize() + job["memory_mb"] * 2**20
        _lower(resource.RLIMIT_AS, memory, RESERVE_BYTES)


def release_reserve():
    """Free the memory that was held back for reporting that the rest has run out."""
    if LINUX:
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (hard, hard))


def _lower(kind, value, reserve=0):
    hard = resource.getrlimit(kind)[1]
    hard = value + reserve if hard == resource.RLIM_INFINITY else min(hard, value + reserve)
    resource.setrlimit(kind, (min(value, hard), hard))


def _tasks_on_machine():
    return int(_read("/proc/loadavg").split()[3].split(b"/")[1])


def _read(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 200)
    finally:
        os.close(descriptor)
