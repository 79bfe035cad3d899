"""Checks the keys of a `compare` check, as far as that can be done without the reference solution."""

import math
from collections.abc import Iterator
from typing import Any

from playgrade.rubric.model import Check, Input, split_target, values_of
from playgrade.rubric.paths import is_safe_path
from playgrade.rubric.problems import Problem, under
from playgrade.rubric.validate_values import json_problems, line_problems
from playgrade.text.patterns import Pattern

MAX_EXAMPLES = 30
MAX_VARIANTS = 32
_FORMS = ("integer", "decimal", "one_of", "matches")


def compare_problems(check: Check, written: dict[str, Any]) -> Iterator[Problem]:
    """Yield what is wrong with a `compare` check's own keys."""
    target = check.compare or ""
    function = split_target(target)[1]
    if ":" in target and not function.isidentifier():
        yield Problem(("compare",), f'"{target}" must be like "leap.py" or "leap.py:is_leap".')
    for key in ("end_input", "wording", "vary") if function else ():
        if key in written:
            yield Problem((key,), "is for a whole program, and this check compares a function.")
    entries = check.inputs or []
    for index, entry in enumerate(entries):
        yield from under(("inputs", index), _entry_problems(entry, is_typed=not function))
        if entry.repeat and index < len(entries) - 1:
            yield Problem(
                ("inputs", index, "repeat"), "belongs on the last entry, which then answers all that follows."
            )
    if len(check.examples) > MAX_EXAMPLES:
        yield Problem(("examples",), f"may hold at most {MAX_EXAMPLES}, since each costs a run of every hand-in.")
    for index, example in enumerate(check.examples):
        yield from under(("examples", index), _value_problems(example, is_typed=not function))
    for index, name in enumerate(check.also):
        if not (is_safe_path(name) and name.endswith(".py")):
            yield Problem(("also", index), f'"{name}" must name a .py file in the reference solution\'s folder.')
    sizes = {name: len(values_of(choices)[: MAX_VARIANTS + 1]) for name, choices in check.vary.items()}
    for name in (name for name, size in sizes.items() if not size):
        yield Problem(("vary", name), "must be [least, greatest], or a list of values.")
    if math.prod(sizes.values()) > MAX_VARIANTS:
        yield Problem(
            ("vary",), f"allows more than {MAX_VARIANTS} combinations. List the likely values, three or more."
        )


def _entry_problems(entry: Input, *, is_typed: bool) -> Iterator[Problem]:
    forms = [form for form in _FORMS if getattr(entry, form) is not None]
    if len(forms) != 1:
        found = f"has {' and '.join(forms)}" if forms else "is empty"
        yield Problem(
            (), f"{found}. Give it one of: integer = [1, 9], decimal = [0, 5], one_of = [...], matches = '...'."
        )
    for key, bounds in (("integer", entry.integer), ("decimal", entry.decimal)):
        if bounds and bounds[0] > bounds[1]:
            yield Problem((key,), f"must be [least, greatest], and {bounds[0]} is more than {bounds[1]}.")
    if entry.places is not None and entry.decimal is None:
        yield Problem(("places",), "needs `decimal` in the same entry.")
    yield from under(("one_of",), _value_problems(entry.one_of or [], is_typed=is_typed))
    if entry.matches is not None:
        try:
            Pattern(entry.matches)
        except ValueError as error:
            yield Problem(("matches",), f"{error}.")


def _value_problems(values: list[Any], *, is_typed: bool) -> Iterator[Problem]:
    for index, value in enumerate(values):
        yield from json_problems((index,), value)
        if is_typed and isinstance(value, bool | list | dict):
            yield Problem((index,), "is typed as one line, so it must be a number or text in quotes.")
        elif is_typed:
            yield from line_problems((index,), value)
