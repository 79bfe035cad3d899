"""The lexicon, and a program's output reduced to sentences that can be compared."""

import re
from functools import lru_cache
from pathlib import Path

from playgrade.play import JUNK, NAME, Lexicon

WORDS = Lexicon.load(Path(__file__).with_name("lexicon.toml"))
RANK_NAMES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
MAX_TEXT_LENGTH = 20_000

_TALLY = re.compile(r"(?:\w+ )?(?:wins|losses|ties|draws|pushes|busts) ?[:=] ?\d+\b", re.IGNORECASE)
_SECOND_PLAYER = re.compile(r"\bplayer[ _]?(2|two)\b", re.IGNORECASE)
_SHORT_CARD = re.compile(r"\b(?:[JQKCDHS]|[2-9AJQK][CDHS]|10[CDHS])\b|\d+(?:[.,]\d+)*")
_CARD_SIGN = re.compile(r"[\s\d\u2660-\u2667\ufe0f\U0001f0a0-\U0001f0ff]|\b[AJQKCDHS]\b")
_WORD = re.compile(r"[^\W\d_]{2}")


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
    text = _SECOND_PLAYER.sub("somebody", text)  # who may be the dealer
    reduced = (_reduce(piece) for piece in dict.fromkeys(re.split(r"[\n|]|[.!?]+(?!\w)", text)))
    return tuple(dict.fromkeys(filter(_WORD.search, reduced)))


@lru_cache(maxsize=4096)
def _reduce(piece: str) -> str:
    piece = _SHORT_CARD.sub("#", piece).lower()
    for mention in reversed(WORDS.mentions(piece, "suit", *RANK_NAMES)):
        piece = f"{piece[: mention.start]}#{piece[mention.end :]}"
    piece = " ".join(re.findall(r"[^\W_]+(?:'\w+)?|[#,]", re.sub(r"[;()]| -+ |\N{EM DASH}", ",", piece)))
    piece = re.sub(r"(?:\ban? )?#(?:(?: (?:of|and|an?|,))* #)*", "#", piece)
    return re.sub(r",(?: ,)+", ",", piece).strip(", ")
