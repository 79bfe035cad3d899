"""A program's random draws, and rigging them."""

import reprlib
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal

from playgrade.run.messages import DrawReport, Garbled
from playgrade.source import Frame

# Python refuses to print a number of more than 4,300 digits, so no report could hold it.
MAX_BITS = 14_000

MAX_SAMPLES = 12
# The first three lie in different thirds, and leave different remainders when scaled by a power of ten.
_SAMPLE_SHARES = (0.1600001, 0.5000001, 0.9000001, 0.01, 0.3, 0.4, 0.6, 0.7, 0.99)
_MARGIN = 1e-9  # a real number never falls on its very bound

RawDraw = int | float | list[int]


class Draw:
    """One use of `random`: a `pick` from a population, a `shuffle` of it, or a `real` number between bounds."""

    def __init__(self, report: DrawReport, turn: int) -> None:
        if not _is_valid(report):
            raise Garbled("a draw that cannot have happened")
        self._report = report
        self.index = report.index  # counts through the run
        self.turn = turn  # how many lines had been typed
        self.function = report.function  # such as "randint"
        self.kind: Literal["pick", "shuffle", "real"] = report.kind
        self.size = report.size
        self.bounds = (report.low, report.high)
        self.raw_result: RawDraw = list(report.outcome) if isinstance(report.outcome, list) else report.outcome

    @property
    def stack(self) -> tuple[Frame, ...]:
        return self._report.frames

    @property
    def population(self) -> Sequence[Any]:
        """What it draws from: a range, or a tuple of hashable values. A real number has none."""
        return self._report.population

    @property
    def indexed(self) -> tuple[tuple[Any, ...], ...]:
        """The lists in reach that this number may be a position in, nearest first, when observing "variables"."""
        return self._report.indexed_populations

    @property
    def result(self) -> Any:
        """The value drawn, or the shuffled population. A rig sees what the seed would give."""
        outcome = self.raw_result
        if isinstance(outcome, list):
            return tuple(map(self.population.__getitem__, outcome))
        return outcome if self.kind == "real" else self.population[int(outcome)]

    @cached_property
    def signature(self) -> Hashable:
        """A value that is equal for draws from the same things, wherever in the program they are made."""
        if self.kind == "real":
            return self.bounds
        return self.kind, self.population if isinstance(self.population, range) else frozenset(self.population)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it draws from numbers, which may be written as digits."""
        if self.kind == "real" or isinstance(self.population, range):
            return True
        return all(type(item) in (int, float) or _is_digits(item) for item in self.population)

    @cached_property
    def ordered(self) -> Sequence[Any]:
        """The population: numbers from the least, and anything else as the program lists it."""
        items = self.population
        if isinstance(items, range):
            return items if items.step > 0 else items[::-1]
        return sorted(items, key=lambda item: int(item) if _is_digits(item) else item) if self.is_numeric else items

    @cached_property
    def samples(self) -> Sequence[Any]:
        """The results worth trying. The first three differ, however the program scales them or takes a remainder."""
        if self.kind == "real":
            return [self.at(share) for share in _SAMPLE_SHARES]
        if self.kind == "shuffle":
            # Repeated items are spread out, so that each rotation brings another to the top.
            ordered = sorted(self.population, key=repr)
            copies = [at - ordered.index(item) for at, item in enumerate(ordered)]
            items = [ordered[at] for at in sorted(range(len(ordered)), key=copies.__getitem__)]
            return [tuple(items[turn:] + items[:turn]) for turn in range(min(self.size, MAX_SAMPLES))]
        spread = [self.size * (2 * third + 1) // 18 * 3 + third for third in range(3)] if self.size > 5 else []
        places = [*spread, *(range(self.size) if self.size <= MAX_SAMPLES else (0, 1, 2, self.size - 1))]
        return [self.population[place] for place in dict.fromkeys(places) if place < self.size]

    def at(self, share: float) -> Any:
        """The value this far along what it draws from: the least number, or the first item, at 0, and the last at 1."""
        if self.kind == "real":
            low, high = self.bounds
            return low + (high - low) * min(1 - _MARGIN, max(_MARGIN, share))
        return self.ordered[_nearest_place(share, self.size - 1)]

    def can_give(self, value: object) -> bool:
        return self.kind != "shuffle" and outcome_for(self, value) is not None

    def __repr__(self) -> str:
        if self.kind == "shuffle":
            return f"{self.function} of {self.size} items gave {_BRIEF.repr(list(self.result))}"
        if self.kind == "real":
            return f"{self.function} between {self.bounds[0]:g} and {self.bounds[1]:g} gave {self.result:g}"
        items = self.population
        among = f"{self.size} items"
        if isinstance(items, range):
            among = f"{_BRIEF.repr(items[0])} to {_BRIEF.repr(items[-1])}"
        return f"{self.function} from {among} gave {_BRIEF.repr(self.result)}"


Rig = Callable[[Draw], Any]
"""Gives a draw's result (for a shuffle, the whole population reordered), or None to leave it to the seed."""


@dataclass(frozen=True)
class LimitedRig:
    """A rig for a run's first draws. The probe leaves the others to the seed, and does not wait to be told so."""

    rig: Rig
    limit: int

    def __call__(self, draw: Draw) -> Any:
        return self.rig(draw) if draw.index < self.limit else None


def draws_to_consult(rig: Rig | None) -> int:
    """Return how many of a run's draws the probe must ask about."""
    if rig is None:
        return 0
    return rig.limit if isinstance(rig, LimitedRig) else sys.maxsize


_BRIEF = reprlib.Repr()
_BRIEF.maxother = 60


def rig_values(values: Iterable[object]) -> Rig:
    """Make each value the result of the next draw that could give it. The rig serves for one run."""
    waiting = deque(_hashable(value) for value in values)
    return lambda draw: waiting.popleft() if waiting and draw.can_give(waiting[0]) else None


def outcome_for(draw: Draw, value: Any) -> RawDraw | None:
    """Return what the probe needs to make this draw give this value, or None if it cannot."""
    if draw.kind == "shuffle":
        return _permutation(draw.population, value)
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if draw.kind == "real":
        low, high = draw.bounds
        return float(value) if is_number and low <= value <= high and (draw.function, value) != ("random", 1) else None
    items = draw.population
    if isinstance(items, range):
        whole = is_number and value % 1 == 0
        return items.index(int(value)) if whole and int(value) in items else None
    alike = (at for at, item in enumerate(items) if item == value)
    return next((at for at in alike if isinstance(items[at], bool) == isinstance(value, bool)), None)


@lru_cache(maxsize=256)
def _nearest_place(share: float, last: int) -> int:
    return round(Fraction(share) * last)  # as a fraction, since a range may be too long for a float


def _is_digits(item: object) -> bool:
    return isinstance(item, str) and item.isdecimal() and len(item) < 10


def _permutation(population: Sequence[Any], wanted: Sequence[Any]) -> list[int] | None:
    """Return the positions that reorder the population as wanted, or None if none do."""
    places = defaultdict(list)
    for position, item in enumerate(population):
        places[item].append(position)
    order = [places[item].pop() for item in wanted if places[item]]
    return order if len(order) == len(wanted) == len(population) else None


def _hashable(value: object) -> object:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def _is_valid(report: DrawReport) -> bool:
    outcome, size = report.outcome, report.size
    if report.kind == "real":
        return isinstance(outcome, float)
    if (abs(report.start) + abs(report.step * size)).bit_length() > MAX_BITS:
        return False
    if report.step == 0 or (report.items is not None and len(report.items) != size):
        return False
    if report.kind == "shuffle":
        return isinstance(outcome, list) and len(outcome) == size and sorted(outcome) == list(range(size))
    return isinstance(outcome, int) and 0 <= outcome < size
