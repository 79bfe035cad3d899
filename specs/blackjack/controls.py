"""What to type to start a round of a program, and to get from one move to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from playgrade.play import Program, Rig, Session, Turn

from .questions import Place, asks, declining, is_pause, sounds_like_move

MAX_SIDE_QUESTIONS = 16


@dataclass(frozen=True)
class Move:
    """A question that offers a card, and its two answers."""

    place: Place
    hit: str
    stand: str


@dataclass(frozen=True)
class Controls:
    """What to type to start a round, and to play it."""

    program: Program
    opening: tuple[tuple[Place, str], ...]
    moves: tuple[Move, ...]
    interludes: tuple[tuple[Place, str], ...] = ()  # other questions within a round, and what gets past each

    def move_at(self, session: Session) -> Move | None:
        """A hand that may be split or doubled often gets a question of its own, which takes the usual answers."""
        known = next((move for move in self.moves if move.place.is_at(session)), None)
        return known or (self.moves[0] if asks(session, "both-moves") and not asks(session, "again") else None)

    def start(self, rig: Rig | None, *, observing: bool = True) -> Session:
        """Run up to the first move, or to the end of a round that offers none."""
        session = self.program.start(rig=rig, observe=["variables"] if observing else [])
        self.advance(session, self.opening)
        return session

    def send(self, session: Session, answer: str) -> Sequence[Turn]:
        """Answer, and go on to the next move or the end of the round."""
        first = len(session.turns)
        session.send(answer)
        self.advance(session)
        return session.turns[first:]

    def advance(self, session: Session, opening: Sequence[tuple[Place, str]] = ()) -> None:
        """Get past pauses, side offers and, once each, these opening questions."""
        unused = list(opening)
        for _ in range(len(unused) + MAX_SIDE_QUESTIONS):
            if step := next((step for step in unused if step[0].is_at(session)), None):
                unused.remove(step)
                session.send(step[1])
            elif session.ending or self.move_at(session):
                return
            elif step := next((step for step in self.interludes if step[0].is_at(session)), None):
                session.send(step[1])
            elif is_pause(self.program, session):
                session.send("")
            elif asks(session, "side-offer") and not sounds_like_move(session) and not asks(session, "again"):
                session.send(declining(self.program, session))
            else:
                return
