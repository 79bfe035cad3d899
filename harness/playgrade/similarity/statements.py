"""Reduces Python source to the shapes of its statements, which a change of names, words or layout leaves alone.

Python's own tokenizer stops at the first fault, and splits f-strings differently from version to version. This one
reads any text, and reads it the same everywhere.
"""

import builtins
import keyword
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

Wording = Literal["comment", "text", "name"]

MAX_TOKENS = 120  # of one statement; the rest of a table of data says no more than its start

NAME, NUMBER, STRING = "_", "0", '"'

_TOKEN = re.compile(
    r"""
      \n[ \t]*
    | \#[^\n]*
    | [rRbBuUfF]{0,2}(?:
          \"{3} [^"\\]* (?:(?:\\.|"(?!"")) [^"\\]*)* \"{3}
        | '{3} [^'\\]* (?:(?:\\.|'(?!'')) [^'\\]*)* '{3}
        | " [^"\\\n]* (?:\\. [^"\\\n]*)* "?
        | ' [^'\\\n]* (?:\\. [^'\\\n]*)* '?
      )
    | \d[\w.]* | \w+
    | \\. | -> | (?:\*\*|//|[-+*/%<>=!])=? | \S
    """,
    re.VERBOSE | re.DOTALL,
)
_FIELD = re.compile(r"\{\{|\{([^{}!:]*)")
_KEYWORDS = frozenset(keyword.kwlist)
_BUILTINS = frozenset(dir(builtins))
_METHODS = frozenset(name for owner in (str, list, dict, set, random) for name in dir(owner))
_PYTHON2 = {"raw_input": "input", "xrange": "range"}
_HEADERS = frozenset({"if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"})
_JOINING_WORDS = frozenset({"and", "or", "not", "in", "is", "if", "else", "for", "as", "lambda"})
_PUNCTUATION = frozenset({"(", ")", ",", ".", "str"})
_WORDING = frozenset({STRING, "+", "%", "format"})
_OPENING, _CLOSING = frozenset("([{"), frozenset(")]}")


class Statement(NamedTuple):
    """A simple statement, or the header of a compound one."""

    shape: tuple[str, ...]  # its tokens, with a placeholder for each name, number and string
    names: tuple[str, ...]  # what the placeholders of names stand for
    indent: int
    first_line: int
    last_line: int


def statements_of(text: str) -> list[Statement]:
    """Return the statements that say something of the author. Imports, declarations and docstrings do not."""
    statements = []
    for tokens, indent, first_line, last_line in _logical_lines(text):
        if tokens[0] not in ("import", "from", "global", "nonlocal", "pass"):
            shape, names = _shape_of(_with_short_assignment(_without_annotations(tokens)))
            if shape and set(shape) != {STRING}:
                statements.append(Statement(shape, names, indent, first_line, last_line))
    uses = Counter(name for statement in statements for name in statement.names)
    return [statement for statement in statements if not _is_idle(statement, uses)]


def wording_of(text: str) -> Iterator[tuple[Wording, str, int]]:
    """Yield what the shapes leave out: each name, and each line of a comment or a string, with its line's number."""
    line = 1
    for token in _TOKEN.findall(text):
        if token[0] == "#":
            yield "comment", token.strip("# \t"), line
        elif token.isidentifier():
            yield "name", token, line
        elif _is_string(token):
            for offset, words in enumerate(token.lstrip("rRbBuUfF").strip("\"'").split("\n")):
                yield "text", words.strip(), line + offset
        line += token.count("\n")


def _is_idle(statement: Statement, uses: Counter[str]) -> bool:
    """Whether it only prints fixed words, or sets a variable that is never used. Either is easily added or dropped."""
    is_unused = statement.shape[:2] == (NAME, "=") and len(statement.names) == uses[statement.names[0]] == 1
    return statement.shape == ("print",) or (is_unused and "input" not in statement.shape)


def _is_string(token: str) -> bool:
    return token.lstrip("rRbBuUfF").startswith(("'", '"'))


def _logical_lines(text: str) -> Iterator[tuple[list[str], int, int, int]]:
    """Yield each statement's tokens, its indentation, and its first and last line."""
    tokens: list[str] = []
    line = first_line = last_line = depth = margin = indent = 0
    for token in _TOKEN.findall(f"\n{text}\n"):
        start = token[0]
        if start == "\n":
            if tokens and not depth:
                yield tokens, indent, first_line, last_line
                tokens = []
            line += 1
            margin = len(token.expandtabs(8))
        elif start == "\\":
            line += token == "\\\n"
        elif start != "#":
            if depth and line > last_line and _begins_anew(tokens[-1], token):
                yield tokens, indent, first_line, last_line
                tokens, depth = [], 0
            if not tokens:
                first_line, indent = line, margin
            line += token.count("\n")
            last_line = line
            if tokens and not depth and (token == ";" or (token == ":" and tokens[0] in _HEADERS)):
                yield tokens, indent, first_line, last_line
                margin += token == ":"  # a body on the header's line counts as indented
                tokens = []
                continue
            if start in _OPENING:
                depth += 1
            elif start in _CLOSING and depth:
                depth -= 1
            tokens.append(token)
    if tokens:
        yield tokens, indent, first_line, last_line


def _begins_anew(before: str, token: str) -> bool:
    """Whether a line inside brackets cannot continue the one before, so that a bracket was left open."""
    ends_a_value = before not in _JOINING_WORDS and (before[0].isalnum() or before[0] in "_)]}\"'")
    return ends_a_value and token.isidentifier() and token not in _JOINING_WORDS


def _without_annotations(tokens: list[str]) -> list[str]:
    if tokens[0] == "def":
        kept, depth, in_annotation = [], 0, False
        for token in tokens:
            depth += (token in _OPENING) - (token in _CLOSING)
            in_annotation = token in (":", "->") or (in_annotation and not (depth == 1 and token in (",", "=")))
            if not in_annotation:
                kept.append(token)
        return kept
    colon = 3 if tokens[1:2] == ["."] else 1
    if tokens[colon : colon + 1] == [":"]:
        return tokens[:colon] + tokens[tokens.index("=", colon) :] if "=" in tokens[colon:] else []
    return tokens


def _with_short_assignment(tokens: list[str]) -> list[str]:
    """Turn `x = x + 1` into `x += 1`."""
    for size in (1, 3):  # of `x`, and of `self.x`
        operator = 2 * size + 1
        is_update = tokens[size:operator] == ["=", *tokens[:size]]
        if is_update and tokens[operator : operator + 1] in (["+"], ["-"], ["*"], ["/"]):
            return [*tokens[:size], f"{tokens[operator]}=", *tokens[operator + 1 :]]
    return tokens


def _shape_of(tokens: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    shape, names = [], []
    tokens = list(islice(_with_fields(tokens), MAX_TOKENS))
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token in _PUNCTUATION:
            continue
        token = _PYTHON2.get(token, token)
        if token[0].isdigit():
            shape.append(NUMBER)
        elif token in _KEYWORDS or not token.isidentifier() or _is_library_name(before, token, after):
            shape.append(token)
        else:
            shape.append(NAME)
            names.append(token)
    if "print" in shape or "input" in shape:
        shape = [token for token in shape if token not in _WORDING]
    if shape[:1] in (["if"], ["elif"], ["while"]):  # a test is the same when it is turned round
        shape[1:] = sorted(token.replace(">", "<") for token in shape[1:] if token != "not")
    return tuple(shape), tuple(names)


def _with_fields(tokens: list[str]) -> Iterator[str]:
    """Replace each string with its placeholder, and follow an f-string with the code inside it."""
    for token in tokens:
        if not _is_string(token):
            yield token
            continue
        yield STRING
        if token[:2].lower().lstrip("r").startswith("f"):
            for inner in _TOKEN.findall(" ".join(_FIELD.findall(token)).replace("\n", " ")):
                yield STRING if _is_string(inner) else inner


def _is_library_name(before: str, name: str, after: str) -> bool:
    """Whether this is Python's name and not the student's, who may well call a variable `sum` or `choice`."""
    if before == ".":
        return name in _METHODS
    return name == "print" or (after == "(" and before != "def" and name in _BUILTINS)
