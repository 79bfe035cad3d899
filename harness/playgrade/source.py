"""A student's Python file as text, tokens and syntax tree."""

import ast
import io
import tokenize
import warnings
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from playgrade.verdict import SourceLine


class Frame(NamedTuple):
    """A line of a program, and the function that it is in."""

    file: str
    line: int
    function: str  # "<module>" at the top level


@dataclass(frozen=True)
class Source:
    """One Python file. For a notebook, `text` is its code cells joined into a script."""

    name: str
    text: str  # line ends are "\n"
    cell_starts: tuple[int, ...] = ()  # for a notebook, the line on which each code cell begins
    python: str = "3"  # the version that it runs under: "3" or "2.7"

    @cached_property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")

    @cached_property
    def tree(self) -> ast.Module | None:
        """The syntax tree, or None where the grader's own Python cannot parse the file."""
        with warnings.catch_warnings(), suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            warnings.simplefilter("ignore")
            return ast.parse(self.text)
        return None

    @cached_property
    def tokens(self) -> list[tokenize.TokenInfo]:
        """The tokens up to the first that cannot be read. Python 2 files have tokens too."""
        tokens: list[tokenize.TokenInfo] = []
        # Python 2 allows tabs and spaces to mix; from 3.12 on, the tokenizer does not.
        text = self.text.expandtabs(8) if self.python == "2.7" else self.text
        with warnings.catch_warnings(), suppress(SyntaxError, ValueError, tokenize.TokenError):
            warnings.simplefilter("ignore")
            for token in tokenize.generate_tokens(io.StringIO(text).readline):
                tokens.append(token)
        return tokens

    def place(self, line: int) -> str:
        """Name a line as the student's editor does."""
        cell = bisect_right(self.cell_starts, line)
        return f"cell {cell}, line {line - self.cell_starts[cell - 1] + 1}" if cell else f"line {line}"

    def quote(self, line: int, note: str = "") -> SourceLine:
        """Turn a line into evidence."""
        text = self.lines[line - 1][:200] if 0 < line <= len(self.lines) else ""
        return SourceLine(self.name, line, text, note, self.place(line) if self.cell_starts else "")
