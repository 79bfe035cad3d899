"""Draws `call` checks from the functions of a solution whose result depends on their arguments alone."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import Any

from playgrade.authoring.toml_text import is_writable
from playgrade.play.program import Program, type_all
from playgrade.rubric.model import Case, Check
from playgrade.run.records import Call
from playgrade.run.session import Session
from playgrade.verdict import Decided

MAX_CASES = 6
MAX_TRIES = 24
_EXAMPLES: dict[str, list[Any]] = {
    "int": [12, 5, 37, 2, 100, 0],
    "float": [12.5, 4.0, 37.25, 100.0],
    "str": ["level", "Hello World", "banana", "a"],
    "list": [[4, 9, 2], [7], [10, -3, 5, 5]],
    "bool": [True, False],
}


def function_checks(program: Program, games: Iterable[Session]) -> Iterator[Check]:
    calls = [call for game in games for turn in game.turns for call in turn.calls]
    tree = program.source.tree
    for node in tree.body if tree else ():
        if isinstance(node, ast.FunctionDef) and _is_worth_calling(node):
            seen = [list(call.arguments) for call in calls if _is_call_of(call, node)]
            # Larger arguments first: with 1 and 2, a wrong formula too often gives the right number.
            seen.sort(key=lambda args: -len(repr(args)) if len(repr(args)) < 60 else len(repr(args)))
            cases = _cases(
                program, node.name, [*_varied(seen), *_at_limits(node, seen)] if seen else _invented(node, program)
            )
            if cases:
                yield Check(
                    id=f"{node.name.replace('_', '-')}-function",
                    title=f"{node.name} returns the right values",
                    points=2,
                    call=f"{program.source.name}:{node.name}",
                    cases=cases,
                )


def _is_call_of(call: Call, node: ast.FunctionDef) -> bool:
    return call.function == node.name and len(call.arguments) == len(node.args.posonlyargs + node.args.args)


def _is_worth_calling(node: ast.FunctionDef) -> bool:
    returns = any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))
    return returns and bool(node.args.args) and not node.name.startswith("_")


def _varied(seen: list[list[Any]]) -> list[list[Any]]:
    """Where every call had the same number for an argument, a function could ignore it. One more case changes it."""
    first = seen[0]
    fixed = [at for at, arg in enumerate(first) if type(arg) in (int, float) and all(each[at] == arg for each in seen)]
    return [first, [arg + 2 if at in fixed else arg for at, arg in enumerate(first)], *seen[1:]]


def _at_limits(node: ast.FunctionDef, seen: list[list[Any]]) -> Iterator[list[Any]]:
    """A call that was seen, with its first number on each side of those that the function compares with."""
    args = seen[0]
    position = next((at for at, arg in enumerate(args) if type(arg) in (int, float)), None)
    for limit in _limits(node) if position is not None else ():
        for value in (limit, limit - 1, limit + 1):
            yield [type(arg)(value) if at == position else arg for at, arg in enumerate(args)]


def _limits(node: ast.FunctionDef) -> list[int]:
    sides = [
        side for each in ast.walk(node) if isinstance(each, ast.Compare) for side in (each.left, *each.comparators)
    ]
    return [
        side.value for side in sides if isinstance(side, ast.Constant) and type(side.value) is int and side.value > 1
    ]


def _invented(node: ast.FunctionDef, program: Program) -> list[list[Any]]:
    """For a function that no game called: arguments of its annotated types, or of the first type that it accepts."""
    annotations = [ast.unparse(arg.annotation).lower() if arg.annotation else "" for arg in node.args.args]
    for guess in ("int", "list", "str"):
        kinds = [next((kind for kind in _EXAMPLES if text.startswith(kind)), guess) for text in annotations]
        columns = [_EXAMPLES[kind] for kind in kinds]
        rows = [[column[(row + at) % len(column)] for at, column in enumerate(columns)] for row in range(4)]
        if _result(program, node.name, rows[0]) is not None:
            return [*rows, *_at_limits(node, rows)]
    return []


def _cases(program: Program, name: str, candidates: list[list[Any]]) -> list[Case]:
    """Cases with different results come first."""
    unique = list({repr(args): args for args in candidates if is_writable(args)}.values())
    tried = unique if len(unique) <= MAX_TRIES else [*unique[: MAX_TRIES // 2], *unique[-MAX_TRIES // 2 :]]
    by_result: dict[str, list[Case]] = {}
    for args in tried:
        result = _result(program, name, args)
        if result is not None and not _is_wording(result, program):
            by_result.setdefault(repr(result), []).append(Case(args=args, returns=result))
    ranked = sorted(
        ((rank, case) for cases in by_result.values() for rank, case in enumerate(cases)), key=lambda p: p[0]
    )
    return [case for _, case in ranked[:MAX_CASES]]


def _result(program: Program, name: str, args: list[Any]) -> Any:
    """What the call returns, if it neither asks nor draws and TOML can hold it."""
    try:
        session = type_all(program.call(name, args), ())
    except Decided:
        return None
    ending = session.ending
    is_pure = ending is not None and ending.how == "returned" and not session.draws
    return ending.value if ending and is_pure and is_writable(ending.value) else None


def _is_wording(result: Any, program: Program) -> bool:
    """A single word, such as a grade, is a value. A sentence that the source spells out is not."""
    if isinstance(result, dict | list | tuple):
        return any(_is_wording(each, program) for each in (result.values() if isinstance(result, dict) else result))
    if not isinstance(result, str) or re.fullmatch(r"[\w.+-]*", result):
        return False
    tree = program.source.tree
    texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)] if tree else []
    return any(isinstance(text, str) and re.search(r"[^\W\d]{2}", text) and text in result for text in texts)
