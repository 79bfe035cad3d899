"""How a program starts, what it keeps at the top level, and whether its functions are used."""

import ast
from collections.abc import Iterator
from typing import ClassVar

from playgrade.analysis.flow import is_main_guard
from playgrade.analysis.scopes import Scope, module_scope
from playgrade.rules.options import Name
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.rules.scope_selection import by_line, call_graphs, creditable_scopes, finding_at, scopes_named
from playgrade.rules.type_names import refuse_bad_type, same_type

GUARD = '`if __name__ == "__main__":`'


class MainGuard(Rule, frozen=True):
    title: ClassVar[str] = "Starts under the __name__ guard"
    hint: ClassVar[str] = f"End the file with {GUARD}, and start your program in the indented block below it."

    function: str = "main"  # empty for any code at all
    last: bool = False

    def findings(self, subject: Subject) -> list[Finding]:
        faults = (next(self._faults(module_scope(source)), None) for source in subject.sources)
        return [fault for fault in faults if fault]

    def _faults(self, module: Scope) -> Iterator[Finding]:
        guards = [node for node in module.live if isinstance(node, ast.If) and is_main_guard(node)]
        guarded = {node for guard in guards for statement in guard.body for node in ast.walk(statement)}
        calls = [node for node in module.live if isinstance(node, ast.Call)]
        starts = [call for call in calls if isinstance(call.func, ast.Name) and call.func.id == self.function]
        for call in starts:
            if call not in guarded:
                yield finding_at(module, call, f"`{self.function}` is called outside {GUARD}.")
        if not guards:
            yield Finding(f"{module.source.name} has no {GUARD} at its top level.")
            return
        if self.function and self.function not in module.bindings:
            yield Finding(f"{module.source.name} has no function named `{self.function}`.")
        if not any(call in guarded for call in (starts if self.function else calls)):
            called = f"`{self.function}()`" if self.function else "anything"
            yield finding_at(module, guards[-1], f"The block under {GUARD} does not call {called}.")
        for statement in module.node.body if self.last else []:
            is_remark = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
            if statement.lineno > guards[-1].lineno and not is_remark:
                yield finding_at(module, statement, f"This comes after {GUARD}, which must end the file.")


class NoInputAtImport(Rule, frozen=True):
    title: ClassVar[str] = "Asks for nothing when imported"
    hint: ClassVar[str] = f"Ask inside a function, and call that function under {GUARD}."
    needs_tree: ClassVar[bool] = False
    reads_python2: ClassVar[bool] = True

    def findings(self, subject: Subject) -> list[Finding]:
        return [
            Finding(f"Merely importing {source.name} asks for input.", line)
            for source in subject.sources
            if (line := subject.asks_at_import(source))
        ]


class TypedGlobals(Rule, frozen=True):
    title: ClassVar[str] = "Global variables have declared types"
    hint: ClassVar[str] = "Outside every function, write the type after the name, as in `count: int = 0`."

    names: tuple[Name, ...] = ()
    types: dict[str, Name] = {}  # noqa: RUF012
    constants: bool = False

    def __post_init__(self) -> None:
        for text in self.types.values():
            refuse_bad_type(text)

    def findings(self, subject: Subject) -> list[Finding]:
        modules = [module_scope(source) for source in subject.sources]
        if wanted := dict.fromkeys((*self.names, *self.types)):
            faults = [self._fault_in_any(modules, name) for name in wanted]
        else:
            faults = [self._fault(module, name) for module in modules for name in self._variables(module)]
        return by_line(fault for fault in faults if fault)

    def _fault_in_any(self, modules: list[Scope], name: str) -> Finding | None:
        faults = [self._fault(module, name) for module in modules if name in module.bindings]
        if not faults:
            return Finding(f"There is no global variable named `{name}`.")
        return None if None in faults else faults[0]

    def _fault(self, module: Scope, name: str) -> Finding | None:
        declarations = [
            node for node in module.live if isinstance(node, ast.AnnAssign) and getattr(node.target, "id", "") == name
        ]
        if not declarations:
            return finding_at(module, module.bindings[name][0], f"The global variable `{name}` has no declared type.")
        wanted = self.types.get(name)
        if wanted and not any(same_type(module, node.annotation, wanted) for node in declarations):
            return finding_at(module, declarations[0], f"The global variable `{name}` must have the type `{wanted}`.")
        return None

    def _variables(self, module: Scope) -> list[str]:
        """The assigned globals, less type aliases and the variables of the block that starts the program."""
        guarded = {node for guard in module.live if is_main_guard(guard) for node in ast.walk(guard)}
        names = {
            part.id
            for scope in module.walk()
            for node in scope.live
            if isinstance(node, ast.Assign) and node not in guarded and not scope.resolve(_subscripted(node.value))
            for target in node.targets
            for part in getattr(target, "elts", [target])
            if isinstance(part, ast.Name) and scope.owner(part) is module
        }
        return sorted(name for name in names if not name.startswith("__") and (self.constants or not name.isupper()))


def _subscripted(value: ast.expr) -> ast.expr:
    """Return what a type alias subscripts: `list` for `list[int]`.

    Any other value gives a constant, which names nothing.
    """
    is_alias = isinstance(value, ast.Subscript) and isinstance(value.value, ast.Name)
    return value.value if isinstance(value, ast.Subscript) and is_alias else ast.Constant(None)


class Reachable(Rule, frozen=True):
    title: ClassVar[str] = "Every function is used"
    hint: ClassVar[str] = "A function runs only when something calls it. Call it, or remove it if you do not need it."

    functions: tuple[Name, ...] = ()
    root: Name | None = None

    def findings(self, subject: Subject) -> list[Finding]:
        defined: dict[Scope, None] = {}
        reached: set[Scope] = set()
        for graph in call_graphs(subject):
            defined |= dict.fromkeys(
                creditable_scopes(graph, reachable=False) if self.functions else graph.module.walk()
            )
            if root := graph.module.find(self.root or ""):
                reached |= graph.reachable(root)
        if not reached:
            return [Finding(f"There is no function named `{self.root}`.")]
        if not self.functions:
            return [self._unused(scope) for scope in defined if _is_outermost_unused(scope, reached)]
        found = []
        for name in self.functions:
            if not (scopes := scopes_named(defined, name)):
                found.append(Finding(f"There is no function named `{name}`."))
            elif reached.isdisjoint(scopes):
                found.append(self._unused(scopes[0]))
        return found

    def _unused(self, scope: Scope) -> Finding:
        fault = f"is never reached from `{self.root}`" if self.root else "is defined, but your program never uses it"
        return finding_at(scope, scope.node, f"`{scope.name}` {fault}.")


def _is_outermost_unused(scope: Scope, reached: set[Scope]) -> bool:
    """Whether a scope is unused, and not inside one that is.

    An unused class is one finding, not one for each method.
    """
    if scope.parent is None or not reached.isdisjoint(scope.walk()):
        return False
    return scope.parent.kind == "module" or not reached.isdisjoint(scope.parent.walk())
