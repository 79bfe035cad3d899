"""Loads a program's dice, whatever it draws from."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any

from playgrade.play import Draw, Rig

MAX_FACES = 12
# The first three lie in different thirds, and leave different remainders when scaled by a power of ten.
SHARES = (0.1600001, 0.5000001, 0.9000001, 0.01, 0.3, 0.4, 0.6, 0.7, 0.99)
MAX_SWEPT = 40
# A loop that draws until it gets something new must be let out.
MAX_REPEATS = 40


def faces(draw: Draw) -> list[Any]:
    """The results worth trying. The first three are likely to be three different moves."""
    if draw.kind == "real":
        low, high = draw.bounds
        return [low + (high - low) * share for share in SHARES]
    if draw.kind == "shuffle":
        # Repeated items are spread out, so that each turn brings another to the top.
        ordered = sorted(draw.population, key=repr)
        copies = [at - ordered.index(item) for at, item in enumerate(ordered)]
        items = [ordered[at] for at in sorted(range(len(ordered)), key=copies.__getitem__)]
        return [items[turn:] + items[:turn] for turn in range(min(draw.size, MAX_FACES))]
    # One from each third of a large range, each with another remainder.
    spread = [draw.size * (2 * third + 1) // 18 * 3 + third for third in range(3)] if draw.size > 5 else []
    places = [*spread, *(range(draw.size) if draw.size <= MAX_FACES else (0, 1, 2, draw.size - 1))]
    return [draw.population[place] for place in dict.fromkeys(places) if place < draw.size]


def untried(draw: Draw) -> list[Any]:
    """A finer sweep of a draw that has too many results for each to be a face."""
    shares = [(step + 0.37) / MAX_SWEPT for step in range(MAX_SWEPT)]
    if draw.kind == "real":
        low, high = draw.bounds
        return [low + (high - low) * share for share in shares]
    if draw.kind == "shuffle" or draw.size <= MAX_FACES:
        return []
    return [draw.population[place] for place in dict.fromkeys(int(share * draw.size) for share in shares)]


def kind_of(draw: Draw) -> Hashable:
    """Equal for draws from the same things, wherever in the program they are made."""
    if draw.kind == "real":
        return draw.bounds
    return draw.population if isinstance(draw.population, range) else (draw.kind, frozenset(draw.population))


def loaded(face_for: Callable[[Draw], int]) -> Rig:
    """A rig for one run, which gives each draw the face with this number."""
    repeats: Counter[Hashable] = Counter()

    def rig(draw: Draw) -> Any:
        repeats[draw.turn, draw.stack] += 1
        options = faces(draw)
        return options[face_for(draw) % len(options)] if repeats[draw.turn, draw.stack] <= MAX_REPEATS else None

    return rig


@dataclass(frozen=True)
class Dice:
    """Some draws show this face. The others are held still, so that a random taunt stays the same."""

    face: int = 0
    index: int | None = None  # only the draw with this index
    kind: Hashable = None  # only draws of this kind
    rest: int = 0  # the face of the others

    def rig(self) -> Rig:
        return loaded(lambda draw: self.face if self._covers(draw) else self.rest)

    def would_give(self, draws: Iterable[Draw]) -> bool:
        rig = self.rig()
        return all(draw.result is not None and rig(draw) == draw.result for draw in draws)

    def _covers(self, draw: Draw) -> bool:
        return self.index in (None, draw.index) and self.kind in (None, kind_of(draw))
