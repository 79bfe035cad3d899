"""Finds what a student wrote for a reader. It works on tokens, so that it reads Python 2 as well."""

import ast
import re
import sys
import tokenize
import warnings
from dataclasses import dataclass, replace

from playgrade.source import Source

_PRAGMA = re.compile(
    r"!\s*/|-\*-|(?:en)?coding[:=]\s*[-\w.]+$|%%|In\s?\[[\d ]*\]|(?:end)?region\b$|noqa\b|nosec\b|nopep8\b"
    r"|type:\s*ignore|(?:mypy|pylint|pyright|flake8|ruff|fmt|isort|pragma|vim?):",
    re.IGNORECASE,
)
_PLAINLY_CODE = re.compile(
    r"(?:else|try|finally|except(?: \w+)?|while True|class [A-Z]\w*):$|(?:break|continue|pass|return|print)$"
    r"|return (?:True|False|None|\d+)$|print\s*[\"']|print \(|from [\w.]+ import [\w*, ]+$"
)
_CODE_MARKS = re.compile(r"\w[(\[]|[=<>]")
# A Chinese or Japanese character counts as a word, since those scripts leave no spaces.
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W\d_](?:[^\W\u3040-\u30ff\u4e00-\u9fff]|')*")
_STRING = re.compile(r"(?i:u?r?)('''|\"\"\"|'|\")(.*)\1", re.DOTALL)
_LAYOUT = (tokenize.COMMENT, tokenize.NL, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER)


@dataclass(frozen=True)
class LogicalLine:
    """One statement or block header, however many lines it takes."""

    first: int
    last: int
    column: int
    words: tuple[str, ...]  # its tokens

    @property
    def string(self) -> str | None:
        """The text, if the statement is nothing but a string."""
        parts = [_STRING.fullmatch(word) for word in self.words]
        return "".join(part[2] for part in parts if part) if all(parts) else None


@dataclass(frozen=True)
class Remark:
    """A run of comment lines, or a string that stands alone. `text` leaves out code and pragmas."""

    first: int
    last: int
    column: int
    text: str
    is_string: bool = False
    trails_code: bool = False


def logical_lines(source: Source) -> list[LogicalLine]:
    found = []
    tokens: list[tokenize.TokenInfo] = []
    for token in source.tokens:
        if token.type == tokenize.NEWLINE and tokens:
            words = tuple(each.string for each in tokens)
            found.append(LogicalLine(tokens[0].start[0], tokens[-1].end[0], _column(tokens[0]), words))
            tokens = []
        elif token.type not in _LAYOUT and token.string.strip():
            tokens.append(token)
    return found


def remarks(source: Source) -> list[Remark]:
    """Every remark that has words in it, in order."""
    found: list[Remark] = []
    for token in source.tokens:
        if token.type != tokenize.COMMENT:
            continue
        line, text = token.start[0], _prose(token.string)
        trails_code = bool(token.line[: token.start[1]].strip())
        previous = found[-1] if found and not trails_code and not found[-1].trails_code else None
        if previous and (previous.last, previous.column) == (line - 1, _column(token)):
            found[-1] = replace(previous, last=line, text=f"{previous.text}\n{text}")
        else:
            found.append(Remark(line, line, _column(token), text, trails_code=trails_code))
    for statement in logical_lines(source):
        if (string := statement.string) is not None:
            text = "\n".join(line for line in string.split("\n") if not _is_code(line.strip()))
            found.append(Remark(statement.first, statement.last, statement.column, text, is_string=True))
    return sorted((remark for remark in found if count_words(remark.text)), key=lambda remark: remark.first)


def count_words(text: str) -> int:
    return len(_WORD.findall(text))


def _column(token: tokenize.TokenInfo) -> int:
    return len(token.line[: token.start[1]].expandtabs(8))


def _prose(comment: str) -> str:
    """What is left of a comment without its pragmas and its commented-out code."""
    if _is_code(comment.lstrip("# \t")):
        return ""
    parts = (part.strip() for part in comment.split("#"))
    return " ".join(part for part in parts if part and not _PRAGMA.match(part))


def _is_code(text: str) -> bool:
    """Whether a comment's text is commented-out code.

    Plain English often parses ("return value", "Author: Ada"), so code must also look like code.
    """
    text = text.rstrip()
    if _PLAINLY_CODE.match(text) or (text.startswith("import ") and text[7:] in sys.stdlib_module_names):
        return True
    if not _CODE_MARKS.search(text) or re.match(r"[A-Z][a-z]+:", text):
        return False
    text = re.sub(r"^elif\b", "if", text)
    return _is_statement(text) or _is_statement(f"{text}\n pass")


def _is_statement(text: str) -> bool:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            body = ast.parse(text).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
    # "used in draw()" is a comparison to Python, but nobody writes one as a statement.
    return not any(isinstance(each, ast.Expr) and not isinstance(each.value, ast.Call) for each in body)
