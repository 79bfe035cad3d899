"""Finds the hand totals that a program prints or holds."""

import re
from collections.abc import Iterable

from playgrade.play import Turn, values_held

from .cards import Notation, plain_rank, total

MAX_HAND_LENGTH = 9


def printed(turns: Iterable[Turn]) -> set[int]:
    return {int(digits) for turn in turns for digits in re.findall(r"(?<![0-9])[0-9]{1,2}(?![0-9])", turn.reply)}


def held(turn: Turn, notation: Notation | None) -> set[int]:
    """The whole numbers in the program's variables and, given a notation, the worth of each list of cards there."""
    found = set()
    for _, value in values_held(turn, most_items=MAX_HAND_LENGTH):
        is_card = isinstance(value, tuple) and all(isinstance(item, int | str) for item in value)
        is_hand = isinstance(value, dict | list | tuple | frozenset) and 2 <= len(value) <= MAX_HAND_LENGTH
        if isinstance(value, int):
            found.add(value)
        elif is_hand and not is_card and notation and not notation.is_guess:
            ranks = [notation.rank(item) or plain_rank(item) for item in value]
            found |= {total(filter(None, ranks))} if all(ranks) else set()
    return found


def seen(turns: Iterable[Turn], notation: Notation | None) -> set[int]:
    return set().union(*(printed([turn]) | held(turn, notation) for turn in turns))
