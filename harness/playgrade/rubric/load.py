"""Reads rubric.toml, and refuses a wrong one before anything runs."""

from pathlib import Path
from typing import Any

import msgspec
import tomli

from playgrade.errors import UsageError
from playgrade.rubric.model import Rubric
from playgrade.rubric.problems import format_problems
from playgrade.rubric.validate_rubric import rubric_problems
from playgrade.rubric.validate_types import type_problems
from playgrade.text.encoding import to_text

FORMAT = 1
_CURLY_QUOTES = "\u2018\u2019\u201c\u201d"


def load_rubric(path: Path) -> Rubric:
    """Read and validate a rubric.

    Raises UsageError with the file, the key and the nearest valid key or value of each problem.
    """
    try:
        return _convert(_parse(path), path)
    except RecursionError:
        raise UsageError(f"{path}: lists or tables are nested too deeply.") from None


def _parse(path: Path) -> dict[str, Any]:
    try:
        text = to_text(path.read_bytes())
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    try:
        return tomli.loads(text)
    except ValueError as error:
        raise UsageError(f"{path} is not valid TOML: {error}{_quote_line(text, error)}") from error


def _quote_line(text: str, error: ValueError) -> str:
    """Return the line at fault for an error message, with advice on the usual causes."""
    number = getattr(error, "lineno", None)
    line = text.split("\n")[number - 1].strip(" \t")[:200] if number else ""
    if "'\\'" in str(error):
        advice = "\nWrite a regular expression in 'single quotes', where a backslash is itself."
    elif any(quote in line for quote in _CURLY_QUOTES):
        advice = "\nText must start and end with straight quotes, not curly ones."
    elif "\xa0" in line:
        advice = "\nThe line holds a no-break space. Type an ordinary one."
    else:
        advice = ""
    return f"\n  {line}{advice}" if line else ""


def _convert(document: dict[str, Any], path: Path) -> Rubric:
    format = document.get("format")
    if type(format) is int and format > FORMAT:
        raise UsageError(f"{path}: this playgrade reads format {FORMAT}, and the rubric's is newer. Upgrade playgrade.")
    if problems := type_problems(document, Rubric):
        raise UsageError(format_problems(str(path), document, problems))
    try:
        rubric = msgspec.convert(document, Rubric)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: {error}") from error
    if problems := list(rubric_problems(rubric, document, path.parent)):
        raise UsageError(format_problems(str(path), document, problems))
    return rubric
