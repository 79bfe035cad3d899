"""A change to one file of the reference, made as text edits so that comments and layout stay."""

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from playgrade.source import Source

USUAL_WIDTH = 79


class Edit(NamedTuple):
    """Replaces the characters from `start` to `end` with `text`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Change:
    """A changed copy of one file: a planted bug, or a harmless change."""

    place: str  # "file.py", or "file.py:function"
    summary: str  # such as "age > 17 -> age >= 17"
    kind: str  # such as "off by one"
    source: Source  # the file after the change, with as many lines as before
    lines: range = range(0)  # the statement that must run for a bug to show
    is_harmless: bool = False

    @property
    def name(self) -> str:
        """The name by which an acceptance refers to it. It holds no line number, so edits elsewhere leave it valid."""
        return f"{self.place}: {self.summary}"


class EditableSource:
    """A file that parses, with the positions of its nodes."""

    def __init__(self, source: Source) -> None:
        if source.tree is None:
            raise ValueError(f"{source.name} has no syntax tree")
        self.source = source
        self.tree = source.tree
        self._starts = [0, *accumulate(len(line) + 1 for line in source.lines)]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def ancestors(self, node: ast.AST) -> list[ast.AST]:
        """Return the nodes around this one, innermost first."""
        found = []
        while node in self.parents:
            found.append(node := self.parents[node])
        return found

    def span(self, node: ast.AST) -> tuple[int, int]:
        """Return where a node starts and ends, as offsets in the text."""
        line, column, last, end = (
            getattr(node, key) for key in ("lineno", "col_offset", "end_lineno", "end_col_offset")
        )
        return self._offset(line, column), self._offset(last, end)

    def of(self, node: ast.AST) -> str:
        """Return a node's text."""
        return self.source.text[slice(*self.span(node))]

    def has_true_position(self, node: ast.AST) -> bool:
        """Whether a node's position is right. Before Python 3.12, that of a node inside an f-string may not be."""
        if not any(isinstance(each, ast.JoinedStr) for each in self.ancestors(node)):
            return True
        tree = Source("", f"({self.of(node)})").tree
        return tree is not None and ast.unparse(tree) == ast.unparse(node)

    def swap(self, node: ast.AST, text: str) -> Edit:
        return Edit(*self.span(node), text)

    def edited(self, edits: Iterable[Edit]) -> Source:
        source = self.source
        return Source(source.name, apply(source.text, edits), source.cell_starts, source.python)

    def keeps_layout(self, edits: Iterable[Edit]) -> bool:
        """Whether the edits add or lose no line, and lengthen none to where a rule on length might mind."""
        before, after = self.source.lines, self.edited(edits).lines
        return len(before) == len(after) and max(map(len, after)) <= max(USUAL_WIDTH, *map(len, before))

    def _offset(self, line: int, column: int) -> int:
        """Convert a line and a column, which Python counts in bytes, to an offset in the text."""
        text = self.source.lines[line - 1] if line <= len(self.source.lines) else ""
        return self._starts[min(line, len(self._starts)) - 1] + len(text.encode()[:column].decode(errors="ignore"))


def apply(text: str, edits: Iterable[Edit]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def with_imports(sources: Mapping[str, Source], names: Iterable[str]) -> list[Source]:
    """These files and those that they import, by name. A reference's folder may also hold the instructor's tools."""
    found: set[str] = set()
    pending = list(names)
    while pending:
        if (name := pending.pop()) in sources and name not in found:
            found.add(name)
            imported = _imported_words(sources[name])
            pending += [other for other in sources if other.removesuffix(".py").rpartition("/")[2] in imported]
    return [sources[name] for name in sorted(found)]


def _imported_words(source: Source) -> set[str]:
    nodes = ast.walk(source.tree) if source.tree else ()
    statements = (ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    return {word for statement in statements for word in re.findall(r"\w+", statement)}


def is_string(node: ast.AST) -> bool:
    return isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str))


def called_name(node: ast.AST) -> str:
    """The last part of the name that a call calls."""
    function = node.func if isinstance(node, ast.Call) else None
    return function.id if isinstance(function, ast.Name) else getattr(function, "attr", "")
