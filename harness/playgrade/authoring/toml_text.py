"""Writes checks as TOML, laid out as a person would."""

import json
import math
import re
import textwrap
from collections.abc import Iterable
from typing import Any

import msgspec

from playgrade.rubric.model import DERIVED_KEYS, Check, Step, non_default_keys

WIDTH = 110
MAX_INTEGER = 2**63  # TOML's limit, which editors enforce
_ORDER = (
    "id",
    "title",
    "points",
    "needs",
    "compare",
    "wording",
    "run",
    "call",
    "rule",
    "manual",
    "arguments",
    "provide",
    "answers",
    "random",
)
_PATTERNS = ("matches", "choose", "expect", "reject", "prompt")


def check_text(check: Check, comment: str = "") -> str:
    table = {key: value for key, value in _ordered_keys(check).items() if key not in DERIVED_KEYS}
    lines = [*comment_lines(comment), "[[check]]"]
    for key in sorted(table, key=lambda key: _ORDER.index(key) if key in _ORDER else len(_ORDER)):
        rows = _exchanges(check.dialogue or []) if key == "dialogue" else None
        lines.append(_assignment(key, table[key], rows))
    return "\n".join(lines) + "\n"


def comment_lines(text: str) -> list[str]:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return [f"# {line}" for line in textwrap.wrap(printable, WIDTH - 2)]


def value_text(value: Any, key: str = "") -> str:
    match value:
        case bool():
            return str(value).lower()
        case float() if value.is_integer() and key in ("number", "points", "decimal") and abs(value) < 1e15:
            return str(int(value))
        case int() | float():
            return repr(value)
        case str() if key == "doctest":
            return f"'''\n{value}'''"
        case str() if key in _PATTERNS and value.isprintable() and "'" not in value:
            return f"'{value}'"
        case str():
            return "".join(map(_visible, json.dumps(value, ensure_ascii=False)))
        case list() | tuple():
            return f"[{', '.join(value_text(item, key if key == 'decimal' else '') for item in value)}]"
        case dict():
            pairs = ", ".join(f"{_key_text(name)} = {value_text(item, name)}" for name, item in value.items())
            return f"{{ {pairs} }}" if pairs else "{}"
    return value_text(_ordered_keys(value))


def is_writable(value: object) -> bool:
    """Whether TOML can hold this value of a program's."""
    match value:
        case int():
            return abs(value) < MAX_INTEGER
        case float():
            return math.isfinite(value)
        case str():
            return value.isprintable() or value.isascii()
        case list() | tuple():
            return all(map(is_writable, value))
        case dict():
            return all(isinstance(key, str) and is_writable(key) and is_writable(item) for key, item in value.items())
    return False


def _ordered_keys(table: msgspec.Struct) -> dict[str, Any]:
    """Return the keys to write, with `bad_input` last, since readers look for the valid line first."""
    return dict(sorted(non_default_keys(table).items(), key=lambda pair: pair[0] == "bad_input"))


def _assignment(key: str, value: Any, rows: Iterable[list[Any]] | None) -> str:
    line = f"{key} = {value_text(value, key)}"
    if len(line) <= WIDTH or not isinstance(value, list):
        return line
    items = [" ".join(f"{value_text(item)}," for item in row) for row in rows or ([item] for item in value)]
    if key == "random":
        # A long shuffle is wrapped inside its array, as TOML allows. No text in a draw holds a space.
        items = _packed([piece for item in items for piece in (_pieces(item) if len(item) > WIDTH else [item])])
    return "\n".join([f"{key} = [", *(f"  {item}" for item in items), "]"])


def _exchanges(steps: list[Step]) -> list[list[Step]]:
    """A row for each typed line, with what is expected after it."""
    rows: list[list[Step]] = []
    for step in steps:
        if step.types or step.end_input or step.wrote or not rows or len(rows[-1]) > 4:
            rows.append([])
        rows[-1].append(step)
    return rows


def _pieces(item: str) -> list[str]:
    return re.split(r"(?<=,) ", item)


def _packed(items: list[str]) -> list[str]:
    lines = [items[0]]
    for item in items[1:]:
        lines[-1:] = [f"{lines[-1]} {item}"] if len(lines[-1]) + len(item) < WIDTH - 2 else [lines[-1], item]
    return lines


def _visible(letter: str) -> str:
    return letter if letter.isprintable() else f"\\U{ord(letter):08x}"


def _key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else value_text(key)
