"""Checks the lines and values that a rubric gives to a program."""

import math
from collections.abc import Iterator

from msgspec import UNSET

from playgrade.rubric.problems import KeyPath, Problem


def line_problems(at: KeyPath, line: object) -> Iterator[Problem]:
    if isinstance(line, str) and ("\n" in line or "\r" in line):
        yield Problem(at, "must be one line. Enter is pressed for you.")


def json_problems(at: KeyPath, value: object) -> Iterator[Problem]:
    """Yield the values that JSON cannot carry to the program: dates, nan and inf."""
    if isinstance(value, list | dict):
        for key, item in enumerate(value) if isinstance(value, list) else value.items():
            yield from json_problems((*at, key), item)
    elif isinstance(value, float) and not math.isfinite(value):
        yield Problem(at, f"must be a finite number, not {value}.")
    elif not (value is None or value is UNSET or isinstance(value, str | int | float)):
        yield Problem(at, f"{value} is a date or a time. Put it in quotes.")
