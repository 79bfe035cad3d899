"""What both ways of running a program provide."""

from typing import NamedTuple, Protocol

POLL_SECONDS = 0.25
# A program that is ready to run but gets no CPU is waited for this long, so that a busy machine moves no mark.
MAX_CPU_WAIT_SECONDS = 120
KILLED = -9  # as a `ProcessExit`'s status, on every system


class HarnessFault(Exception):
    """The machinery for running programs broke. It is never the student's doing."""


class Stalled(Exception):
    """The program neither computes nor asks for input."""


class ProcessExit(NamedTuple):
    status: int  # the exit status, or minus the signal that ended it
    cpu: float  # seconds
    excess: str | None = None  # what it was killed for using: "disk", "threads" or "memory"


class Transport(Protocol):
    """Bytes to and from one run's process."""

    def read(self) -> bytes:
        """Wait for some output. Give none once the process has gone."""

    def write(self, data: bytes) -> None: ...

    def exceeds_limits(self) -> bool:
        """Measure the run now. If it uses too much, `close` says of what."""

    def close(self) -> ProcessExit:
        """End the run from outside."""
