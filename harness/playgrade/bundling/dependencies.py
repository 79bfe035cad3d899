"""Finds which definitions in a spec's Python use which others."""

import ast
import tokenize
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

from playgrade.bundling.definitions import Definition, Function, split_definitions
from playgrade.errors import UsageError

_NAMES_AT_RUN_TIME = frozenset({"globals", "eval", "exec"})
_IMPORTS_AT_RUN_TIME = frozenset({"import_module", "__import__"})
_DECLARATIONS = Function | ast.ClassDef | ast.Import | ast.ImportFrom


class SpecCode:
    """The definitions in a spec's Python files, and which of them use which.

    A file is read when something first refers to it. A package goes by its `__init__.py`, which need not exist.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, list[Definition]] = {}
        self._names: dict[str, dict[str, list[Definition]]] = {}

    def definitions(self, file: str) -> list[Definition]:
        if file not in self._files:
            self._files[file] = self._read_definitions(file) if self.exists(file) else []
        return self._files[file]

    def exists(self, file: str) -> bool:
        return (self._folder / file).is_file()

    def named(self, file: str, name: str) -> list[Definition]:
        """What gives a name its value: its definitions, and statements that add to it."""
        if file not in self._names:
            self._names[file] = {}
            for definition in self.definitions(file):
                for each in definition.binds | self._changed_by(definition):
                    self._names[file].setdefault(each, []).append(definition)
        return list(self._names[file].get(name, ()))

    def uses(self, definition: Definition) -> Iterator[Definition]:
        """Yield what the definition certainly needs, apart from the members of classes."""
        for name in definition.reads:
            yield from self.look_up(definition.file, name)
            if definition.owner:
                yield from (member for member in definition.owner.members if name in member.binds)
        yield from (member for member in definition.members if member.binds & definition.reads or _is_special(member))
        for node in definition.nodes:
            if isinstance(node, ast.ImportFrom) and node.level:
                source = self._source_of(definition.file, node)
                yield from (each for alias in node.names for each in self.look_up(source, alias.name))
            elif isinstance(node, ast.Attribute) and (module := self._module_of(definition, node.value)):
                yield from self.look_up(module, node.attr)

    def might_use(self, definition: Definition) -> Iterator[Definition]:
        """Yield what the definition could reach by a name that is only known when it runs."""
        if definition.reads & _NAMES_AT_RUN_TIME or (
            "modules" in definition.attributes and "__name__" in definition.reads
        ):
            yield from self.definitions(definition.file)
        if (definition.reads | definition.attributes) & _IMPORTS_AT_RUN_TIME:
            for path in sorted(self._folder.rglob("*.py")):
                yield from self.definitions(path.relative_to(self._folder).as_posix())
        dotted = {node.value for node in definition.nodes if isinstance(node, ast.Attribute)}
        for node in definition.nodes:
            if node not in dotted and (module := self._module_of(definition, node)):
                yield from self.definitions(module)

    def side_effects(self, file: str) -> list[Definition]:
        """The statements that run for their effect, on nothing that the file defines."""
        return [
            definition
            for definition in self.definitions(file)
            if (_has_side_effect(definition.node) and not self._changed_by(definition))
            or definition.text.startswith("from __future__ ")
        ]

    def files_of(self, definitions: Iterable[Definition]) -> set[str]:
        """The files that are imported for these definitions, with their packages."""
        files = set()
        for definition in definitions:
            files.add(definition.file)
            for node in definition.relative_imports:
                source = self._source_of(definition.file, node)
                files |= {source, *filter(None, (self._submodule(source, each.name) for each in node.names))}
        packages = {str(parent / "__init__.py") for file in files for parent in PurePosixPath(file).parents}
        return {file for file in files | packages if self.exists(file) and file != "__init__.py"}

    def _read_definitions(self, file: str) -> list[Definition]:
        try:
            with tokenize.open(self._folder / file) as source:
                return split_definitions(file, source.read())
        except (SyntaxError, ValueError) as error:
            raise UsageError(f"{self._folder / file} cannot be read: {error}") from error

    def look_up(self, file: str, name: str, seen: Collection[str] = ()) -> list[Definition]:
        found = self.named(file, name)
        for definition in self.definitions(file):
            match definition.node:
                case ast.ImportFrom(_, [ast.alias("*")], 0):
                    found.append(definition)
                case ast.ImportFrom(_, [ast.alias("*")]) as star if file not in seen:
                    if beyond := self.look_up(self._source_of(file, star), name, {file, *seen}):
                        found += [definition, *beyond]
        return found

    def _changed_by(self, definition: Definition) -> set[str]:
        """Return the names whose values a statement changes.

        `TABLE[key] = value` and `CASES.append(case)` belong to `TABLE` and `CASES`.
        """
        if isinstance(definition.node, _DECLARATIONS):
            return set()
        own = [
            each for each in self.definitions(definition.file) if not isinstance(each.node, ast.Import | ast.ImportFrom)
        ]
        return {name for name in map(_root_name, _targets(definition.node)) if any(name in each.binds for each in own)}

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

    def _module_of(self, definition: Definition, node: ast.AST) -> str | None:
        """The spec's file that an expression stands for, after `from . import name`."""
        if isinstance(node, ast.Attribute):
            package = self._module_of(definition, node.value)
            return package and self._submodule(package, node.attr)
        if not isinstance(node, ast.Name):
            return None
        binders = self.named(definition.file, node.id) if node.id in definition.reads else []
        for statement in (each for holder in (definition, *binders) for each in holder.relative_imports):
            for alias in statement.names:
                if (alias.asname or alias.name) == node.id:
                    return self._submodule(self._source_of(definition.file, statement), alias.name)
        return None


def _is_special(member: Definition) -> bool:
    return any(name.startswith("__") and name.endswith("__") for name in member.binds)


def _has_side_effect(node: ast.stmt) -> bool:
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
