"""Finds the values that a source compares things with. It reads tokens, so Python 2 files work too."""

import ast
import tokenize
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from playgrade.source import Source

COMPARING = frozenset({"==", "!=", "<>", "<", ">", "<=", ">=", "in", "is", "case", "startswith", "get", "index"})
LONGEST_ANSWER = 40


@dataclass(frozen=True)
class _Statement:
    lines: range
    tokens: tuple[tokenize.TokenInfo, ...]

    @property
    def words(self) -> list[str]:
        return [token.string for token in self.tokens]


def compared_constants(source: Source, lines: Iterable[int]) -> list[str]:
    """The strings and whole numbers that these lines compare with or look up in, directly or through a name."""
    statements = _statements(source)
    found: list[str] = []
    for line in lines:
        statement = next((each for each in statements if line in each.lines), None)
        if statement is None or statement.words[0] in ("for", "print", "def"):
            continue
        tokens = _condition(statement)
        words = [token.string for token in tokens]
        if COMPARING.intersection(words):
            found += _literals(tokens)
        if COMPARING.intersection(words) or "[" in words:
            for other in statements:
                if _assigned_name(other) in words and not {"input", "raw_input"}.intersection(other.words):
                    found += _literals(other.tokens)
    return list(dict.fromkeys(found))


@lru_cache(maxsize=16)
def _statements(source: Source) -> list[_Statement]:
    statements: list[_Statement] = []
    tokens: list[tokenize.TokenInfo] = []
    for token in source.tokens:
        if token.type == tokenize.NEWLINE and tokens:
            statements.append(_Statement(range(tokens[0].start[0], token.start[0] + 1), tuple(tokens)))
            tokens = []
        elif token.type in (tokenize.NAME, tokenize.OP, tokenize.STRING, tokenize.NUMBER):
            tokens.append(token)
    return statements


def _condition(statement: _Statement) -> list[tokenize.TokenInfo]:
    """Leave out what is printed or prompted with."""
    kept, depth, previous = [], 0, ""
    for token in statement.tokens:
        if token.string == "(" and (depth or previous in ("input", "raw_input", "print")):
            depth += 1
        elif depth:
            depth -= token.string == ")"
        else:
            kept.append(token)
        previous = token.string
    return kept


def _assigned_name(statement: _Statement) -> str | None:
    words = statement.words[2:] if statement.words[1:2] == ["."] else statement.words
    return words[0] if words[1:2] in (["="], [":"]) and "=" in words and words[0] not in ("else", "try") else None


def _literals(tokens: Iterable[tokenize.TokenInfo]) -> Iterator[str]:
    for token in tokens:
        if token.type in (tokenize.STRING, tokenize.NUMBER):
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    value = ast.literal_eval(token.string)
            except (ValueError, SyntaxError):
                continue
            if isinstance(value, int | str) and len(token.string) <= LONGEST_ANSWER and value != "__main__":
                yield from [str(value)] if str(value).isprintable() else []
