"""Sets the secret by turning the random draws up or down, without knowing how the program uses them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from playgrade.play import Draw, Rig

# A program that draws until it gets something new must get there in the end.
MAX_RIGGED_A_TURN = 4
# A real number never falls on its very bound.
MARGIN = 1e-9


@dataclass(frozen=True)
class Dial:
    """At setting 0 every draw of a number gives its least value, and at 1 its greatest."""

    draw: Draw  # the one most likely to be the secret
    opening_turns: int  # up to here every draw of a number is turned; after it, only those like `draw`
    place: Literal[0, -1] = 0  # where in a shuffled list the secret is taken from

    def rig(self, setting: float, *, later: float | None = None) -> Rig:
        """A rig for one run. A secret that is drawn again comes out the same, unless it gets a `later` setting."""
        rigged: Counter[tuple[object, ...]] = Counter()

        def decide(draw: Draw) -> Any:
            if not (self.resembles(draw) or (draw.turn <= self.opening_turns and _is_of_numbers(draw))):
                return None
            rigged[draw.turn, draw.stack] += 1
            if rigged[draw.turn, draw.stack] > MAX_RIGGED_A_TURN:
                return None
            value = _value_at(draw, later if later is not None and draw.turn > self.draw.turn else setting)
            if draw.kind != "shuffle":
                return value
            others = list(draw.result)
            others.remove(value)
            return [value, *others] if self.place == 0 else [*others, value]

        return decide

    def resembles(self, draw: Draw) -> bool:
        return outline(draw) == outline(self.draw) and _is_of_numbers(draw)

    def nominal(self, setting: float) -> int:
        """What the secret probably is at this setting."""
        value = _value_at(self.draw, setting)
        if self.draw.kind == "real":
            return int(value * 100) + 1 if self.draw.bounds == (0, 1) else int(value)
        return int(value)

    def setting_for(self, number: float) -> float:
        least, most = self.nominal(0), self.nominal(1)
        return min(1, max(0, (number - least) / (most - least or 1)))


def find_dials(draws: Sequence[Draw], opening_turns: int) -> list[Dial]:
    """The ways in which these draws may set the secret."""
    candidates = [draw for draw in draws if _is_of_numbers(draw)]
    if not candidates:
        return []
    draw = min(reversed(candidates), key=_unlikeliness)
    return [Dial(draw, opening_turns), *([Dial(draw, opening_turns, -1)] if draw.kind == "shuffle" else [])]


def outline(draw: Draw) -> tuple[object, ...]:
    """What a draw can give, in short."""
    if draw.kind == "pick" and isinstance(draw.population, range):
        return (draw.population,)
    return draw.kind, draw.size, draw.bounds


def _unlikeliness(draw: Draw) -> tuple[float, bool]:
    return 2.5 if draw.kind == "real" else abs(math.log(draw.size / 100)), draw.kind == "shuffle"


def _is_of_numbers(draw: Draw) -> bool:
    if draw.kind == "real":
        return all(map(math.isfinite, draw.bounds))
    if not 3 <= draw.size < 2**62:
        return False
    return isinstance(draw.population, range) or all(
        type(item) is int or (isinstance(item, str) and item.isdecimal() and len(item) < 10) for item in draw.population
    )


def _value_at(draw: Draw, setting: float) -> Any:
    if draw.kind == "real":
        low, high = draw.bounds
        return low + (high - low) * min(1 - MARGIN, max(MARGIN, setting))
    items = draw.population
    ordered = (items if items.step > 0 else items[::-1]) if isinstance(items, range) else sorted(items, key=int)
    return ordered[min(draw.size - 1, round(setting * (draw.size - 1)))]
