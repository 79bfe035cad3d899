"""Splits a spec's Python file into definitions that can be kept or left out one by one."""

import ast
import io
import symtable
import tokenize
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(eq=False)
class Definition:
    """A top-level statement, one name of an import, or a method or constant of a class."""

    file: str
    node: ast.stmt  # a class's is without its `members`
    text: str
    members: list["Definition"] = field(default_factory=list)
    owner: "Definition | None" = None

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.node))

    @cached_property
    def _table(self) -> symtable.SymbolTable:
        return symtable.symtable(ast.unparse(self.node), self.file, "exec")

    @cached_property
    def binds(self) -> set[str]:
        return {each.get_name() for each in self._table.get_symbols() if each.is_assigned() or each.is_imported()}

    @cached_property
    def reads(self) -> set[str]:
        """The names that it takes from its file. A local variable of the same name is not among them."""
        return set(_outer_names(self._table))

    @cached_property
    def relative_imports(self) -> list[ast.ImportFrom]:
        return [node for node in self.nodes if isinstance(node, ast.ImportFrom) and node.level]

    @cached_property
    def strings(self) -> set[str]:
        return {node.value for node in self.nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}

    @cached_property
    def attributes(self) -> set[str]:
        """The members that it may use, of whatever class."""
        dotted = {node.attr for node in self.nodes if isinstance(node, ast.Attribute)}
        matched = {name for node in self.nodes if isinstance(node, ast.MatchClass) for name in node.kwd_attrs}
        return dotted | matched | self.strings

    def __str__(self) -> str:
        what = f"`{min(self.binds)}`" if self.binds else "the statement"
        return f"{what} ({self.file}, line {self.node.lineno})"


def split_definitions(file: str, source: str) -> list[Definition]:
    """Split a file's source into definitions.

    Comments and the file's docstring are in none of them, since nothing says which code they are about.
    """
    tree, lines = ast.parse(source), _lines_without_comments(source)
    definitions = []
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            definitions += [Definition(file, single, ast.unparse(single)) for single in _single_imports(node)]
        elif isinstance(node, ast.ClassDef):
            definitions.append(_split_class(file, node, lines))
        elif not _has_no_effect(node):
            definitions.append(Definition(file, node, _text(node, lines)))
    return definitions


def join_definitions(definitions: Sequence[Definition], kept: Collection[Definition]) -> str:
    """The kept definitions' own text, with no gap that shows where another was."""
    texts = []
    for definition in definitions:
        if definition in kept:
            lines = definition.text.split("\n")
            for member in reversed(definition.members):
                if member not in kept:
                    start, end = (line - _first_line(definition.node) for line in _span(member.node))
                    del lines[start : end + 1]
                    while start < len(lines) and not lines[start]:
                        del lines[start]
            if definition.members and not any(member in kept for member in definition.members):
                lines.append(definition.members[0].text[: definition.members[0].node.col_offset] + "pass")
            texts.append("\n".join(lines).rstrip() + "\n")
    return "\n".join(texts)


def _split_class(file: str, node: ast.ClassDef, lines: Sequence[str]) -> Definition:
    definition = Definition(file, node, _text(node, lines))
    starts = [node.lineno, *(line for each in node.body for line in set(_span(each)))]
    apart = [each for each in node.body if _is_member(each, node) and all(starts.count(n) == 1 for n in _span(each))]
    for each in apart:
        first, last = _span(each)
        definition.members.append(Definition(file, each, "\n".join(lines[first - 1 : last]), owner=definition))
    node.body = [each for each in node.body if each not in apart] or [ast.Pass()]
    return definition


def _is_member(node: ast.stmt, owner: ast.ClassDef) -> bool:
    """Whether this statement of a class can be left out alone.

    An enumeration's values and a record's fields are parts of the type, whoever uses them.
    """
    if isinstance(node, ast.AnnAssign):
        return "ClassVar" in ast.unparse(node.annotation) or not (owner.bases or owner.decorator_list)
    if isinstance(node, ast.Assign):
        return not any(ast.unparse(base).endswith(("Enum", "Flag")) for base in owner.bases)
    return isinstance(node, Function)


def _single_imports(node: ast.Import | ast.ImportFrom) -> Iterator[ast.stmt]:
    for alias in node.names:
        single = (
            ast.Import([alias]) if isinstance(node, ast.Import) else ast.ImportFrom(node.module, [alias], node.level)
        )
        yield ast.copy_location(single, node)


def _has_no_effect(node: ast.stmt) -> bool:
    """Whether the statement does nothing on import. Such a one is left out, since it may well name a hidden player."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Assign([ast.Name("__all__")]):
            return True
        case ast.If(test, _, []):
            return ast.unparse(test) == "__name__ == '__main__'"
    return False


def _first_line(node: ast.stmt) -> int:
    return min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])


def _span(node: ast.stmt) -> tuple[int, int]:
    return _first_line(node), node.end_lineno or node.lineno


def _text(node: ast.stmt, lines: Sequence[str]) -> str:
    """Return a statement's source as it was written. `ast.unparse` may give syntax that an older Python cannot read."""
    first, last = _span(node)
    own = [line.encode() for line in lines[first - 1 : last]]
    own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]
    return b"\n".join(own).decode()


def _lines_without_comments(source: str) -> list[str]:
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip()
    return lines


def _outer_names(table: symtable.SymbolTable) -> Iterator[str]:
    is_function = isinstance(table, symtable.Function)
    for symbol in table.get_symbols():
        is_outer = not (is_function and (symbol.is_local() or symbol.is_free()))
        if is_outer and (symbol.is_referenced() or symbol.is_declared_global()):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _outer_names(child)
