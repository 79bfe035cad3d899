"""Randomness."""

import ast

from playgrade.play import Program, Scope, Verdict, failed, passed

from .outline import outline_of
from .playing import credit_if_run, explored


def randomness(program: Program) -> Verdict:
    outline = outline_of(program)
    if any(run.draws for run in explored(program).runs):
        return passed()
    if places := [(scope, call) for scope in outline.in_use for call in _draws(scope)]:
        return credit_if_run(program, places, "The code uses `random`")
    for scope in outline.module.walk():
        if draws := _draws(scope):
            message = f"Only `{scope.name}` uses `random`, and the game never calls it."
            hint = f"A call needs brackets: `{scope.name}()`."
            return failed(message, lines=[outline.quote(draws[0])], hint=hint)
    return failed("The game never calls a function of the `random` library.")


def _draws(scope: Scope) -> list[ast.Call]:
    calls = ((call, scope.resolve(call.func)) for call in scope.live_nodes(ast.Call))
    return [call for call, names in calls if any(each.startswith("random.") for each in names - {"random.seed"})]
