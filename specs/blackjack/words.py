"""The lexicon, and a program's output reduced to sentences that can be compared and read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Literal

from playgrade.play import GAME_WORDS, JUNK, NAME, Lexicon, Result, read_winner

WORDS = Lexicon.load(Path(__file__).with_name("lexicon.toml"), GAME_WORDS)
RANK_NAMES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
MAX_TEXT_LENGTH = 20_000

_TALLY = re.compile(r"(?:\w+ )?(?:wins|losses|ties|draws|pushes|busts) ?[:=] ?\d+\b", re.IGNORECASE)
_EITHER_SIDE = re.compile(r"\b(player[ _]?(2|two)|I|me|my)\b", re.IGNORECASE)
_SHORT_CARD = re.compile(r"\b(?:[JQKCDHS]|[2-9AJQK][CDHS]|10[CDHS])\b|\d+(?:[.,]\d+)*")
_CARD_SIGN = re.compile(r"[\s\d\u2660-\u2667\ufe0f\U0001f0a0-\U0001f0ff]|\b[AJQKCDHS]\b")
_WORD = re.compile(r"[^\W\d_]{2}")


def read_result(said: Iterable[str]) -> Result | Literal["mixed"] | None:
    """What these sentences announce, for the player."""
    announcement = read_winner(said, WORDS)
    return announcement.result or ("mixed" if announcement.claims else None)


def names_a_side(said: Iterable[str]) -> bool:
    """Whether a result is stated outright, so that it cannot have been misread."""
    return bool(read_winner(said, WORDS).stated)


def tells_of_bust(sentence: str, result: Result) -> bool:
    """Whether it gives this result only by saying that a side has gone over."""
    is_only_bust = not GAME_WORDS.mentions(sentence, "wins", "loses") and not WORDS.says("tie", sentence)
    return is_only_bust and names_a_side([sentence]) and read_result([sentence]) == result


def steady(text: str) -> str:
    """A text without the memory addresses that printing an object shows."""
    return re.sub(r" at 0x[0-9a-f]+", "", text)


def marks(text: str) -> set[frozenset[str]]:
    """What `sentences` leaves out and may yet tell a result: pictures, emoji, lone letters and a number's sign."""
    found = {frozenset(sign) for sign in re.findall(r"(?<![\w-])[+-](?=\W?\d)", text)}
    for line in set(text[-MAX_TEXT_LENGTH:].splitlines()):
        signs = _CARD_SIGN.sub("", line)
        is_worded = _WORD.search(line)
        found.add(frozenset(sign for sign in signs if not (is_worded and (sign.isascii() or sign.isalpha()))))
    return found - {frozenset()}


@lru_cache(maxsize=512)
def sentences(text: str) -> tuple[str, ...]:
    """The sentences that hold words, in lower case, with "#" for each run of numbers and cards."""
    text = _TALLY.sub("#", steady(text[-MAX_TEXT_LENGTH:])).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    text = re.sub(rf"{NAME}|{NAME.upper()}|{NAME.lower()}", "player", text).replace(JUNK, "#")
    text = _EITHER_SIDE.sub("somebody", text)  # who may be the dealer
    reduced = (_reduce(piece) for piece in dict.fromkeys(re.split(r"[\n|]|[.!?]+(?!\w)", text)))
    return tuple(dict.fromkeys(filter(_WORD.search, reduced)))


@lru_cache(maxsize=4096)
def _reduce(piece: str) -> str:
    piece = WORDS.replace(_SHORT_CARD.sub("#", piece).lower(), "suit", *RANK_NAMES, by="#")
    piece = " ".join(re.findall(r"[^\W_]+(?:'\w+)?|[#,]", re.sub(r"[;()]| -+ |\N{EM DASH}", ",", piece)))
    piece = re.sub(r"(?:\ban? )?#(?:(?: (?:of|and|an?|,))* #)*", "#", piece)
    return re.sub(r",(?: ,)+", ",", piece).strip(", ")
