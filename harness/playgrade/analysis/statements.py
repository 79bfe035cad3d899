"""A source as a list of statements. It reads tokens, so Python 2 files work too."""

import ast
import tokenize
import warnings
from dataclasses import dataclass
from functools import lru_cache

from playgrade.source import Source

READERS = frozenset({"input", "raw_input", "readline", "getpass"})
_PRINTERS = READERS | {"print"}
_HEADERS = frozenset({"if", "elif", "else", "while", "for", "def", "class", "try", "except", "with", "case"})


@dataclass(frozen=True, eq=False)
class Statement:
    """One logical line, less what it prints or prompts with."""

    lines: range
    indent: int
    words: tuple[str, ...]

    @property
    def target(self) -> str | None:
        """The variable or attribute that it assigns to."""
        if ":=" in self.words:
            return self.words[self.words.index(":=") - 1]
        if "=" not in self.words or self.words[0] in _HEADERS:
            return None
        words = self.words[2:] if self.words[1] == "." else self.words
        return words[0] if words[1:2] in (("=",), (":",)) else None

    @property
    def value(self) -> tuple[str, ...]:
        """What it assigns or returns."""
        sign = next((at for at, word in enumerate(self.words) if word in ("=", ":=", "return")), len(self.words))
        return self.words[sign + 1 :]


@lru_cache(maxsize=16)
def statements_of(source: Source) -> list[Statement]:
    statements: list[Statement] = []
    tokens: list[tokenize.TokenInfo] = []
    for token in source.tokens:
        if token.type == tokenize.NEWLINE and tokens:
            line, indent = tokens[0].start
            statements.append(Statement(range(line, token.start[0] + 1), indent, _without_messages(tokens)))
            tokens = []
        elif token.type in (tokenize.NAME, tokenize.OP, tokenize.STRING, tokenize.NUMBER):
            tokens.append(token)
    return statements


def index_at(statements: list[Statement], line: int) -> int | None:
    """Return the position of the statement that covers this line, if any."""
    return next((at for at, statement in enumerate(statements) if line in statement.lines), None)


def headers_above(statements: list[Statement], index: int) -> list[int]:
    """The blocks around a statement, from the innermost out to its `def`."""
    found, indent = [], statements[index].indent
    for at in reversed(range(index)):
        if statements[at].indent < indent:
            found.append(at)
            indent = statements[at].indent
            if statements[at].words[0] == "def":
                break
    return found


def end_of_block(statements: list[Statement], header: int) -> int:
    """Return the position of the first statement after a header's block."""
    later = range(header + 1, len(statements))
    return next((at for at in later if statements[at].indent <= statements[header].indent), len(statements))


def arguments(words: tuple[str, ...], opening: int) -> list[tuple[str, ...]]:
    """The comma-separated parts inside the bracket that opens at this position."""
    parts: list[tuple[str, ...]] = [()]
    depth = 0
    for word in words[opening + 1 :]:
        depth += (word in ("(", "[", "{")) - (word in (")", "]", "}"))
        if depth < 0:
            break
        parts[-1:] = [parts[-1], ()] if word == "," and not depth else [(*parts[-1], word)]
    return [part for part in parts if part]


@lru_cache(maxsize=4096)
def literal(word: str) -> str | int | None:
    """The value of a string or whole-number token."""
    if not (word[0].isdigit() or word[-1] in "'\""):
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            value = ast.literal_eval(word)
    except (ValueError, SyntaxError):
        return None
    return value if isinstance(value, int | str) else None


def _without_messages(tokens: list[tokenize.TokenInfo]) -> tuple[str, ...]:
    """Return a statement's tokens, less the arguments of what prints or prompts."""
    words = [token.string for token in tokens]
    kept, depth = [], 0
    for at, word in enumerate(words):
        # A question asked inside a `print` is still a question.
        if word == "(" and (depth or (at and words[at - 1] in _PRINTERS and READERS.isdisjoint(words[at:]))):
            depth += 1
        elif depth:
            depth -= word == ")"
        else:
            kept.append(word)
    return tuple(kept)
