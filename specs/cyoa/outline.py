"""What the source says: its functions, which of them call which, and where they print, ask and assign."""

import ast
from collections.abc import Iterable
from functools import cached_property

from playgrade.play import CallGraph, Decided, Program, Scope, SourceLine, failed, once_per_program, review

READERS = {"input", "sys.stdin.readline", "getpass.getpass"}
WRITERS = {"print", "input", "sys.stdout.write"}


class Outline(CallGraph):
    def __init__(self, program: Program) -> None:
        super().__init__(program.source, program.sources.values())
        self.source = program.source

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
    def custom(self) -> list[Scope]:
        """The student's own functions that are called, besides `main` and `greet`."""
        return [scope for scope in self.in_use if scope.kind == "function" and scope.name not in ("main", "greet")]

    def with_helpers(self, scope: Scope) -> list[Scope]:
        """A function and all that it calls, short of starting the game again."""
        return self.called_from(scope, short_of=("main", "greet"))

    def asks(self, scope: Scope) -> bool:
        return any(each.calls_to(READERS) for each in self.with_helpers(scope))

    def quote(self, node: ast.AST, note: str = "") -> SourceLine:
        return self.source.quote(getattr(node, "lineno", 1), note)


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
