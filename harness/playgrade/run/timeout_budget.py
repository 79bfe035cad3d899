"""Keeps one endless loop from costing the time limit once for every check."""

from playgrade.run.records import Ending
from playgrade.verdict import Decided, Verdict

FULL_TIME_OUTS = 4
# After those, runs get a tenth of the time: enough for an ordinary game, so the other checks are still decided.
SHORT_SHARE = 0.1
SHORT_TIME_OUTS = 12

History = tuple[object, ...]
"""Everything that a run was given and drew. Runs with the same history do the same thing."""


class TimeoutBudget:
    def __init__(self) -> None:
        self._loops: dict[History, Ending] = {}
        self.full_time_outs = 0
        self._short = 0

    @property
    def share(self) -> float:
        """The part of the time limit that the next run gets."""
        return 1 if self.full_time_outs < FULL_TIME_OUTS else SHORT_SHARE

    def before_run(self, history: History) -> None:
        if self.share < 1 and (history in self._loops or self._short >= SHORT_TIME_OUTS):
            raise Decided(self._verdict(history))

    def after_time_out(self, history: History, ending: Ending, share: float) -> None:
        if share == 1:
            self.full_time_outs += 1
            self._loops[history] = ending
        else:
            self._short += 1
            raise Decided(self._verdict(history))

    def _verdict(self, history: History) -> Verdict:
        if ending := self._loops.get(history):
            return Verdict("blocked", f"As in an earlier check, the program {ending.description}.")
        return Verdict(
            "review",
            f"The program had already run out of time {self.full_time_outs} times, "
            "so this check did not wait for it again.",
        )
