"""Interrupts the grader's own work on a check once its time is up."""

import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Literal

from playgrade.verdict import Verdict

RETRY_SECONDS = 0.05


class Overdue(BaseException):
    """Ends a check with this verdict. It is no `Exception`, so that no player or library swallows it."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict)
        self.verdict = verdict


@contextmanager
def deadline(seconds: float, clock: Literal["cpu", "wall"], verdict: Verdict) -> Iterator[None]:
    """Raise `Overdue` in the block after this long. It needs Unix's timers and the main thread, or it does nothing."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return
    timer, number = (signal.ITIMER_PROF, signal.SIGPROF) if clock == "cpu" else (signal.ITIMER_REAL, signal.SIGALRM)
    if signal.getitimer(timer)[0]:  # the host's own, as pytest-timeout's is
        yield
        return

    def interrupt(_: int, frame: FrameType | None) -> None:
        # An exchange with a fork server or warm parent must not be cut in two. Each has a deadline of its own.
        modules = (each.f_globals.get("__name__", "") for each, _ in traceback.walk_stack(frame))
        if not any(name.startswith("playgrade.process.") for name in modules):
            signal.setitimer(timer, 0)
            raise Overdue(verdict)

    earlier = signal.signal(number, interrupt)
    signal.setitimer(timer, seconds, RETRY_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(timer, 0)
        signal.signal(number, earlier or signal.SIG_DFL)
