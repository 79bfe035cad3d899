"""Makes lines of text that a regular expression matches."""

import re
import string
import sys
import warnings
from collections.abc import Callable, Iterable
from importlib import import_module
from random import Random
from typing import Any

import regex

# The libraries that generate from a pattern walk this same tree, but none gives the same text on every Python.
pattern_parser = import_module("re._parser" if sys.version_info >= (3, 11) else "sre_parse")

MAX_EXTRA_REPEATS = 8  # what `*`, `+` and `{n,}` may add
MAX_LENGTH = 1000
MATCH_SECONDS = 1
_TRIES = 200
_ALPHABET = string.ascii_letters + string.digits + " .,!?'-_:;/@#$%&*()+="
_CATEGORIES = {"DIGIT": r"\d", "NOT_DIGIT": r"\D", "SPACE": r"\s", "NOT_SPACE": r"\S", "WORD": r"\w", "NOT_WORD": r"\W"}

Count = Callable[[int, int], int]
"""Chooses how often to repeat, from the least and the most."""


class Pattern:
    """A regular expression to draw lines from. Raises ValueError, with a phrase that says why, if none can be drawn."""

    def __init__(self, text: str) -> None:
        if "\b" in text:
            raise ValueError(r"""holds a backspace, which is what "\b" means in double quotes. Use 'single quotes'""")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self._tree = pattern_parser.parse(text)
                self._compiled = regex.compile(text)
        except (re.error, regex.error, OverflowError, RecursionError) as error:
            raise ValueError(f"is not a valid regular expression: {error}") from None
        if self._tree.getwidth()[0] > MAX_LENGTH:
            raise ValueError(f"matches only lines of more than {MAX_LENGTH} characters")
        self._letters: dict[int, str] = {}
        first = self.draw(Random(0), min)
        if first is None and (first := self.draw(Random(0))) is None:
            raise ValueError("matches no line that could be found to type. Write it without line breaks or lookarounds")
        self.shortest = first

    def matches(self, line: str) -> bool:
        """Whether this is a line that can be typed, and the pattern matches all of it."""
        if len(line) > MAX_LENGTH or not line.isprintable():
            return False
        try:
            return self._compiled.fullmatch(line, timeout=MATCH_SECONDS) is not None
        except TimeoutError:
            raise ValueError("takes too long to match. Write it without repeats inside repeats") from None

    def draw(self, random: Random, count: Count | None = None) -> str | None:
        """Return a matching line, or None if the pattern's conditions rule out every one that was tried."""
        for _ in range(_TRIES):
            parts: list[str] = []
            self._write(self._tree, parts, {}, random, count or random.randint)
            if self.matches(line := "".join(parts)):
                return line
        return None

    def _write(
        self, nodes: Iterable[Any], parts: list[str], groups: dict[int, str], random: Random, count: Count
    ) -> None:
        """Append text for each node. Anchors and lookarounds add none: the final match checks them."""
        for node in nodes:
            if len(parts) > 4 * MAX_LENGTH:
                return
            operation, argument = node
            match str(operation):
                case "LITERAL":
                    parts.append(chr(argument))
                case "ANY" | "IN" | "NOT_LITERAL":
                    if id(node) not in self._letters:
                        self._letters[id(node)] = _letters(str(operation), argument)
                    parts.append(random.choice(self._letters[id(node)] or "\n"))
                case "BRANCH":
                    self._write(random.choice(argument[1]), parts, groups, random, count)
                case "SUBPATTERN":
                    start = len(parts)
                    self._write(argument[-1], parts, groups, random, count)
                    groups[argument[0]] = "".join(parts[start:])
                case "ATOMIC_GROUP":
                    self._write(argument, parts, groups, random, count)
                case "GROUPREF":
                    parts.extend(groups.get(argument, ""))
                case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                    least, most, repeated = argument
                    most = least + MAX_EXTRA_REPEATS if most == pattern_parser.MAXREPEAT else most
                    for _ in range(count(min(least, MAX_LENGTH), min(most, max(least, MAX_LENGTH // 4), MAX_LENGTH))):
                        parts.append("")  # counts towards the limit, so that nested empty repeats end
                        self._write(repeated, parts, groups, random, count)


def _letters(operation: str, argument: Any) -> str:
    """Return the characters that one position may hold."""
    if operation != "IN":
        return "".join(letter for letter in _ALPHABET if ord(letter) != argument)
    listed = ""
    for kind, value in argument:
        match str(kind):
            case "LITERAL":
                listed += chr(value)
            case "RANGE":
                listed += "".join(map(chr, range(value[0], min(value[1], value[0] + 200) + 1)))
            case "CATEGORY":
                listed += "".join(re.findall(_CATEGORIES[str(value).removeprefix("CATEGORY_")], _ALPHABET))
    if str(argument[0][0]) == "NEGATE":
        return "".join(letter for letter in _ALPHABET if letter not in listed)
    return "".join(filter(str.isprintable, listed))
