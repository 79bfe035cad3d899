"""The emoji constant."""

import ast
import re

from playgrade.play import Program, Verdict, failed, passed, review

from .outline import Outline, outline_of

LONG_ESCAPE = re.compile(r"\\U([0-9a-fA-F]{8})")
SHORT_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\N\{")


def emoji_constant(program: Program) -> Verdict:
    outline = outline_of(program)
    module = outline.module
    stored = [(scope, *each) for scope in outline.in_use for each in scope.assignments]
    constants = [
        (value, node) for scope, name, value, node in stored if name.id.isupper() and scope.owner(name) is module
    ]
    if any(_has_escape(outline, value) for value, _ in constants):
        return passed()
    for value, node in constants:
        if SHORT_ESCAPE.search(_as_written(outline, value)):
            message = "This constant uses another kind of escape than `\\U`. Does that count?"
            return review(message, lines=[outline.quote(node)])
    for scope, name, value, node in stored:
        if scope.module is module and _has_escape(outline, value):
            fault = "is local to a function" if scope.owner(name) is not module else "is not named in CAPITALS"
            return failed(f"`{name.id}` holds an emoji, but it {fault}.", lines=[outline.quote(node)])
    pasted = [outline.quote(node) for value, node in constants if not _as_written(outline, value).isascii()]
    return failed("No global NAMED_CONSTANT holds a `\\U` escape sequence.", lines=pasted[:1])


def _has_escape(outline: Outline, value: ast.expr) -> bool:
    """Whether a value is written with a long escape. Parsing erases those, and keeps only those of a raw string."""
    held = "".join(
        part.value for part in ast.walk(value) if isinstance(part, ast.Constant) and isinstance(part.value, str)
    )
    return any(found[0] not in held for found in LONG_ESCAPE.finditer(_as_written(outline, value)))


def _as_written(outline: Outline, value: ast.expr) -> str:
    return ast.get_source_segment(outline.source.text, value) or ""
