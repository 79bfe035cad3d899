"""The kernel's limits on what one process uses."""

import os
import resource
import sys
from functools import partial

# Room for reporting that the rest has run out.
RESERVE_BYTES = 16 * 2**20
# Where the limit on threads counts all of the user's, it must leave room for whatever else they start.
SHARED_THREADS = 512
RLIMIT_SIGPENDING = 11
LINUX = sys.platform.startswith("linux")


def apply(place, allowance, max_tasks):
    for step in steps(place, allowance, max_tasks):
        step()


def steps(place, allowance, max_tasks):
    """Return the calls that set a run's limits. They are worked out in the run's process or in its parent."""
    limits = [
        # The probe's own timer ends the run first, and names the line. This is for code that never lets it.
        _lowered(resource.RLIMIT_CPU, int(place["seconds"]) + (6 if place["mode"] == "pytest" else 2)),
        _lowered(resource.RLIMIT_CORE, 0),
        _lowered(resource.RLIMIT_FSIZE, allowance["file_mb"] * 2**20),
        _lowered(resource.RLIMIT_NOFILE, allowance["open_files"]),
    ]
    first = []
    if LINUX:  # macOS does not enforce a limit on memory, so there the watchdog does
        limits.append(_memory_limit(place))
        _limit_pending_signals()
        if max_tasks:
            limits.append(_lowered(resource.RLIMIT_NPROC, max_tasks))
        else:
            first.append(_limit_shared_tasks)
    return first + [partial(resource.setrlimit, *limit) for limit in limits]


def _limit_pending_signals():
    """Limit this process at once, and so its children too."""
    try:
        resource.setrlimit(*_lowered(RLIMIT_SIGPENDING, 1024))
    except (ValueError, EnvironmentError):  # gVisor refuses to set it, and has a cap of its own
        pass


def _limit_shared_tasks():
    on_machine = int(_read("/proc/loadavg").split()[3].split(b"/")[1])
    resource.setrlimit(*_lowered(resource.RLIMIT_NPROC, on_machine + SHARED_THREADS))


def _memory_limit(place):
    allowed = place["memory_mb"] * 2**20
    if place["mode"] == "host":  # it reserves gigabytes of addresses, so count only what it can write to
        return _lowered(resource.RLIMIT_DATA, allowed)
    held = int(_read("/proc/self/statm").split()[0]) * resource.getpagesize()
    return _lowered(resource.RLIMIT_AS, held + allowed, RESERVE_BYTES)


def release_reserve():
    """Free the memory that was held back for reporting that the rest has run out."""
    if LINUX:
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        resource.setrlimit(resource.RLIMIT_AS, (hard, hard))


def _lowered(kind, value, reserve=0):
    """Return the arguments of `setrlimit` that lower a limit, and never raise it."""
    hard = resource.getrlimit(kind)[1]
    hard = value + reserve if hard == resource.RLIM_INFINITY else min(hard, value + reserve)
    return kind, (min(value, hard), hard)


def _read(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        return os.read(descriptor, 200)
    finally:
        os.close(descriptor)
