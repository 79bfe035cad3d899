"""The custom function: a path that is handed the points and hands them back."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from playgrade.play import Program, Scope, Verdict, failed, partial, passed, review

from .outline import Outline, listed, names_in, outline_of
from .playing import calls_of, credit_if_run, explored, ran_in
from .procedure import uses_name

NO_FUNCTION = "`main` calls no function that takes an int and returns an int."


@dataclass(frozen=True)
class Use:
    """A call of a function that takes and returns an int."""

    caller: Scope
    call: ast.Call
    function: Scope

    @property
    def passes_points(self) -> bool:
        given = {name for argument in (*self.call.args, *self.call.keywords) for name in names_in(argument)}
        return not given.isdisjoint(_copies_of_points(self.caller))


def takes_points(program: Program) -> Verdict:
    outline = outline_of(program)
    main = outline.main
    uses = _uses(program, main)
    if right := [use for use in uses if use.passes_points]:
        what = f"`main` passes `points` to {listed(use.function for use in right)}"
        return credit_if_run(program, [(main, use.call) for use in right], what)
    if uses:
        message = f"`main` calls `{uses[0].function.name}`, but does not pass it `points`."
        return failed(message, lines=[outline.quote(uses[0].call)])
    if elsewhere := [use for scope in outline.custom for use in _uses(program, scope) if use.passes_points]:
        caller, function = elsewhere[0].caller, elsewhere[0].function
        message = f"`{caller.name}` passes `points` to `{function.name}`. The handout gives that job to `main`."
        return failed(message, lines=[caller.source.quote(elsewhere[0].call.lineno)])
    for call in main.live_nodes(ast.Call):
        if (callees := outline.callees(main, call)) and "points" in names_in(call):
            message = f"`main` passes `points` to {listed(callees)}, which does not return an int."
            return failed(message, lines=[outline.quote(call)])
    return failed(NO_FUNCTION, lines=[outline.quote(main.node)])


def result_is_stored(program: Program) -> Verdict:
    outline = outline_of(program)
    main = outline.main
    uses = _uses(program, main)
    if not uses:
        return failed(NO_FUNCTION, lines=[outline.quote(main.node)])
    stores = [(use, node) for use in uses for node in _stores_in_points(main, use.call)]
    in_global = [(use, node) for use, node in stores if node in main.assignments_to("points", as_global=True)]
    if right := [(main, node) for use, node in in_global if use.passes_points]:
        return credit_if_run(program, right, "`main` stores the result in `points`")
    if in_global:
        use, node = in_global[0]
        message = f"`main` updates `points` from `{use.function.name}`, which was not given `points`. Does that count?"
        return review(message, lines=[outline.quote(node)])
    if stores:
        message = "`main` stores the result in a local variable named `points`, not in the global one."
        return failed(message, lines=[outline.quote(stores[0][1])], hint="Begin `main` with `global points`.")
    use = max(uses, key=lambda each: each.passes_points)
    message = f"`main` does not store what `{use.function.name}` returns in `points`."
    return failed(message, lines=[outline.quote(use.call)])


def talks(program: Program) -> Verdict:
    """Judge the best such function, whoever calls it and with what: 4.1 has charged for that."""
    outline = outline_of(program)
    functions = dict.fromkeys(use.function for scope in outline.in_use for use in _uses(program, scope))
    if not functions:
        message = "The game calls no function that takes an int and returns an int."
        return failed(message, lines=[outline.quote(outline.main.node)])
    faults, function = min(
        ((list(_faults(program, outline, each)), each) for each in functions), key=lambda p: len(p[0])
    )
    if not faults:
        return passed()
    message, lines = f"`{function.name}` {', and '.join(faults)}.", [function.source.quote(function.line)]
    return (
        partial(1 - Fraction(len(faults), 3), message, lines=lines) if len(faults) < 3 else failed(message, lines=lines)
    )


def _faults(program: Program, outline: Outline, function: Scope) -> Iterator[str]:
    if not uses_name(program, function):
        yield "never uses the player's name"
    if not outline.asks(function):
        yield "asks the player nothing"
    if not _builds_on_parameter(function):
        yield "does not work out its result from its parameter"
    elif _never_changes(program, function):
        yield "always returns the number that it was given"


def _uses(program: Program, caller: Scope) -> list[Use]:
    graph = outline_of(program)
    calls = (call for call in caller.live_nodes(ast.Call) if call.args or call.keywords)
    found = [Use(caller, call, each) for call in calls for each in sorted(graph.callees(caller, call), key=repr)]
    return [use for use in found if _is_int_to_int(program, use.function)]


def _is_int_to_int(program: Program, function: Scope) -> bool:
    """Whether it takes and returns an int. What was seen counts for more than what is declared, which mypy judges."""
    if function.name in ("main", "greet") or not function.parameters or not function.returned_values:
        return False
    calls = list(calls_of(program, function))
    results = {type(call.returned) for call in calls if call.returned is not None}
    if calls and not any(type(value) is int for call in calls for value in call.arguments):
        declared = (getattr(function.bindings[name][0], "annotation", None) for name in function.parameters)
        if not any(each and ast.unparse(each) == "int" for each in declared):
            return False
    if results:
        return int in results or (float in results and function.return_type == "int")
    return function.return_type == "int" or not (function.return_type or calls)


def _copies_of_points(scope: Scope) -> set[str]:
    copies = {target.id for target, value, _ in scope.assignments if ast.unparse(value) in ("points", "int(points)")}
    return {"points", *copies}


def _stores_in_points(scope: Scope, call: ast.Call) -> list[ast.AST]:
    """The assignments to `points` that the call's result reaches, at once or through other variables."""
    holders: set[str] = set()
    found = []
    for target, value, node in scope.assignments:
        if call in ast.walk(value) or holders & names_in(value):
            found += [node] if target.id == "points" else []
            holders |= {target.id} - {"points"}
    return found


def _builds_on_parameter(function: Scope) -> bool:
    holders = {name for name in function.parameters if not _is_overwritten_unread(function, name)}
    for _ in range(2):  # in a loop, a later line may feed an earlier one
        holders |= {target.id for target, value, _ in function.assignments if holders & names_in(value)}
    return any(holders & names_in(value) for value in function.returned_values)


def _is_overwritten_unread(function: Scope, name: str) -> bool:
    """Whether the first statement to mention it gives it a new value, whatever the player does."""
    first = next((statement for statement in function.node.body if name in names_in(statement)), None)
    return any(
        node is first and target.id == name and not isinstance(node, ast.AugAssign) and name not in names_in(value)
        for target, value, node in function.assignments
    )


def _never_changes(program: Program, function: Scope) -> bool:
    given = set(function.parameters)
    changes = [node for target, _, node in function.assignments if target.id in given]
    changes += [value for value in function.returned_values if ast.unparse(value) not in given]
    calls = [call for call in calls_of(program, function) if call.returned is not None]
    all_ran = all(ran_in(explored(program).lines, function, node) for node in changes)
    copies = all(
        isinstance(getattr(node, "value", node), ast.Name) and not isinstance(node, ast.AugAssign) for node in changes
    )
    return not changes or (copies and all_ran and all(call.returned in call.arguments for call in calls))
