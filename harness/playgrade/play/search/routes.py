"""Gets past names, menus and "ready?" to the part of a program that a player wants."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from playgrade.play.program import Program
from playgrade.play.questions.answers import likely_answers
from playgrade.play.questions.identity import same_question
from playgrade.run.session import Session

Answerer = Callable[[Program, Session], Iterable[str]]


def find_routes(
    program: Program,
    arrived: Callable[[Session], bool],
    *,
    start: Sequence[str] = (),
    answers: Answerer = likely_answers,
    most_lines: int = 8,
    most_runs: int = 60,
    play: Callable[[Sequence[str]], Session] | None = None,
    may_repeat: bool = False,
) -> Iterator[Session]:
    """Yield each run that satisfies `arrived`, likeliest first. Its `typed` lines are the route.

    The search goes depth first from `start`. It drops a run that ends, or that comes back to a question already
    passed, unless it `may_repeat`. `play` makes a run from its lines, in place of `Program.play`.
    """
    waiting: list[Iterator[Sequence[str]]] = [iter([tuple(start)])]
    while waiting and most_runs:
        if (typed := next(waiting[-1], None)) is None:
            waiting.pop()
            continue
        most_runs -= 1
        session = (play or program.play)(typed)
        if arrived(session):
            yield session
        elif session.prompt and len(session.typed) < len(start) + most_lines and (may_repeat or not went_back(session)):
            waiting.append(_extended(session.typed, answers(program, session)))


def went_back(session: Session) -> bool:
    """Whether the run waits at a question that it has passed already."""
    return any(same_question(earlier, session.last, by="exact") for earlier in session.turns[:-1])


def _extended(typed: Sequence[str], answers: Iterable[str]) -> Iterator[Sequence[str]]:
    return ((*typed, answer) for answer in answers)
