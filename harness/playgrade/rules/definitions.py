"""Functions, classes, methods and variables that a program must define."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from playgrade.analysis.call_graph import CallGraph
from playgrade.analysis.scopes import Function, Scope, parameters
from playgrade.rules.options import (
    Count,
    Name,
    OneOf,
    alternatives,
    flatten,
    like_phrase,
    matches,
    or_phrase,
    refuse_bad_pattern,
)
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.rules.scope_selection import call_graphs, creditable_scopes, finding_at
from playgrade.rules.type_names import refuse_bad_type, same_type


@dataclass(frozen=True)
class Definition:
    kind: str
    name: str
    scope: Scope  # for a variable, its module
    node: ast.AST


class Defines(Rule, frozen=True):
    title: ClassVar[str] = "Defines what the assignment asks for"

    functions: tuple[OneOf, ...] = ()
    classes: tuple[OneOf, ...] = ()
    methods: tuple[OneOf, ...] = ()
    variables: tuple[OneOf, ...] = ()
    regex: bool = False
    parameters: Count | tuple[Name, ...] | None = None
    parameter_types: tuple[Name, ...] | None = None
    returns: Name | None = None
    annotated: bool = False
    reachable: bool = False
    every_file: bool = False

    def __post_init__(self) -> None:
        if not self._wanted():
            raise ValueError("give `functions`, `classes`, `methods` or `variables`")
        signature = self.annotated or (self.parameters, self.parameter_types, self.returns) != (None, None, None)
        if signature and not (self.functions or self.methods):
            raise ValueError("a signature needs `functions` or `methods`")
        for text in (*(self.parameter_types or ()), *([self.returns] if self.returns else [])):
            refuse_bad_type(text)
        for name in flatten(entry for _, entry in self._wanted()):
            if self.regex:
                refuse_bad_pattern(name)
            elif not all(part.isidentifier() for part in name.split(".")):
                raise ValueError(f"{name!r} is not a Python name; for a pattern, add `regex = true`")

    def findings(self, subject: Subject) -> list[Finding]:
        every = call_graphs(subject)
        groups = [[graph] for graph in every] if self.every_file else [every]
        found = (finding for group in groups for finding in self._judge(group))
        return list(dict.fromkeys(found))

    def _wanted(self) -> list[tuple[str, OneOf]]:
        kinds = {"function": self.functions, "class": self.classes, "method": self.methods, "variable": self.variables}
        return [(kind, entry) for kind, entries in kinds.items() for entry in entries]

    def _judge(self, group: list[CallGraph]) -> Iterator[Finding]:
        place = group[0].module.source.name if len(group) == 1 else "Your program"
        defined = [each for graph in group for each in _definitions(graph)]
        reached = {scope for graph in group for scope in creditable_scopes(graph, reachable=self.reachable)}
        for kind, entry in self._wanted():
            of_kind = [each for each in defined if each.kind == kind]
            faults = [self._fault(each, reached) for each in of_kind if self._is_named(each, entry)]
            if not faults:
                yield self._missing_finding(place, kind, entry, of_kind)
            elif None not in faults and faults[0]:
                yield faults[0]

    def _is_named(self, definition: Definition, entry: OneOf) -> bool:
        names = {definition.name, definition.name.rpartition(".")[2]}
        if self.regex:
            return any(matches(pattern, name, whole=True) for pattern in alternatives(entry) for name in names)
        return not names.isdisjoint(alternatives(entry))

    def _missing_finding(self, place: str, kind: str, entry: OneOf, others: list[Definition]) -> Finding:
        name = f"with a name {like_phrase(entry)}" if self.regex else f"named {or_phrase(entry)}"
        message = f"{place} has no {kind} {name}."
        wanted = {_normalised(name) for name in alternatives(entry)}
        for other in others:
            if _normalised(other.name) in wanted:
                return finding_at(other.scope, other.node, f"{message} It has `{other.name}`: check the spelling.")
        return Finding(message)

    def _fault(self, definition: Definition, reached: set[Scope]) -> Finding | None:
        node = definition.node
        fault = next(self._signature_faults(definition.scope, node), "") if isinstance(node, Function) else ""
        if not fault and self.reachable and not _is_used(definition, reached):
            fault = "is defined, but your program never uses it"
        return finding_at(definition.scope, node, f"`{definition.name}` {fault}.") if fault else None

    def _signature_faults(self, scope: Scope, function: Function) -> Iterator[str]:
        given = _own_parameters(scope, function)
        names = tuple(parameter.arg for parameter in given)
        if isinstance(self.parameters, tuple) and names != self.parameters:
            yield f"must take ({', '.join(self.parameters)}), but takes ({', '.join(names)})"
        counts = (self.parameters, None if self.parameter_types is None else len(self.parameter_types))
        for count in counts:
            if isinstance(count, int) and not _accepts(function, len(given), count):
                yield f"must take {count} parameter{'s' * (count != 1)}, but takes {len(given)}"
        for parameter, wanted in zip(given, self.parameter_types or (), strict=False):
            if not same_type(scope, parameter.annotation, wanted):
                yield f"must declare its parameter as `{parameter.arg}: {wanted}`"
        if self.returns and not same_type(scope, function.returns, self.returns):
            yield f"must declare its return type as `-> {self.returns}`"
        if self.annotated:
            yield from (f"must give a type for its parameter `{each.arg}`" for each in given if not each.annotation)
            if function.returns is None and function.name != "__init__":
                yield "must declare its return type, with `->`"


def _definitions(graph: CallGraph) -> Iterator[Definition]:
    for scope in creditable_scopes(graph, reachable=False):
        if scope.parent is None:
            written = {name for inner in scope.walk() for name in inner.globals_written}
            declared = {getattr(node.target, "id", "") for node in scope.live if isinstance(node, ast.AnnAssign)}
            for name in sorted((written | declared) & scope.bindings.keys()):
                yield Definition("variable", name, scope, scope.bindings[name][0])
        elif scope.module.find(scope.name) is not scope:
            continue  # a later definition replaces it
        elif scope.kind == "class":
            yield Definition("class", scope.name, scope, scope.node)
            yield from _methods(graph, scope)
        elif scope.parent.kind == "module":
            yield Definition("function", scope.name, scope, scope.node)


def _methods(graph: CallGraph, owner: Scope) -> Iterator[Definition]:
    """A class's methods, with those that it inherits from the program's other classes."""
    classes = (scope for scope in creditable_scopes(graph, reachable=False) if scope.kind == "class")
    names = {getattr(child.node, "name", "") for scope in classes for child in scope.children}
    for name in sorted(names):
        if methods := graph.members(owner, name):
            method = max(methods, key=lambda scope: scope.line)
            yield Definition("method", f"{owner.name}.{name}", method, method.node)


def _is_used(definition: Definition, reached: set[Scope]) -> bool:
    if definition.kind == "variable":
        return any(definition.name in scope.globals_read for scope in reached)
    return definition.scope in reached


def _own_parameters(scope: Scope, function: Function) -> list[ast.arg]:
    """The parameters, less a method's `self`."""
    is_method = scope.parent is not None and scope.parent.kind == "class"
    is_static = any("staticmethod" in scope.resolve(decorator) for decorator in function.decorator_list)
    return parameters(function)[1 if is_method and not is_static else 0 :]


def _accepts(function: Function, total: int, count: int) -> bool:
    """Whether a function can be called with this many arguments.

    Extra parameters do no harm if a caller can leave them out.
    """
    given = function.args
    optional = len(given.defaults) + sum(map(bool, (*given.kw_defaults, given.vararg, given.kwarg)))
    return total - optional <= count <= total


def _normalised(name: str) -> str:
    return name.replace("_", "").casefold()
