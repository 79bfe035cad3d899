"""Whether a reply tells the player their points."""

import ast

from playgrade.play import Program, Scope, Session, numbers, once_per_program

from .outline import WRITERS, names_in, outline_of
from .playing import ran_in


def prints_points(program: Program, run: Session, turns: range) -> bool:
    """Whether a line that shows `points` ran in these turns."""
    places = _places_that_show_points(program)
    return any(ran_in(run.turns[at].lines, *place) for at in turns for place in places)


def shows_points(program: Program, run: Session, turns: range) -> bool:
    """Whether such a line ran, or the number of points was printed in some other way."""
    if prints_points(program, run, turns):
        return True
    again = program.replay(run, run.typed[: turns[-1]], observe=["variables"]).turns
    for at in turns[: max(0, len(again) - turns[0])]:
        holders = [
            each for turn in again[max(0, at - 1) : at + 1] for each in (turn.globals, turn.locals.get("main", {}))
        ]
        if any(each.get("points") in numbers(again[at].said) for each in holders):
            return True
    return False


@once_per_program
def _places_that_show_points(program: Program) -> list[tuple[Scope, ast.AST]]:
    scopes = outline_of(program).in_use
    return [(scope, call) for scope in scopes for call in scope.calls_to(WRITERS) if "points" in names_in(call)]
