"""Windows' limit on the memory of one process. It stands where `rlimits` does elsewhere."""

import ctypes
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p

# Room for reporting that the rest has run out.
RESERVE_BYTES = 16 * 2**20
EXTENDED_LIMIT_INFORMATION = 9
LIMIT_PROCESS_MEMORY = 0x100
THIS_PROCESS = c_void_p(-1)

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = c_void_p
_job = c_void_p(_kernel.CreateJobObjectW(None, None))


class BasicLimits(ctypes.Structure):
    _fields_ = [
        ("user_times", c_uint64 * 2),
        ("flags", c_uint32),
        ("working_sets", c_size_t * 2),
        ("active_processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
    ]


class ExtendedLimits(ctypes.Structure):
    _fields_ = [("basic", BasicLimits), ("io", c_uint64 * 6), ("process_memory", c_size_t), ("rest", c_size_t * 3)]


class MemoryCounters(ctypes.Structure):
    _fields_ = [("head", c_uint32 * 2), ("others", c_size_t * 6), ("committed", c_size_t), ("peak", c_size_t)]


_limits = ExtendedLimits()


def apply(job, allowance, max_tasks):
    counters = MemoryCounters()
    _check(_kernel.K32GetProcessMemoryInfo(THIS_PROCESS, ctypes.byref(counters), ctypes.sizeof(counters)))
    _limits.basic.flags = LIMIT_PROCESS_MEMORY
    _check(_raise_limit(counters.committed + job["memory_mb"] * 2**20))
    _check(_kernel.AssignProcessToJobObject(_job, THIS_PROCESS))


def release_reserve():
    _raise_limit(RESERVE_BYTES)


def _raise_limit(by):
    _limits.process_memory = min(_limits.process_memory + by, c_size_t(-1).value)
    return _kernel.SetInformationJobObject(
        _job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(_limits), ctypes.sizeof(_limits)
    )


def _check(succeeded):
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
