"""Steers a shuffle that a program does itself, one random position at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any, Literal

from playgrade.play import Draw

Pattern = Literal["down", "up", "moving", "forwards", "backwards", "pairs"]
"""Each card in turn swaps with one before it, or after it; a card moves to a new list; each card in turn swaps with
any other; or any two swap."""

MIN_DRAWS = 40  # no round takes this many cards
MAX_DRAWS = 450  # beyond this, steering would eat into the program's time limit
MAX_WHOLE_DRAWS = 220  # each of these reports the whole deck


@dataclass(frozen=True)
class Swaps:
    pattern: Pattern
    function: str  # the one that shuffles
    size: int
    steps: int  # draws in one shuffle

    def is_step(self, draw: Draw) -> bool:
        return draw.kind == "pick" and isinstance(draw.population, range) and _function(draw) == self.function

    def cards_at(self, draw: Draw) -> Sequence[Any] | None:
        """The list as it stands, if this draw could begin a shuffle of it."""
        lists = draw.indexed if self.is_step(draw) and draw.population == range(self.size) else ()
        return next((items for items in lists if len(items) == self.size), None)

    def results(self, cards: Sequence[Any], wanted: Sequence[Any]) -> list[int]:
        """The draws of one shuffle that puts these cards in the wanted order."""
        steps = _moves(list(cards), wanted) if self.pattern == "moving" else self._swaps(list(cards), wanted)
        return [result for _, result in zip(range(self.steps), chain(steps, repeat(0)), strict=False)]

    def _swaps(self, cards: list[Any], wanted: Sequence[Any]) -> Iterator[int]:
        left = list(range(self.size))[:: -1 if self.pattern in ("down", "backwards") else 1]
        while left:
            here, there = left[0], next(at for at in left if cards[at] == wanted[left[0]])
            cards[here], cards[there] = cards[there], cards[here]
            yield from (here, there) if self.pattern == "pairs" else (there,)
            del left[0]


def possible_swaps(draws: Sequence[Draw]) -> Iterator[tuple[Swaps, Sequence[Any], int]]:
    """The ways in which these draws might shuffle a list. Each comes with the list and the number of shuffles."""
    first = next((draw for draw in draws if draw.size > MIN_DRAWS and draw.indexed), None)
    if first is None:
        return
    any_way = Swaps("pairs", _function(first), first.size, 0)
    steps = list(filter(any_way.is_step, draws))
    whole = sum(draw.size == first.size for draw in steps)
    cards = any_way.cards_at(first)
    if cards is None or not MIN_DRAWS < len(steps) <= MAX_DRAWS or whole > MAX_WHOLE_DRAWS:
        return
    ways: list[tuple[Pattern, int]]
    if whole == len(steps):
        rounds = max(1, round(whole / first.size))
        ways = [("forwards", rounds), ("backwards", rounds), ("pairs", 1)]
    else:
        ways = [("up", whole)] if steps[1].population[0] else [("down", whole), ("moving", whole)]
    for pattern, shuffles in ways:
        yield Swaps(pattern, any_way.function, first.size, len(steps) // shuffles), cards, shuffles


def _moves(cards: list[Any], wanted: Sequence[Any]) -> Iterator[int]:
    for card in wanted:
        yield (at := cards.index(card))
        del cards[at]


def _function(draw: Draw) -> str:
    return draw.stack[-1].function if draw.stack else ""
