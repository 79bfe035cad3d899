"""Selects the scopes in which the rules look for what a program must, or must not, contain."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from playgrade.analysis.call_graph import CallGraph, closure
from playgrade.analysis.scopes import Scope
from playgrade.rules.rule import Finding, Subject

Place = tuple[CallGraph, Scope]


def call_graphs(subject: Subject) -> list[CallGraph]:
    """One graph for each named file, which may import any of the others."""
    return [CallGraph(source, [*subject.helpers, *subject.sources]) for source in subject.sources]


def creditable_scopes(graph: CallGraph, *, reachable: bool) -> list[Scope]:
    """The scopes that can earn credit: those of the file, and of the helpers that it imports."""
    reached = graph.reachable()
    if main := graph.module.find("main"):
        reached |= graph.reachable(main)  # a missing call of `main` is another rule's business
    if reachable:
        return in_order(reached)
    modules = {scope.module for scope in reached}
    return in_order(scope for module in modules for scope in module.walk() if scope.is_live)


def places_to_credit(subject: Subject, within: str | None, *, directly: bool, reachable: bool) -> Iterator[Place]:
    """Yield the scopes in which a required thing counts."""
    for graph in call_graphs(subject):
        scopes = creditable_scopes(graph, reachable=reachable)
        if within:
            roots = scopes_named(scopes, within)
            scopes = in_order(roots if directly else closure(roots, graph.refers_to))
        yield from ((graph, scope) for scope in scopes)


def places_to_blame(subject: Subject, within: str | None, *, directly: bool) -> Iterator[Place]:
    """Yield the scopes in which a forbidden thing counts.

    A helper is blamed only through `within`, since it may be the instructor's own.
    """
    for graph in call_graphs(subject):
        scopes = list(graph.module.walk())
        if within:
            roots = scopes_named(scopes, within)
            scopes = in_order(roots if directly else closure(roots, graph.calls))
        yield from ((graph, scope) for scope in scopes)


def scopes_named(scopes: Iterable[Scope], name: str) -> list[Scope]:
    """The functions with this full name, or a class of that name with its methods."""
    found = [scope for scope in scopes if scope.name == name and scope.module.find(name) is scope]
    return [*found, *(method for scope in found if scope.kind == "class" for method in scope.children)]


def in_order(scopes: Iterable[Scope]) -> list[Scope]:
    return sorted(scopes, key=lambda scope: (scope.source.name, scope.line, scope.name))


def finding_at(scope: Scope, node: ast.AST, message: str) -> Finding:
    return Finding(message, scope.source.quote(getattr(node, "lineno", scope.line)))


def by_line(findings: Iterable[Finding]) -> list[Finding]:
    """Each finding once, in the order of the files and their lines."""
    unique = dict.fromkeys(findings)
    return sorted(unique, key=lambda finding: (finding.line.file, finding.line.line) if finding.line else ("", 0))


def subject_phrase(within: str | None) -> str:
    """Return the words that begin a finding's sentence."""
    return f"`{within}`" if within else "Your program"


def own_modules(subject: Subject) -> set[str]:
    """The names under which the hand-in's files and folders can be imported."""
    paths = (PurePosixPath(source.name) for source in (*subject.sources, *subject.helpers))
    return {part for path in paths for part in (*path.parts[:-1], path.stem)}
