"""The rules of the game, and the words for its moves."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Literal

from playgrade.play import JUNK, Lexicon, shape

WORDS = Lexicon.load(Path(__file__).with_name("lexicon.toml"))

MOVES = ("rock", "paper", "scissors")
Outcome = Literal["win", "loss", "tie"]
"""As the player at the keyboard sees it."""
OUTCOMES: tuple[Outcome, ...] = ("tie", "win", "loss")
DESCRIBED: dict[Outcome, str] = {"tie": "a tie", "win": "a win for the player", "loss": "a win for the computer"}
# The s of "it's" is no move.
_INITIAL = re.compile(r"(?<!\w)(?<!\w['\N{RIGHT SINGLE QUOTATION MARK}])[rps](?!\w)", re.IGNORECASE)


def outcome_of(mine: str, theirs: str) -> Outcome:
    """Each move beats the one before it."""
    return OUTCOMES[(MOVES.index(mine) - MOVES.index(theirs)) % 3]


@lru_cache(maxsize=4096)
def moves_in(text: str) -> tuple[str, ...]:
    return tuple(mention.meaning for mention in WORDS.mentions(text, *MOVES))


def lists_the_moves(text: str) -> bool:
    return len(set(moves_in(text))) == len(MOVES)


def move_named(text: str) -> str | None:
    """The move that a short text, such as a list's item, stands for."""
    named = set(moves_in(text))
    return named.pop() if len(named) == 1 and len(re.findall(r"[^\W\d]+", text)) <= 2 else None


def plain(text: str) -> str:
    """A text without its numbers, letter case and plurals, so that "1 win" is like "2 Wins"."""
    return re.sub(r"(# \w+?)s\b", r"\1", shape(text).lower())


@lru_cache(maxsize=4096)
def masked(text: str, echo: str = JUNK) -> str:
    """A plain text without its moves either: what a line keeps from round to round."""
    for mention in reversed(WORDS.mentions(text, *MOVES)):
        text = f"{text[: mention.start]}#{text[mention.end :]}"
    text = _INITIAL.sub("#", text.replace("\N{VARIATION SELECTOR-16}", ""))
    return re.sub(r"#(\W*#)+", "#", plain(shape(text, _INITIAL.sub("", echo), JUNK)))
