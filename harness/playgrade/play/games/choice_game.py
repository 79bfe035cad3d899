"""A game whose moves are a few named choices, played against a draw."""

from functools import cached_property
from typing import TypeVar

from playgrade.play.games.bad_move import BadMoveJudge
from playgrade.play.games.columns import Column, play_columns
from playgrade.play.games.first_move import FirstMoveSearch
from playgrade.play.games.keyed_game import KeyedGame
from playgrade.play.program import Program
from playgrade.run.session import Session
from playgrade.verdict import Verdict

C = TypeVar("C", bound="ChoiceGame")


class ChoiceGame(KeyedGame):
    """A subclass names two or more moves in its `vocabulary`. The rest is learnt from the program."""

    @classmethod
    def find(cls: type[C], program: Program) -> C:
        """The game at the question that takes its moves. If there is none, the check ends with the reason."""
        return FirstMoveSearch(cls, program).best_game()

    @cached_property
    def columns(self) -> list[Column]:
        """The replies to every move, for each value of the deciding draw that gives other ones."""
        return play_columns(self)

    def judge_nonsense(self, session: Session) -> Verdict | None:
        """Type a word that is no move. None if it gets a message and the question again, and no result."""
        return BadMoveJudge(self, self.columns).judge(session)
