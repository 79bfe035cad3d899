"""Exit statuses."""

from collections.abc import Iterable
from enum import IntEnum

from playgrade.verdict import DOCKED, Status


class ExitStatus(IntEnum):
    DONE = 0
    FAILURE = 1
    USAGE = 2
    ERROR = 3
    INTERRUPTED = 130  # what a shell reports after Ctrl-C


def exit_status(statuses: Iterable[Status]) -> ExitStatus:
    """Return the exit status for these verdicts. An error outranks a failure, since it leaves the mark incomplete."""
    seen = set(statuses)
    if "error" in seen:
        return ExitStatus.ERROR
    return ExitStatus.FAILURE if seen & DOCKED else ExitStatus.DONE
