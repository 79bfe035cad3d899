"""The rules of the game, and the words for its moves and results."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from playgrade.play import GAME_WORDS, JUNK, Announcement, Lexicon, Result, read_winner, shape

WORDS = Lexicon.load(Path(__file__).with_name("lexicon.toml"), GAME_WORDS)

MOVES = ("rock", "paper", "scissors")
RESULTS: tuple[Result, ...] = ("tie", "win", "loss")
OPPOSITE: dict[Result, Result] = {"win": "loss", "loss": "win", "tie": "tie"}
SIDES: dict[str, Result] = {"player": "win", "opponent": "loss"}
DESCRIBED: dict[Result, str] = {"tie": "a tie", "win": "a win for the player", "loss": "a win for the computer"}
# The s of "it's" is no move.
_INITIAL = re.compile(r"(?<!\w)(?<!\w['\N{RIGHT SINGLE QUOTATION MARK}])[rps](?!\w)", re.IGNORECASE)


def result_of(mine: str, theirs: str) -> Result:
    """The true result of a round. Each move beats the one before it."""
    return RESULTS[(MOVES.index(mine) - MOVES.index(theirs)) % 3]


def announced(clauses: Iterable[str], mine: str = "", theirs: str = "") -> Announcement:
    """Who these clauses say has won. With the two moves, "paper wins" can be read too."""
    played: dict[str, Result] = {theirs: "loss", mine: "win"} if theirs else {}
    return read_winner(clauses, WORDS, pieces={move: played.get(move) for move in MOVES})


@lru_cache(maxsize=4096)
def moves_in(text: str) -> tuple[str, ...]:
    return tuple(mention.meaning for mention in WORDS.mentions(text, *MOVES))


def lists_the_moves(text: str) -> bool:
    return len(set(moves_in(text))) == len(MOVES)


def is_plain(clause: str) -> bool:
    """Whether a clause has no word that could turn its sense, like "You win this round"."""
    return WORDS.says_only(clause, *SIDES, *MOVES, "wins", "loses", "beats", "tie", "link", "cheer", "pity")


def plain(text: str) -> str:
    """A text without its numbers, letter case and plurals, so that "1 win" is like "2 Wins"."""
    return re.sub(r"(# \w+?)s\b", r"\1", shape(text).lower())


@lru_cache(maxsize=4096)
def masked(text: str, echo: str = JUNK) -> str:
    """A plain text without its moves either: what a line keeps from round to round."""
    text = _INITIAL.sub("#", WORDS.replace(text, *MOVES, by="#").replace("\N{VARIATION SELECTOR-16}", ""))
    return re.sub(r"#(\W*#)+", "#", plain(shape(text, _INITIAL.sub("", echo), JUNK)))
