"""Reads one game's output: its moves, its results, and what stays the same from turn to turn."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from playgrade.play.contrast import shape
from playgrade.play.games.winner import Announcement, Result, read_winner
from playgrade.play.games.words import GAME_WORDS
from playgrade.play.lexicon import Lexicon
from playgrade.play.questions.answers import JUNK


class Vocabulary:
    """A lexicon that extends `GAME_WORDS`, and the meanings in it that name a move."""

    def __init__(self, words: Lexicon = GAME_WORDS, moves: Sequence[str] = ()) -> None:
        self.words = words
        self.moves = tuple(moves)
        # The s of "it's" is no initial.
        initials = "|".join(re.escape(move[0]) for move in moves) or "(?!)"
        self._initial = re.compile(rf"(?<!\w)(?<!\w['\N{{RIGHT SINGLE QUOTATION MARK}}])({initials})(?!\w)", re.I)
        self._masked = lru_cache(4096)(self._mask)

    def moves_in(self, text: str) -> tuple[str, ...]:
        """The moves that a text names, in order."""
        return tuple(mention.meaning for mention in self.words.mentions(text, *self.moves))

    def move_named(self, text: str) -> str:
        """The one move that a word or two, such as a list's item, stand for. Empty if there is none."""
        named = set(self.moves_in(text))
        return named.pop() if len(named) == 1 and len(re.findall(r"[^\W\d]+", text)) <= 2 else ""

    def lists_moves(self, text: str) -> bool:
        """Whether a text names every move, as the question for one does."""
        return bool(self.moves) and len(set(self.moves_in(text))) == len(self.moves)

    def announced(self, text: str | Iterable[str], mine: str = "", theirs: str = "") -> Announcement:
        """Who a text or its clauses say has won. Given the two sides' moves, a winning move stands for its side."""
        played: dict[str, Result] = {theirs: "loss", mine: "win"} if theirs else {}
        return read_winner(text, self.words, pieces={move: played.get(move) for move in self.moves})

    def is_plain(self, clause: str) -> bool:
        """Whether a clause has no word that could turn its sense, like "You win this round"."""
        meanings = ("player", "opponent", "wins", "loses", "beats", "tie", "link", "cheer", "pity")
        return self.words.says_only(clause, *meanings, *self.moves)

    def plain(self, text: str) -> str:
        """A text's shape without letter case and plurals, so that "1 win" is like "2 Wins"."""
        return re.sub(r"(# \w+?)s\b", r"\1", shape(text).lower())

    def masked(self, text: str, typed: str = JUNK) -> str:
        """A plain text without the moves, their initials and the typed line: what it keeps from turn to turn."""
        return self._masked(text, typed)

    def _mask(self, text: str, typed: str) -> str:
        text = self.words.replace(text, *self.moves, by="#").replace("\N{VARIATION SELECTOR-16}", "")
        plain = self.plain(shape(self._initial.sub("#", text), self._initial.sub("", typed), JUNK))
        return re.sub(r"#(\W*#)+", "#", plain)
