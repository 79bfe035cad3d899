"""What a program makes of one move."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from playgrade.play.contrast import clauses
from playgrade.play.games.winner import Announcement, Result, read_winner
from playgrade.play.lexicon import Lexicon
from playgrade.run.session import Session
from playgrade.run.turn import Turn

MAX_REPLY_LENGTH = 6000  # characters of one turn


@dataclass(frozen=True)
class Vocabulary:
    """How one game's output is read."""

    words: Lexicon
    moves: Sequence[str]  # meanings in `words`
    mask: Callable[[str, str], str]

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


@dataclass(frozen=True, eq=False)
class Reply:
    """The turns that answer one move, through any pause or "are you sure?"."""

    session: Session
    turns: tuple[Turn, ...]  # none if the program had ended before the move
    text: str  # what they print, less the menu of the next move
    vocabulary: Vocabulary
    later: tuple[Turn, ...] = ()  # from there to the next move, as far as that was played
    goes_on: bool = False  # those end at the next move
    is_last: bool = False  # the program ended, or asked a question that ends the game

    @property
    def shown(self) -> str:
        """Everything that was printed, up to the next move."""
        return "\n".join(turn.reply for turn in (*self.turns, *self.later))

    @property
    def clauses(self) -> list[str]:
        return clauses(self.text)

    @cached_property
    def announcement(self) -> Announcement:
        return read_winner(self.text, self.vocabulary.words, pieces=dict.fromkeys(self.vocabulary.moves))

    @cached_property
    def gist(self) -> tuple[tuple[str, ...], Result | None]:
        """The moves and the result that it names. A random remark does not change them."""
        return self.vocabulary.moves_in(self.text), self.announcement.result

    @cached_property
    def trace(self) -> Hashable:
        """A value that is equal for two moves that the program treated alike: in words, lines run and ending."""
        if not self.turns:
            return None
        ending, text = self.turns[-1].ending, "\n".join(turn.reply[:MAX_REPLY_LENGTH] for turn in self.turns)
        lines = frozenset().union(*(turn.lines for turn in self.turns))
        return self.vocabulary.mask(text, self.turns[0].typed or ""), lines, bool(ending and not ending.normal)
