"""Holds a program's luck still, or varies one draw of it."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from playgrade.play.program import Program
from playgrade.run.draws import Draw, Rig

_UNSEEN_CHANCE = re.compile(
    r"\b(time|time_ns|now|today|urandom|uuid4|getpid|id|hash|perf_counter)\s*\(|\b(numpy|pandas|requests)\b"
)


@dataclass(frozen=True)
class Dice:
    """A rig that gives each draw one of its `samples`, by number. It keeps no state, so it serves for many runs.

    Draws that it does not single out are held still, so that a random remark stays the same.
    """

    face: int = 0
    index: int | None = None  # only the draw with this index shows `face`
    signature: Hashable = None  # only draws with this signature do
    rest: int = 0  # the face of the others

    def __call__(self, draw: Draw) -> Any:
        is_meant = self.index in (None, draw.index) and self.signature in (None, draw.signature)
        return draw.samples[(self.face if is_meant else self.rest) % len(draw.samples)] if draw.samples else None


def limit_repeats(rig: Rig, most: int) -> Rig:
    """A rig for one run, which leaves a line's draws to the seed once it has drawn this often in a turn.

    That lets out a loop that draws until it gets something new.
    """
    repeats: Counter[Hashable] = Counter()

    def limited(draw: Draw) -> Any:
        repeats[draw.turn, draw.stack] += 1
        return rig(draw) if repeats[draw.turn, draw.stack] <= most else None

    return limited


def has_unseen_chance(program: Program) -> bool:
    """Whether the source may take its luck from where no rig reaches, such as the clock or NumPy."""
    return any(_UNSEEN_CHANCE.search(source.text) for source in program.sources.values())
