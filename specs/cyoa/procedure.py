"""The custom procedure: a path that works on the global `points`."""

from fractions import Fraction

from playgrade.play import NAME, Program, Scope, Verdict, failed, once_per_program, partial, review

from .outline import Outline, listed, outline_of
from .playing import calls_of, credit_if_run, moves

NO_PROCEDURE = "Besides `main` and `greet`, the game calls no procedure (a function that returns nothing) that asks"


def talks(program: Program) -> Verdict:
    outline = outline_of(program)
    asking = _asking_procedures(outline)
    if not asking:
        return failed(f"{NO_PROCEDURE} the player anything.", lines=[outline.quote(outline.main.node)])
    if naming := [scope for scope in asking if uses_name(program, scope)]:
        places = [(scope, statement) for scope in naming for statement in scope.node.body]
        return credit_if_run(program, places, f"`{naming[0].name}` asks a question and uses the name")
    message = f"`{asking[0].name}` asks for input, but never uses the player's name."
    return partial(Fraction(1, 2), message, lines=[asking[0].source.quote(asking[0].line)])


def changes_points(program: Program) -> Verdict:
    outline = outline_of(program)
    asking = _asking_procedures(outline)
    if places := [(scope, node) for scope in asking for node in scope.assignments_to("points", as_global=True)]:
        return credit_if_run(program, places, f"`{places[0][0].name}` reassigns `points`")
    for scope in asking:
        helpers = [each for each in outline.with_helpers(scope) if each.assignments_to("points", as_global=True)]
        if any(not outline.asks(helper) for helper in helpers):
            message = f"`{scope.name}` leaves it to {listed(helpers)} to change `points`. Is that direct enough?"
            return review(message, lines=[each.source.quote(each.line) for each in (scope, *helpers)])
    for scope in asking:
        if local := scope.assignments_to("points"):
            message = f"`{scope.name}` changes a local variable named `points`, not the global one."
            hint = "Begin the procedure with `global points`, and give it no parameter of that name."
            return failed(message, lines=[outline.quote(local[0])], hint=hint)
    returning = [
        scope for scope in outline.custom if scope.assignments_to("points", as_global=True) and outline.asks(scope)
    ]
    lines = [scope.source.quote(scope.line, "This returns a value, so it is no procedure.") for scope in returning]
    return failed(
        f"{NO_PROCEDURE} for input and reassigns the global `points`.",
        lines=lines[:3] or [outline.quote(outline.main.node)],
    )


def uses_name(program: Program, scope: Scope) -> bool:
    """Whether it reads `player`, or is handed the name. That `greet` stores the name is another check's matter."""
    helpers = outline_of(program).with_helpers(scope)
    if any("player" in each.globals_read or "player" in each.bindings for each in helpers):
        return True
    if any(NAME.lower() in str(call.arguments).lower() for call in calls_of(program, scope)):
        return True
    return any(_holders_of_name(program) & each.globals_read for each in helpers)


@once_per_program
def _holders_of_name(program: Program) -> set[str]:
    first = next((move for move in moves(program) if move.answer == NAME), None)
    if first is None:
        return set()
    after = program.replay(first.run, first.run.typed[: first.number], observe=["variables"]).last
    return {name for name, value in after.globals.items() if NAME.lower() in str(value).lower()}


def _asking_procedures(outline: Outline) -> list[Scope]:
    procedures = (scope for scope in outline.custom if scope.return_type == "None" or not scope.returned_values)
    return [scope for scope in procedures if outline.asks(scope)]
