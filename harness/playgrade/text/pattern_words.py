"""Says in words what a rubric's regular expression looks for, since a beginner cannot read one."""

import re
import warnings
from collections.abc import Iterable
from itertools import islice, product
from typing import Any

from playgrade.text.patterns import pattern_parser

MAX_EXAMPLES = 6
MAX_EXAMPLE_LENGTH = 120
ANYTHING = "..."
_CATEGORIES = {"CATEGORY_DIGIT": "<digit>", "CATEGORY_SPACE": " ", "CATEGORY_WORD": "<letter>"}
_RANGES = {"09": "<digit>", "az": "<letter>", "AZ": "<letter>"}
_REPEATED = {"<digit>": "<number>", "<letter>": "<word>", " ": " ", "<character>": ANYTHING}


class _Unreadable(Exception):
    """No example would give a true idea of the pattern."""


def like(*patterns: str) -> str:
    """Return a phrase such as `like "won" or "wins"`, to follow "something", "nothing" or "a name"."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # `re` warns of syntax that only the `regex` library knows
            found = [_tidied(text) for pattern in patterns for text in _examples(pattern_parser.parse(pattern))]
    except (_Unreadable, re.error, Warning, OverflowError, RecursionError):
        found = []
    examples = [f'"{text}"' for text in dict.fromkeys(found) if text.strip(". ") and len(text) <= MAX_EXAMPLE_LENGTH]
    if not examples:
        return "of the form that is asked for"
    *first, last = [*examples[:MAX_EXAMPLES], *["so on"] * (len(examples) > MAX_EXAMPLES)]
    return f"like {', '.join(first)} {'and' if last == 'so on' else 'or'} {last}" if first else f"like {last}"


def _tidied(example: str) -> str:
    text = " ".join(example.split())
    is_anywhere = text.startswith(ANYTHING) and text.endswith(ANYTHING)
    return text.removeprefix(ANYTHING).removesuffix(ANYTHING) if is_anywhere else text


def _examples(nodes: Iterable[Any]) -> list[str]:
    """Return the shortest text for each way through these nodes, for a few more ways than are shown."""
    choices = [_choices(str(operation), argument) for operation, argument in nodes]
    return ["".join(parts) for parts in islice(product(*choices), 2 * MAX_EXAMPLES)]


def _choices(operation: str, argument: Any) -> list[str]:
    match operation:
        case "LITERAL":
            return [chr(argument)]
        case "ANY" | "NOT_LITERAL":
            return ["<character>"]
        case "IN":
            return _members(argument)
        case "BRANCH":
            return [text for branch in argument[1] for text in _examples(branch)]
        case "SUBPATTERN":
            return _examples(argument[-1])
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            return _repeats(*argument)
        case "AT" | "ASSERT_NOT":
            return [""]  # these only narrow where the text may stand
    raise _Unreadable


def _repeats(least: int, most: int, nodes: Iterable[Any]) -> list[str]:
    once = _examples(nodes)
    if most > 1 and once[0] in (" ", "<character>") and least != most:
        return [_REPEATED[once[0]]]
    if least and least != most and once[0] in _REPEATED:
        return [_REPEATED[once[0]]]
    return [text * min(least, MAX_EXAMPLE_LENGTH + 1) for text in once if len(text) <= MAX_EXAMPLE_LENGTH] or [""]


def _members(members: list[tuple[object, Any]]) -> list[str]:
    """Name what a set in square brackets holds. A letter that is there in both cases counts once."""
    names: dict[str, str] = {}
    for kind, value in members:
        match str(kind):
            case "LITERAL":
                name = chr(value)
            case "RANGE":
                name = _RANGES.get(ends := "".join(map(chr, value)), f"<{ends[0]} to {ends[1]}>")
            case "CATEGORY":
                name = _CATEGORIES.get(str(value), "<character>")
            case _:
                return ["<character>"]
        names.setdefault(name.casefold(), name)
    return list(names.values())
