"""Checks what a rubric points to outside itself: rules, players, pytest files and provided files."""

import ast
import inspect
from collections.abc import Iterator
from pathlib import Path

import msgspec

from playgrade.errors import UsageError
from playgrade.rubric.model import Check
from playgrade.rubric.players import load_player, spec_file
from playgrade.rubric.problems import Problem, suggest, under
from playgrade.rubric.provided import provide_problems
from playgrade.rubric.validate_types import type_problems


def reference_problems(check: Check, folder: Path) -> Iterator[Problem]:
    yield from provide_problems(check, folder)
    try:
        if check.rule is not None:
            yield from _rule_problems(check.rule, check)
        elif check.player is not None:
            yield from _player_problems(check.player, check, folder)
        elif check.pytest is not None:
            yield from _pytest_problems(check.pytest, folder)
    except UsageError as error:
        yield Problem((check.kind,), str(error))


def _rule_problems(name: str, check: Check) -> Iterator[Problem]:
    from playgrade.rules import RULES

    if name not in RULES:
        yield Problem(("rule",), f'there is no rule "{name}". {suggest(name, sorted(RULES))}')
    elif problems := type_problems(check.options, RULES[name]):
        yield from under(("options",), problems)
    else:
        try:
            msgspec.convert(check.options, RULES[name])
        except msgspec.ValidationError as error:
            yield Problem(("options",), str(error))


def _player_problems(reference: str, check: Check, folder: Path) -> Iterator[Problem]:
    try:
        signature = inspect.signature(load_player(folder, reference))
    except ValueError:  # some built-in functions have no signature
        return
    parameters = list(signature.parameters.values())
    names = [each.name for each in parameters[1:] if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters)
    if not takes_any and (unknown := [option for option in check.options if option not in names]):
        for option in unknown:
            yield Problem(("options", option), f"{reference} takes no such option. {suggest(option, names)}")
        return
    try:
        signature.bind(None, **check.options)
    except TypeError as error:
        yield Problem(("player",), f"{reference} cannot be called with the program and these options: {error}.")


def _pytest_problems(reference: str, folder: Path) -> Iterator[Problem]:
    file, _, test = reference.partition("::")
    path = spec_file(folder, file)
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError, OSError) as error:
        yield Problem(("pytest",), f"{file} cannot be read: {error}")
        return
    definitions = [node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    # A test that the file imports or assigns is left for pytest to find.
    others = {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    others |= {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    name = test.partition("::")[0].partition("[")[0]
    if test and name not in definitions and not others & {name, "*"}:
        yield Problem(("pytest",), f'{file} has no test "{name}". {suggest(name, definitions)}')
