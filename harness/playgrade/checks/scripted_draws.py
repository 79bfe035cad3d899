"""Gives a program the draws that a rubric's `random` lists."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from playgrade.rubric.model import Drawn, ScriptedDraw
from playgrade.run.draws import Draw, outcome_for


class ScriptedDraws:
    """A rig for one run. It notes where the program's draws may not mean what the rubric's do."""

    def __init__(self, outcomes: Iterable[Drawn]) -> None:
        self._waiting = deque(outcomes)
        self._passed_over: Draw | None = None
        self._went_by_position = False

    def __call__(self, draw: Draw) -> Any:
        if not self._waiting:
            return None
        wanted = self._waiting[0]
        result = _result_of(wanted, draw)
        if result is None:
            self._passed_over = self._passed_over or draw
            return None
        self._waiting.popleft()
        self._passed_over = None
        if isinstance(wanted, ScriptedDraw) and not wanted.shuffle and not _is_numeric(draw):
            self._went_by_position = True
        return result

    @property
    def doubt(self) -> str:
        """Why the program's draws may not be those that the rubric meant. Empty if there is no reason."""
        if self._passed_over:
            return f"The program draws in a way that the rubric cannot steer ({self._passed_over!r})."
        if self._went_by_position:
            return "The rubric picks from the program's list by position, and that list may be in another order."
        return ""


def _result_of(wanted: Drawn, draw: Draw) -> Any:
    if not isinstance(wanted, ScriptedDraw):
        return _hashable(wanted) if draw.can_give(_hashable(wanted)) else None
    if wanted.pick and wanted.of:
        return _picked(wanted.pick, wanted.of, draw)
    if draw.kind != "shuffle" or draw.size != len(wanted.shuffle or wanted.order):
        return None
    items = _hashable(wanted.shuffle) or tuple(draw.population[position - 1] for position in wanted.order)
    return items if outcome_for(draw, items) is not None else None


def _picked(position: int, size: int, draw: Draw) -> Any:
    if draw.kind == "real":
        return draw.at((position - 0.5) / size)
    if draw.kind != "pick" or draw.size != size:
        return None
    item = in_order(draw)[position - 1]
    return item if draw.can_give(item) else None


def in_order(draw: Draw) -> Any:
    """What `pick` counts along: numbers from the least, and anything else as the program lists it."""
    return draw.ordered if _is_numeric(draw) else draw.population


def _is_numeric(draw: Draw) -> bool:
    """Whether it draws from numbers. A rubric counts digits in quotes as text."""
    is_listed = not isinstance(draw.population, range)
    return draw.is_numeric and not (is_listed and any(isinstance(item, str) for item in draw.population))


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value
