"""Calls, imports and constructs that a program must use or must avoid."""

import ast
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import ClassVar

from playgrade.analysis.call_graph import CallGraph
from playgrade.analysis.scopes import BUILTINS, Scope
from playgrade.rules.constructs import CONSTRUCTS, constructs_in
from playgrade.rules.options import Name, OneOf, alternatives, flatten, or_phrase, refuse_unknown
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.rules.scope_selection import (
    by_line,
    finding_at,
    own_modules,
    places_to_blame,
    places_to_credit,
    subject_phrase,
)


class Usage(Rule, frozen=True):
    """The base of the rules for calls and constructs. A subclass says what a scope uses."""

    required: tuple[OneOf, ...] = ()
    forbidden: tuple[Name, ...] = ()
    within: Name | None = None
    directly: bool = False
    reachable: bool = False

    def __post_init__(self) -> None:
        if not self.required and not self.forbidden:
            raise ValueError("give `required` or `forbidden`")
        if self.directly and not self.within:
            raise ValueError("`directly` needs `within`")

    def findings(self, subject: Subject) -> list[Finding]:
        return [*self._missing(subject), *by_line(self._banned(subject))]

    def _missing(self, subject: Subject) -> list[Finding]:
        if not self.required:
            return []
        places = list(places_to_credit(subject, self.within, directly=self.directly, reachable=self.reachable))
        if not places:
            used = " that your program uses" if self.reachable else ""
            return [Finding(f"There is no function named `{self.within}`{used}.")]
        names = {name for graph, scope in places for name, _ in self._uses(graph, scope, to_blame=False)}
        where = " itself" if self.directly else " in code that can run" if self.reachable else ""
        return [
            Finding(f"{subject_phrase(self.within)} must {self._phrase(entry)}{where}, and does not.")
            for entry in self.required
            if not any(fnmatchcase(name, wanted) for wanted in alternatives(entry) for name in names)
        ]

    def _banned(self, subject: Subject) -> Iterator[Finding]:
        if not self.forbidden:
            return
        for graph, scope in places_to_blame(subject, self.within, directly=self.directly):
            for name, node in self._uses(graph, scope, to_blame=True):
                if any(fnmatchcase(name, banned) for banned in self.forbidden):
                    yield finding_at(scope, node, f"{subject_phrase(self.within)} may not {self._phrase(name)}.")

    def _uses(self, graph: CallGraph, scope: Scope, *, to_blame: bool) -> Iterator[tuple[str, ast.AST]]:
        raise NotImplementedError

    def _phrase(self, entry: OneOf) -> str:
        raise NotImplementedError


class Calls(Usage, frozen=True):
    title: ClassVar[str] = "Calls the right functions"

    def _uses(self, graph: CallGraph, scope: Scope, *, to_blame: bool) -> Iterator[tuple[str, ast.AST]]:
        for node in scope.nodes if to_blame else scope.live:
            if isinstance(node, ast.Call):
                yield from ((name, node) for name in sorted(_names_called(graph, scope, node, to_blame)))

    def _phrase(self, entry: OneOf) -> str:
        return f"call {or_phrase(entry)}"


def _names_called(graph: CallGraph, scope: Scope, call: ast.Call, to_blame: bool) -> set[str]:
    own = {graph.sure_callee(scope, call)} if to_blame else set(graph.callees(scope, call))
    names = scope.resolve(call.func)
    if isinstance(call.func, ast.Attribute) and not names and not (to_blame and graph.callees(scope, call)):
        names.add(f".{call.func.attr}")
    for callback in _callbacks(scope, call):
        names |= scope.resolve(callback)
        if not to_blame:
            own |= graph.callees(scope, ast.Call(callback, [], []))
    # A student's own `max` is not the built-in that the rubric means.
    return names | {callee.name for callee in own if callee and callee.name not in BUILTINS}


def _callbacks(scope: Scope, call: ast.Call) -> list[ast.expr]:
    """What `map(f, ...)`, `filter(f, ...)` and `key=f` call on the program's behalf."""
    first = call.args[:1] if scope.resolve(call.func) & {"map", "filter"} else []
    return [*first, *(keyword.value for keyword in call.keywords if keyword.arg == "key")]


class Constructs(Usage, frozen=True):
    title: ClassVar[str] = "Uses the right parts of Python"

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_unknown([*flatten(self.required), *self.forbidden], CONSTRUCTS, "a construct")

    def _uses(self, graph: CallGraph, scope: Scope, *, to_blame: bool) -> Iterator[tuple[str, ast.AST]]:
        return constructs_in(graph, scope, to_blame=to_blame)

    def _phrase(self, entry: OneOf) -> str:
        return "use " + " or ".join(CONSTRUCTS[name] for name in alternatives(entry))


class Imports(Rule, frozen=True):
    title: ClassVar[str] = "Imports the right modules"

    required: tuple[OneOf, ...] = ()
    forbidden: tuple[Name, ...] = ()
    allowed: tuple[Name, ...] | None = None
    reachable: bool = False

    def __post_init__(self) -> None:
        if not self.required and not self.forbidden and self.allowed is None:
            raise ValueError("give `required`, `forbidden` or `allowed`")

    def findings(self, subject: Subject) -> list[Finding]:
        return [*self._missing(subject), *by_line(self._banned(subject))]

    def _missing(self, subject: Subject) -> list[Finding]:
        names: set[str] = set()
        for _, scope in places_to_credit(subject, None, directly=False, reachable=self.reachable):
            for node in scope.live:
                names.update(_names_used(scope, node) if self.reachable else _names_imported(scope, node))
        verb = "import and use" if self.reachable else "import"
        return [
            Finding(f"Your program must {verb} {or_phrase(entry)}, and does not.")
            for entry in self.required
            if not any(_is_under(name, alternatives(entry)) for name in names)
        ]

    def _banned(self, subject: Subject) -> Iterator[Finding]:
        allowed = ("__future__", *own_modules(subject), *flatten(self.required), *(self.allowed or ()))
        for _, scope in places_to_blame(subject, None, directly=False):
            for node in scope.nodes:
                for name in _names_imported(scope, node):
                    if _is_under(name, self.forbidden) or (self.allowed is not None and not _is_under(name, allowed)):
                        yield finding_at(scope, node, f"Your program may not import `{name}`.")


def _names_imported(scope: Scope, node: ast.AST) -> list[str]:
    match node:
        case ast.Import(names):
            return [alias.name for alias in names]
        case ast.ImportFrom(str(module), names, 0):
            return [f"{module}.{alias.name}".removesuffix(".*") for alias in names]
        case ast.Call(function, [ast.Constant(str(module)), *_]):
            return [module] if scope.resolve(function) & {"__import__", "importlib.import_module"} else []
    return []


def _names_used(scope: Scope, node: ast.AST) -> set[str]:
    return scope.resolve(node) if isinstance(node, ast.Name | ast.Attribute) else set()


def _is_under(name: str, modules: tuple[str, ...]) -> bool:
    return any(name == module or name.startswith(f"{module}.") for module in modules)
