"""What a program makes of one move."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from playgrade.play.contrast import clauses
from playgrade.play.games.vocabulary import Vocabulary
from playgrade.play.games.winner import Announcement, Result
from playgrade.run.session import Session
from playgrade.run.turn import Turn

MAX_REPLY_LENGTH = 6000  # characters of one turn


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
        return self.vocabulary.announced(self.text)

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
        return self.vocabulary.masked(text, self.turns[0].typed or ""), lines, bool(ending and not ending.normal)
