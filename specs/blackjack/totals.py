"""Finds the hand totals that a program prints or holds."""

import re
from collections.abc import Iterable, Iterator

from playgrade.play import Instance, Turn

from .cards import Notation, plain_rank, total

MAX_HAND_LENGTH = 9


def printed(turns: Iterable[Turn]) -> set[int]:
    return {int(digits) for turn in turns for digits in re.findall(r"(?<![0-9])[0-9]{1,2}(?![0-9])", turn.reply)}


def held(turn: Turn, notation: Notation | None) -> set[int]:
    """The whole numbers in the program's variables and, given a notation, the worth of each list of cards there."""
    return set(_totals([turn.globals, turn.locals], notation))


def seen(turns: Iterable[Turn], notation: Notation | None) -> set[int]:
    turns = list(turns)
    return printed(turns).union(*(held(turn, notation) for turn in turns))


def _totals(value: object, notation: Notation | None) -> Iterator[int]:
    if isinstance(value, int):
        yield value
    elif isinstance(value, Instance):
        for _, field in value.fields:
            yield from _totals(field, notation)
    elif isinstance(value, dict):
        yield from _hand_total(list(value), notation)
        for item in value.values():
            yield from _totals(item, notation)
    elif isinstance(value, list | tuple | frozenset) and len(value) <= MAX_HAND_LENGTH:
        is_card = isinstance(value, tuple) and all(isinstance(item, int | str) for item in value)
        yield from () if is_card else _hand_total(list(value), notation)
        for item in value:
            yield from _totals(item, notation)


def _hand_total(items: list[object], notation: Notation | None) -> Iterator[int]:
    if notation is None or notation.is_guess or not 2 <= len(items) <= MAX_HAND_LENGTH:
        return
    ranks = [notation.rank(item) or plain_rank(item) for item in items]
    if all(ranks):
        yield total(filter(None, ranks))
