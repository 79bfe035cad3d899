"""Reads the ranks of a program's cards, whatever it makes them from."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from playgrade.play import Instance

from .words import RANK_NAMES, WORDS

# A rank is a number from 1 to 13.
ACE, JACK, QUEEN, KING = 1, 11, 12, 13
FACES = (JACK, QUEEN, KING)
RANKS = range(ACE, KING + 1)
LIMIT = 21

Symbol = int | str
"""What a card says of its rank: a number, whose meaning depends on the deck, or one of RANK_NAMES."""

_LETTERS = {"A": "ace", "T": "ten", "J": "jack", "Q": "queen", "K": "king"}
_LETTER = re.compile(r"(?<![A-Z])[CDHS]?([ATJQK])[CDHS]?(?![A-Z])")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def total(hand: Iterable[int]) -> int:
    """A hand's worth under the rules."""
    ranks = list(hand)
    hard = sum(min(rank, 10) for rank in ranks)
    return hard + 10 if ACE in ranks and hard + 10 <= LIMIT else hard


def as_played(dealer: tuple[int, ...]) -> tuple[int, ...]:
    """Those of these cards that a dealer takes under the rules."""
    return next((dealer[:size] for size in range(2, len(dealer)) if total(dealer[:size]) >= 17), dealer)


def name(rank: int) -> str:
    return RANK_NAMES[rank - 1] if rank in (ACE, *FACES) else str(rank)


def spell(hand: Iterable[int]) -> str:
    return " + ".join(map(name, hand))


@dataclass(frozen=True)
class Notation:
    """Which part of a card gives its rank, and the rank that each symbol there stands for."""

    part: int
    ranks: Mapping[Symbol, int]
    is_guess: bool = False  # the cards are serial numbers, which only the program's totals can confirm

    def rank(self, card: object) -> int | None:
        try:
            symbol = _remembered_symbol_at(card, self.part)
        except TypeError:  # it holds a list or a dictionary
            symbol = _symbol_at(card, self.part)
        return None if symbol is None else self.ranks.get(symbol)


def notations(deck: Sequence[object]) -> list[Notation]:
    """The ways to read these items as cards, likeliest first. There are none if they are something else."""
    if not 8 <= len(deck) <= 1000:
        return []
    columns = [{_symbol(part) for part in column} - {None} for column in zip(*map(_parts, deck), strict=False)]
    found = [
        Notation(part, ranks, is_guess)
        for part, column in enumerate(columns)
        for ranks, is_guess in _numberings({symbol for symbol in column if symbol is not None})
    ]
    found.sort(key=lambda each: (each.is_guess, -len(set(each.ranks.values()))))
    return [each for each in found if each.part == found[0].part]


def plain_rank(value: object) -> int | None:
    """The rank of a card that a hand keeps in a simpler form than the deck does."""
    symbol = _symbol(value) if isinstance(value, int | str) else None
    if isinstance(symbol, str):
        return RANK_NAMES.index(symbol) + 1
    return symbol if symbol in range(2, 11) else None


def _numberings(symbols: set[Symbol]) -> Iterator[tuple[dict[Symbol, int], bool]]:
    named: dict[Symbol, int] = {each: RANK_NAMES.index(each) + 1 for each in symbols if isinstance(each, str)}
    numbers = sorted(each for each in symbols if isinstance(each, int))
    if len(named) < 4 and len(symbols) < 8:
        return
    if named or (numbers[0] >= 1 and numbers[-1] <= 14):
        pips: dict[Symbol, int] = {number: number for number in numbers if 2 <= number <= 10}
        others = [number for number in numbers if number == 1 or 11 <= number <= 14]
        aces: list[int] = [] if "ace" in named else [number for number in (1, 14, 11, 13) if number in others]
        for ace in aces or [0]:
            faces = sorted((number for number in others if number != ace), key=lambda number: (number == 1, number))
            yield {**dict(zip(faces, FACES, strict=False)), **pips, **named, **({ace: ACE} if ace else {})}, False
    elif len(numbers) % 13 == 0 and numbers[-1] - numbers[0] == len(numbers) - 1:
        places = [{number: (number - first) % 13 for number in numbers} for first in {numbers[0], 0}]
        places += [{number: (number - numbers[0]) // 4 for number in numbers}] if len(numbers) == 52 else []
        for place in places:
            for lowest in (ACE, 2, 0):
                yield {number: (at + lowest - 1) % 13 + 1 for number, at in place.items()}, True


def _symbol_at(card: object, part: int) -> Symbol | None:
    parts = _parts(card)
    return _symbol(parts[part]) if part < len(parts) else None


_remembered_symbol_at = lru_cache(maxsize=4096, typed=True)(_symbol_at)


def _parts(card: object) -> list[object]:
    if isinstance(card, Instance):
        return [part for _, value in card.fields for part in _parts(value)]
    if isinstance(card, dict):
        return _parts(tuple(card.items()))
    if isinstance(card, tuple | list):
        return [part for value in card for part in _parts(value)]
    return [card]


def _symbol(part: object) -> Symbol | None:
    if isinstance(part, str):
        return _read(part[:300])
    return part if isinstance(part, int) and not isinstance(part, bool) else None


@lru_cache(maxsize=4096)
def _read(text: str) -> Symbol | None:
    if len(text) == 1 and 0x1F0A1 <= ord(text) <= 0x1F0DE:  # Unicode's playing cards, which have a knight
        place = ord(text) % 16
        return RANK_NAMES[place - 1 - (place > 12)] if 1 <= place <= 14 else None
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", _COLOUR.sub("", text))
    if digits := re.search(r"[0-9]+", text):
        return int(digits[0])
    if len(text) > 2 and (mentions := WORDS.mentions(text, *RANK_NAMES)):
        return mentions[0].meaning
    letter = _LETTER.search(text.upper())
    return _LETTERS[letter[1]] if letter else None
