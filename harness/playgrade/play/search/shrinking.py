"""Shortens a failing dialogue before it is shown."""

from collections.abc import Callable

from playgrade.play.program import Program
from playgrade.run.session import Session


def shrink(
    program: Program, session: Session, still_fails: Callable[[Session], bool], *, most_runs: int = 60
) -> Session:
    """Drop typed lines, long stretches first, for as long as the run still shows the same fault."""
    size = len(session.typed)
    while size and most_runs:
        start, shortened = 0, False
        while start + size <= len(session.typed) and most_runs:
            most_runs -= 1
            trial = program.replay(session, session.typed[:start] + session.typed[start + size :])
            if still_fails(trial):
                session, shortened = trial, True
            else:
                start += 1 if size <= 4 else size // 2
        if not (shortened and size == 1):
            size = size // 2 if size > 6 else size - 1
    return session
