"""A notebook often keeps its drafts and trials, which run before or after the game itself."""

from playgrade.play import Frame, Session

from .questions import asks, leaving_answers
from .table import WIN, Table


def later_cell(table: Table) -> Session | None:
    """A run that has finished the game that was found, and then asks something else or crashes in a later cell."""
    program = table.controls.program
    if not program.source.name.endswith(".ipynb") or not table.can_deal(WIN):
        return None
    session = table.play(WIN).session
    if asks(session, "again"):
        session = program.replay(session, [*session.typed, leaving_answers(program, session)[0]])
    reached = (
        session.prompt.stack if session.prompt else session.ending.stack if session.ending and session.broke else ()
    )
    games = {_cell(table, move.place.stack[0]) for move in table.controls.moves}
    return session if reached and _cell(table, reached[0]) not in games else None


def _cell(table: Table, frame: Frame) -> str:
    return table.controls.program.source.place(frame.line).partition(",")[0]
