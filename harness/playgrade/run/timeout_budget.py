"""Keeps one endless loop from costing the time limit once for every check."""

from collections.abc import Callable

from playgrade.run.records import Ending
from playgrade.verdict import Decided, Verdict

MAX_FULL_TIME_OUTS = 4
# After those, runs get a tenth of the time: enough for an ordinary game, so the other checks are still decided.
SHORT_SHARE = 0.1
MAX_SHORT_TIME_OUTS = 12
# All of a hand-in's runs together get this many times the limit of one: ten minutes of CPU time, by default.
MAX_TOTAL_LIMITS = 300

History = tuple[object, ...]
"""Everything that a run was given and drew. Runs with the same history do the same thing."""


class TimeoutBudget:
    """Counts a hand-in's time-outs, and shortens or refuses its later runs."""

    def __init__(self) -> None:
        self._timed_out: dict[History, Ending] = {}
        self.full_time_outs = 0
        self._short_time_outs = 0
        self.limits_used = 0.0  # the CPU time of every run so far, as a multiple of one run's limit

    @property
    def is_spent(self) -> bool:
        return self.limits_used >= MAX_TOTAL_LIMITS

    @property
    def share(self) -> float:
        """The part of the time limit that the next run gets."""
        return 1 if self.full_time_outs < MAX_FULL_TIME_OUTS else SHORT_SHARE

    def before_run(self, history: Callable[[], History]) -> None:
        """End the check if no time is left for this run.

        That is when the full time-outs are spent, and it would repeat one or the short ones are spent too; or when
        the hand-in's total is spent.
        """
        if self.is_spent:
            raise Decided(Verdict("review", "The program is so slow that its runs had used all of a hand-in's time."))
        if self.share < 1 and (history() in self._timed_out or self._short_time_outs >= MAX_SHORT_TIME_OUTS):
            raise Decided(self._verdict(history()))

    def after_time_out(self, history: History, ending: Ending, share: float) -> None:
        """Count a time-out. One under a shortened limit proves nothing new, so it ends the check."""
        if share == 1:
            self.full_time_outs += 1
            self._timed_out[history] = ending
        else:
            self._short_time_outs += 1
            raise Decided(self._verdict(history))

    def _verdict(self, history: History) -> Verdict:
        if ending := self._timed_out.get(history):
            return Verdict("blocked", f"As in an earlier check, the program {ending.description}.")
        return Verdict(
            "review",
            f"The program had already run out of time {self.full_time_outs} times, "
            "so this check did not wait for it again.",
        )
