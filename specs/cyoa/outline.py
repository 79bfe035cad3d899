"""What the source says: its functions, which of them call which, and where they print, ask and assign."""

import ast
from collections.abc import Iterable
from functools import cached_property

from playgrade.play import CallGraph, Decided, Program, Scope, SourceLine, failed, once_per_program, review

READERS = {"input", "sys.stdin.readline", "getpass.getpass"}
WRITERS = {"print", "input", "sys.stdout.write"}


class Outline:
    def __init__(self, program: Program) -> None:
        self.source = program.source
        self.graph = CallGraph(program.source, program.sources.values())
        self.module = self.graph.module
        self._called: dict[Scope, list[Scope]] = {}

    @property
    def main(self) -> Scope:
        return self.function("main")

    def function(self, name: str) -> Scope:
        """A function that the handout names. Without it, the check fails here."""
        scope = self.module.find(name)
        if scope is None or scope.kind != "function":
            raise Decided(failed(f"{self.source.name} has no function named `{name}`."))
        return scope

    @cached_property
    def in_use(self) -> list[Scope]:
        """The top level, `main`, and all that they call. A missing call of `main` is charged once, elsewhere."""
        roots = [self.module, *filter(None, [self.module.find("main")])]
        return self._closure(roots, set())

    @cached_property
    def custom(self) -> list[Scope]:
        """The student's own functions that are called, besides `main` and `greet`."""
        return [scope for scope in self.in_use if scope.kind == "function" and scope.name not in ("main", "greet")]

    def called_by(self, scope: Scope) -> list[Scope]:
        """The functions that a scope calls. One that is only mentioned, as in `if guess == flip:`, does not count."""
        if scope not in self._called:
            found = {callee for call in scope.live_nodes(ast.Call) for callee in self.callees(scope, call)}
            self._called[scope] = sorted(found, key=lambda each: (each.source.name, each.line))
        return self._called[scope]

    def callees(self, scope: Scope, call: ast.Call) -> set[Scope]:
        handed_over = [each for each in (*call.args, *(k.value for k in call.keywords)) if isinstance(each, ast.Name)]
        found = set(self.graph.callees(scope, call))
        if found:
            found |= {each for name in handed_over if (each := self.module.find(name.id))}
        return found | {start for each in found for start in self.graph.members(each, "__init__")}

    def with_helpers(self, scope: Scope) -> list[Scope]:
        """A function and all that it calls, short of starting the game again."""
        return self._closure([scope], {"main", "greet"})

    def asks(self, scope: Scope) -> bool:
        return any(each.calls_to(READERS) for each in self.with_helpers(scope))

    def quote(self, node: ast.AST, note: str = "") -> SourceLine:
        return self.source.quote(getattr(node, "lineno", 1), note)

    def _closure(self, roots: list[Scope], stops: set[str]) -> list[Scope]:
        found = list(roots)
        for scope in found:
            found += [each for each in self.called_by(scope) if each not in found and each.name not in stops]
        return found


@once_per_program
def outline_of(program: Program) -> Outline:
    if program.source.tree is None:
        raise Decided(review(f"{program.source.name} could not be read as a syntax tree."))
    return Outline(program)


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def lines_of(node: ast.AST) -> range:
    first = getattr(node, "lineno", 1)
    return range(first, getattr(node, "end_lineno", first) + 1)


def listed(scopes: Iterable[Scope]) -> str:
    return ", ".join(sorted({f"`{scope.name}`" for scope in scopes}))
