"""Limits what the child may use, before any of the student's code runs."""

import resource

# Room for reporting that the rest has run out.
RESERVE_BYTES = 16 * 2**20


def apply(job):
    # The probe's own timer ends the run first, and names the line. This is for code that never lets it.
    seconds = int(job["seconds"]) + (6 if job["mode"] == "pytest" else 2)
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    memory = _address_space() + job["memory_mb"] * 2**20
    resource.setrlimit(resource.RLIMIT_AS, (memory, memory + RESERVE_BYTES))


def release_reserve():
    hard = resource.getrlimit(resource.RLIMIT_AS)[1]
    resource.setrlimit(resource.RLIMIT_AS, (hard, hard))


def _address_space():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[0]) * resource.getpagesize()
