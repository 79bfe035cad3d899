"""What the names in a file stand for.

    module = module_scope(source)
    main = module.find("main")
    "total" in main.globals_written
    [node for node in main.live if isinstance(node, ast.Call) and "input" in main.resolve(node.func)]

A lambda or a comprehension belongs to the scope around it, but its own variables stay apart.
"""

import ast
import builtins
import importlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, TypeVar

from playgrade.analysis.flow import dead_statements
from playgrade.source import Source

Function = ast.FunctionDef | ast.AsyncFunctionDef
Node = TypeVar("Node", bound=ast.AST)
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
BUILTINS = frozenset(dir(builtins)) | {"exit", "quit", "help"}
# Far above any real program. Without a bound, a long chain of `b = a` takes quadratic time.
MAX_ALIASES = 32

# Modules that are harmless to load in order to learn what `import *` brings.
_KNOWN_MODULES = frozenset({"math", "os", "random", "string", "sys", "time", "typing"})


@dataclass(eq=False, repr=False)
class Scope:
    """A module, a function or a class. Its nodes leave out the bodies of the scopes inside it."""

    source: Source
    node: ast.Module | Function | ast.ClassDef
    parent: "Scope | None" = None
    is_live: bool = True  # false if the definition itself is dead code
    children: list["Scope"] = field(default_factory=list)
    nodes: list[ast.AST] = field(default_factory=list)  # in the order of the text
    live: list[ast.AST] = field(default_factory=list)  # `nodes`, less those after a `return` or under `if False`
    bindings: dict[str, list[ast.AST]] = field(default_factory=dict)  # its own names, and the nodes that bind them
    _declared: dict[str, ast.Global | ast.Nonlocal] = field(default_factory=dict)
    _inner_names: set[ast.AST] = field(default_factory=set)  # uses of a lambda's or a comprehension's variables
    _meanings: dict[str, list["str | tuple[Scope, ast.expr]"]] = field(default_factory=lambda: defaultdict(list))

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name or self.source.name}>"

    @property
    def kind(self) -> Literal["module", "function", "class"]:
        if isinstance(self.node, ast.Module):
            return "module"
        return "class" if isinstance(self.node, ast.ClassDef) else "function"

    @property
    def name(self) -> str:
        """Such as "main" or "Shape.area". A module's is empty."""
        if self.parent is None or isinstance(self.node, ast.Module):
            return ""
        return f"{self.parent.name}.{self.node.name}".removeprefix(".")

    @property
    def line(self) -> int:
        return getattr(self.node, "lineno", 1)

    @property
    def module(self) -> "Scope":
        return self.parent.module if self.parent else self

    @property
    def globals_read(self) -> set[str]:
        """The module's names that live code here reads, functions and imports included."""
        updated = {node.target for node in self.live if isinstance(node, ast.AugAssign)}
        return {node.id for node in self._global_uses() if isinstance(node.ctx, ast.Load) or node in updated}

    @property
    def globals_written(self) -> set[str]:
        """The module's names that live code here gives a value. A bare annotation gives none."""
        bare = {node.target for node in self.live if isinstance(node, ast.AnnAssign) and node.value is None}
        return {node.id for node in self._global_uses() if isinstance(node.ctx, ast.Store) and node not in bare}

    @property
    def parameters(self) -> list[str]:
        """The names of a function's parameters."""
        return [each.arg for each in parameters(self.node)] if isinstance(self.node, Function) else []

    @property
    def return_type(self) -> str:
        """A function's return annotation as it is written, or empty if there is none."""
        annotation = getattr(self.node, "returns", None)
        return ast.unparse(annotation).strip("'") if annotation else ""

    @property
    def returned_values(self) -> list[ast.expr]:
        """What live code here returns, other than None."""
        values = (node.value for node in self.live_nodes(ast.Return))
        return [value for value in values if value and not (isinstance(value, ast.Constant) and value.value is None)]

    @cached_property
    def assignments(self) -> list[tuple[ast.Name, ast.expr, ast.AST]]:
        """Each variable that live code here gives a value, that value, and the whole assignment."""
        return [
            (name, node.value, node)
            for node in self.live
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.NamedExpr) and node.value
            for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
            for name in getattr(target, "elts", [target])
            if isinstance(name, ast.Name)
        ]

    def assignments_to(self, name: str, *, as_global: bool = False) -> list[ast.AST]:
        """The live assignments here to a variable of this name, or only those to the global one."""
        found = ((target, node) for target, _, node in self.assignments if target.id == name)
        return [node for target, node in found if not as_global or self.owner(target) is self.module]

    def live_nodes(self, kind: type[Node]) -> list[Node]:
        """The live nodes of this class."""
        return [node for node in self.live if isinstance(node, kind)]

    def calls_to(self, names: Collection[str]) -> list[ast.Call]:
        """The live calls of these built-in or imported things, as `resolve` names them."""
        return [call for call in self.live_nodes(ast.Call) if not self.resolve(call.func).isdisjoint(names)]

    def walk(self) -> Iterator["Scope"]:
        """This scope and all those inside it."""
        yield self
        for child in self.children:
            yield from child.walk()

    def find(self, name: str) -> "Scope | None":
        """The function or class with this full name. Of two, the later, which replaces the other."""
        return self._by_name.get(name)

    @cached_property
    def _by_name(self) -> dict[str, "Scope"]:
        return {scope.name: scope for scope in self.walk()}

    def owner(self, name: ast.Name | str) -> "Scope | None":
        """The scope whose variable this is. None for a built-in, an unknown name or a comprehension's variable."""
        if name in self._inner_names:
            return None
        text = name if isinstance(name, str) else name.id
        scope: Scope | None = self
        while scope is not None:
            if scope is self or scope.kind != "class":
                if scope.parent and isinstance(scope._declared.get(text), ast.Global):
                    return self.module if text in self.module.bindings else None
                if text in scope.bindings:
                    return scope
            scope = scope.parent
        return None

    def resolve(self, expression: ast.expr) -> set[str]:
        """The built-in or imported things that a name may mean, such as {"input"} or {"random.randint"}.

        It follows `import ... as`, `import *` and `ask = input`. It is empty for the program's own things.
        """
        found: set[str] = set()
        seen: set[ast.Name] = set()
        pending: list[tuple[Scope, ast.expr, str]] = [(self, expression, "")]
        while pending and len(seen) < MAX_ALIASES:
            scope, node, tail = pending.pop()
            while isinstance(node, ast.Attribute | ast.Call):
                node, tail = (
                    (node.value, f".{node.attr}{tail}") if isinstance(node, ast.Attribute) else (node.func, f"(){tail}")
                )
            if not isinstance(node, ast.Name) or node in seen or node in scope._inner_names:
                continue
            seen.add(node)
            owner = scope.owner(node)
            for meaning in owner._meanings.get(node.id, []) if owner else scope._unbound(node.id):
                if isinstance(meaning, str):
                    found.add(_canonical(meaning + tail))
                else:
                    pending.append((*meaning, tail))
        return {name for name in found if "()" not in name}

    def _unbound(self, name: str) -> list[str]:
        """Return what a name that the file never binds may mean, through `import *` or as a built-in."""
        starred = [module for module in self.module._meanings.get("*", []) if isinstance(module, str)]
        known = [module for module in starred if module in _KNOWN_MODULES and _exports(module, name)]
        unknown = [module for module in starred if module not in _KNOWN_MODULES and name not in BUILTINS]
        return [f"{module}.{name}" for module in known or unknown] or [name]

    def _global_uses(self) -> list[ast.Name]:
        module = self.module
        return [node for node in self.live if isinstance(node, ast.Name) and self.owner(node) is module]


def module_scope(source: Source) -> Scope:
    """Return the top scope of a file, which must have a tree."""
    if source.tree is None:
        raise ValueError(f"{source.name} has no syntax tree")
    return _build(source, source.tree)


def parameters(function: Function | ast.Lambda) -> list[ast.arg]:
    """Every parameter, in the order written."""
    given = function.args
    every = (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg)
    return [parameter for parameter in every if parameter is not None]


def _exports(module: str, name: str) -> bool:
    loaded = importlib.import_module(module)
    return name in getattr(loaded, "__all__", dir(loaded))


def _canonical(name: str) -> str:
    """Return the usual spelling of a dotted name. A generator object's methods count as the module's functions."""
    for generator in ("random.Random().", "random.SystemRandom()."):
        name = name.replace(generator, "random.")
    return name.removeprefix("builtins.").removeprefix("__builtins__.")


@lru_cache(maxsize=32)
def _build(source: Source, tree: ast.Module) -> Scope:
    module = Scope(source, tree)
    _assign_nodes(module, dead_statements(tree))
    for scope in module.walk():
        _bind_names(scope)
    for scope in module.walk():
        _note_aliases(scope)
    return module


def _assign_nodes(module: Scope, dead: set[ast.stmt]) -> None:
    """Give each node to its scope, making the inner scopes on the way."""
    pending: list[tuple[ast.AST, Scope, bool, frozenset[str]]]
    pending = [(statement, module, True, frozenset()) for statement in reversed(module.node.body)]
    while pending:
        node, scope, live, inner = pending.pop()
        live = live and node not in dead
        scope.nodes.append(node)
        if live:
            scope.live.append(node)
        if isinstance(node, ast.Global | ast.Nonlocal):
            scope._declared.update(dict.fromkeys(node.names, node))
        elif isinstance(node, ast.Name) and node.id in inner:
            scope._inner_names.add(node)
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, Function | ast.ClassDef):
            scope.children.append(nested := Scope(scope.source, node, scope, live))
            pending.extend((statement, nested, live, frozenset()) for statement in reversed(node.body))
            children = [child for child in children if not isinstance(child, ast.stmt)]
        elif isinstance(node, ast.Lambda):
            inner |= {parameter.arg for parameter in parameters(node)}
        elif isinstance(node, Comprehension):
            targets = (part for loop in node.generators for part in ast.walk(loop.target))
            inner |= {target.id for target in targets if isinstance(target, ast.Name)}
        pending.extend((child, scope, live, inner) for child in reversed(children))


def _bind_names(scope: Scope) -> None:
    if isinstance(scope.node, Function):
        scope.bindings.update({parameter.arg: [parameter] for parameter in parameters(scope.node)})
    for node in scope.nodes:
        if (name := _name_bound(node)) and name != "*" and node not in scope._inner_names:
            _assignment_scope(scope, name).bindings.setdefault(name, []).append(node)


def _assignment_scope(scope: Scope, name: str) -> Scope:
    """The scope in which an assignment made here lands."""
    declaration = scope._declared.get(name)
    if isinstance(declaration, ast.Nonlocal) and scope.parent:
        return scope.parent.owner(name) or scope
    return scope.module if declaration else scope


def _name_bound(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return None if isinstance(node.ctx, ast.Load) else node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, Function | ast.ClassDef | ast.ExceptHandler | ast.MatchAs | ast.MatchStar):
        return node.name
    return node.rest if isinstance(node, ast.MatchMapping) else None


def _note_aliases(scope: Scope) -> None:
    for node in scope.nodes:
        for name, meaning in _aliases(node):
            _assignment_scope(scope, name)._meanings[name].append(
                meaning if isinstance(meaning, str) else (scope, meaning)
            )


def _aliases(node: ast.AST) -> Iterator[tuple[str, str | ast.expr]]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            package = alias.name.partition(".")[0]
            yield alias.asname or package, alias.name if alias.asname else package
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            parts = (node.module, alias.name.strip("*"))
            yield alias.asname or alias.name, ".".join(part for part in parts if part)
    elif isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.Name | ast.Attribute | ast.Call):
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            if isinstance(target, ast.Name):
                yield target.id, node.value
