"""Which pieces of a spec's Python use which others."""

import ast
import tokenize
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

from playgrade.bundling.definitions import Function, Piece, cut
from playgrade.errors import UsageError

_NAMES_AT_RUN_TIME = frozenset({"globals", "eval", "exec"})
_IMPORTS_AT_RUN_TIME = frozenset({"import_module", "__import__"})
_DECLARATIONS = Function | ast.ClassDef | ast.Import | ast.ImportFrom


class Code:
    """A file is read when something first refers to it. A package goes by its `__init__.py`, which need not exist."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, list[Piece]] = {}
        self._names: dict[str, dict[str, list[Piece]]] = {}

    def pieces(self, file: str) -> list[Piece]:
        if file not in self._files:
            self._files[file] = self._cut(file) if self.exists(file) else []
        return self._files[file]

    def exists(self, file: str) -> bool:
        return (self._folder / file).is_file()

    def named(self, file: str, name: str) -> list[Piece]:
        """What gives a name its value: its definitions, and statements that add to it."""
        if file not in self._names:
            self._names[file] = {}
            for piece in self.pieces(file):
                for each in piece.binds | self._changed_by(piece):
                    self._names[file].setdefault(each, []).append(piece)
        return list(self._names[file].get(name, ()))

    def uses(self, piece: Piece) -> Iterator[Piece]:
        """What it certainly needs, apart from the members of classes."""
        for name in piece.reads:
            yield from self.look_up(piece.file, name)
            if piece.owner:
                yield from (member for member in piece.owner.members if name in member.binds)
        yield from (member for member in piece.members if member.binds & piece.reads or _is_special(member))
        for node in piece.nodes:
            if isinstance(node, ast.ImportFrom) and node.level:
                source = self._source_of(piece.file, node)
                yield from (each for alias in node.names for each in self.look_up(source, alias.name))
            elif isinstance(node, ast.Attribute) and (module := self._module_meant(piece, node.value)):
                yield from self.look_up(module, node.attr)

    def might_use(self, piece: Piece) -> Iterator[Piece]:
        """What it could reach by a name that is only known when it runs."""
        if piece.reads & _NAMES_AT_RUN_TIME or ("modules" in piece.attributes and "__name__" in piece.reads):
            yield from self.pieces(piece.file)
        if (piece.reads | piece.attributes) & _IMPORTS_AT_RUN_TIME:
            for path in sorted(self._folder.rglob("*.py")):
                yield from self.pieces(path.relative_to(self._folder).as_posix())
        dotted = {node.value for node in piece.nodes if isinstance(node, ast.Attribute)}
        for node in piece.nodes:
            if node not in dotted and (module := self._module_meant(piece, node)):
                yield from self.pieces(module)

    def side_effects(self, file: str) -> list[Piece]:
        """The statements that run for their effect, on nothing that the file defines."""
        return [
            piece
            for piece in self.pieces(file)
            if (_acts(piece.node) and not self._changed_by(piece)) or piece.text.startswith("from __future__ ")
        ]

    def files_of(self, pieces: Iterable[Piece]) -> set[str]:
        """The files that are imported for these pieces, with their packages."""
        files = set()
        for piece in pieces:
            files.add(piece.file)
            for node in piece.relative_imports:
                source = self._source_of(piece.file, node)
                files |= {source, *filter(None, (self._submodule(source, each.name) for each in node.names))}
        packages = {str(parent / "__init__.py") for file in files for parent in PurePosixPath(file).parents}
        return {file for file in files | packages if self.exists(file) and file != "__init__.py"}

    def _cut(self, file: str) -> list[Piece]:
        try:
            with tokenize.open(self._folder / file) as source:
                return cut(file, source.read())
        except (SyntaxError, ValueError) as error:
            raise UsageError(f"{self._folder / file} cannot be read: {error}") from error

    def look_up(self, file: str, name: str, seen: Collection[str] = ()) -> list[Piece]:
        found = self.named(file, name)
        for piece in self.pieces(file):
            match piece.node:
                case ast.ImportFrom(_, [ast.alias("*")], 0):
                    found.append(piece)
                case ast.ImportFrom(_, [ast.alias("*")]) as star if file not in seen:
                    if beyond := self.look_up(self._source_of(file, star), name, {file, *seen}):
                        found += [piece, *beyond]
        return found

    def _changed_by(self, piece: Piece) -> set[str]:
        """`TABLE[key] = value` and `CASES.append(case)` belong to `TABLE` and `CASES`."""
        if isinstance(piece.node, _DECLARATIONS):
            return set()
        own = [each for each in self.pieces(piece.file) if not isinstance(each.node, ast.Import | ast.ImportFrom)]
        return {name for name in map(_root_name, _targets(piece.node)) if any(name in each.binds for each in own)}

    def _source_of(self, file: str, node: ast.ImportFrom) -> str:
        parts = PurePosixPath(file).parts[: -node.level] + tuple(node.module.split(".") if node.module else ())
        plain = "/".join(parts) + ".py"
        return plain if node.module and self.exists(plain) else "/".join((*parts, "__init__.py"))

    def _submodule(self, package: str, name: str) -> str | None:
        if not package.endswith("__init__.py"):
            return None
        stem = package.removesuffix("__init__.py") + name
        if self.exists(f"{stem}.py"):
            return f"{stem}.py"
        return f"{stem}/__init__.py" if (self._folder / stem).is_dir() else None

    def _module_meant(self, piece: Piece, node: ast.AST) -> str | None:
        """The spec's file that an expression stands for, after `from . import name`."""
        if isinstance(node, ast.Attribute):
            package = self._module_meant(piece, node.value)
            return package and self._submodule(package, node.attr)
        if not isinstance(node, ast.Name):
            return None
        binders = self.named(piece.file, node.id) if node.id in piece.reads else []
        for statement in (each for holder in (piece, *binders) for each in holder.relative_imports):
            for alias in statement.names:
                if (alias.asname or alias.name) == node.id:
                    return self._submodule(self._source_of(piece.file, statement), alias.name)
        return None


def _is_special(member: Piece) -> bool:
    return any(name.startswith("__") and name.endswith("__") for name in member.binds)


def _acts(node: ast.stmt) -> bool:
    return not isinstance(node, _DECLARATIONS) and any(True for _ in _targets(node))


def _targets(node: ast.AST) -> Iterator[ast.expr]:
    """What a statement changes or calls for effect, outside any function in it."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(receiver))):
            yield receiver
        case ast.Expr(value):
            yield value
        case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
            yield node
        case _ if not isinstance(node, _DECLARATIONS):
            for child in ast.iter_child_nodes(node):
                yield from _targets(child)


def _root_name(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
