"""Gets past names, menus and "ready?" to the part of a program that a player wants."""

from collections.abc import Callable, Iterator, Sequence

from playgrade.play.program import Program
from playgrade.play.questions.answers import likely_answers
from playgrade.play.questions.identity import same_question
from playgrade.run.session import Session

Answerer = Callable[[Program, Session], Sequence[str]]


def find_routes(
    program: Program,
    arrived: Callable[[Session], bool],
    *,
    start: Sequence[str] = (),
    answers: Answerer = likely_answers,
    most_lines: int = 8,
    most_runs: int = 60,
) -> Iterator[Session]:
    """Yield each run that satisfies `arrived`, likeliest first. Its `typed` lines are the route.

    The search goes depth first from `start`. It drops a run that ends or comes back to a question already passed.
    """
    waiting = [tuple(start)]
    for _ in range(most_runs):
        if not waiting:
            return
        session = program.play(waiting.pop())
        if arrived(session):
            yield session
        elif session.prompt and len(session.typed) < len(start) + most_lines and not _went_back(session):
            waiting += [(*session.typed, answer) for answer in reversed(answers(program, session))]


def _went_back(session: Session) -> bool:
    return any(same_question(earlier, session.last, by="exact") for earlier in session.turns[:-1])
