"""Which of a program's functions can lead to which.

    graph = CallGraph(source)
    main = graph.module.find("main")
    graph.reachable(main)       # main, and every function or class that it may lead to
    graph.reachable()           # the same from the top of the file

`reachable` errs towards too much, so use it to give credit. `calls` errs towards too little, so use it to blame.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from pathlib import PurePosixPath

from playgrade.analysis.scopes import MAX_ALIASES, Function, Scope, module_scope
from playgrade.source import Source

_COMMON_METHODS = frozenset(name for kind in (list, dict, set, str) for name in dir(kind))
_LOOKS_UP_FUNCTIONS = frozenset({"globals", "locals", "vars", "eval", "exec"})
_PLAIN_BASES = frozenset({"object", "abc.ABC", "enum.Enum", "enum.IntEnum", "typing.NamedTuple", "Exception"})
_PLAIN_DECORATORS = ("staticmethod", "classmethod", "property", "abc.", "dataclasses.", "functools.", "typing.")


class CallGraph:
    """The functions of one file, and of the helper files that it may import."""

    def __init__(self, source: Source, helpers: Iterable[Source] = ()) -> None:
        self.module = module_scope(source)
        modules = [*(module_scope(helper) for helper in helpers if helper.tree and helper != source), self.module]
        self._modules = {PurePosixPath(module.source.name).stem: module for module in modules}
        self._references: dict[Scope, set[Scope]] = {}
        self._called: dict[Scope, list[Scope]] = {}
        self._stored: dict[tuple[Scope, str], list[tuple[Scope, ast.expr]]] = defaultdict(list)
        self._methods: dict[str, set[Scope]] = defaultdict(set)
        scopes = [scope for module in modules for scope in module.walk()]
        self._scopes: dict[ast.AST, Scope] = {scope.node: scope for scope in scopes}
        mentioned = {_last_name(node) for scope in scopes for node in scope.live}
        for scope in scopes:
            self._note_stores(scope)
            if scope.kind == "class" and _short_name(scope) in mentioned:
                for method in scope.children:
                    self._methods[_short_name(method)].add(method)

    def callees(self, scope: Scope, call: ast.Call) -> set[Scope]:
        """Return the program's own functions and classes that one call in `scope` may run."""
        return (
            self._named(scope, call.func)
            or self._stored_functions(scope, call.func)
            or self._by_method_name(scope, call.func)
        )

    def calls(self, scope: Scope) -> set[Scope]:
        """Return what live code in `scope` calls beyond doubt. Calling a class calls its `__init__` too."""
        found = set()
        for node in scope.live:
            if isinstance(node, ast.Call) and (callee := self.sure_callee(scope, node)):
                found |= {callee, *self.members(callee, "__init__")}
        return found

    def sure_callee(self, scope: Scope, call: ast.Call) -> Scope | None:
        """The one function or class that a call runs, where nothing else could be meant."""
        callees = self.callees(scope, call)
        guessed = isinstance(call.func, ast.Attribute) and not self._named(scope, call.func)
        if guessed and (_last_name(call.func) in _COMMON_METHODS or scope in callees):
            return None
        return next(iter(callees)) if len(callees) == 1 else None

    def refers_to(self, scope: Scope) -> set[Scope]:
        """What live code in `scope` calls or mentions: callbacks, methods and the entries of a table too."""
        if scope not in self._references:
            mentioned = {target for node in scope.live for target in self._mentions(scope, node)}
            self._references[scope] = mentioned | set(self._called_implicitly(scope))
        return self._references[scope]

    def reachable(self, root: Scope | None = None) -> set[Scope]:
        """`root` and all that it may lead to. The default root is the top level of the file."""
        return closure([root or self.module], self.refers_to)

    def may_call(self, scope: Scope, call: ast.Call | None = None) -> list[Scope]:
        """What one call in `scope` may run, or all of its calls, with any functions that they are handed.

        A function that is only mentioned, as in `if answer == flip:`, does not count.
        """
        if call is None:
            if scope not in self._called:
                found = {callee for each in scope.live_nodes(ast.Call) for callee in self.may_call(scope, each)}
                self._called[scope] = sorted(found, key=lambda each: (each.source.name, each.line))
            return self._called[scope]
        found = set(self.callees(scope, call))
        given = (*call.args, *(keyword.value for keyword in call.keywords)) if found else ()
        found |= {each for name in given if isinstance(name, ast.Name) and (each := self.module.find(name.id))}
        found |= {start for each in found for start in self.members(each, "__init__")}
        return sorted(found, key=lambda each: (each.source.name, each.line))

    def called_from(self, *roots: Scope, short_of: Collection[str] = ()) -> list[Scope]:
        """The roots and all that they may call, nearest first. Functions with these names are not entered."""
        found = list(roots)
        for scope in found:
            found += [each for each in self.may_call(scope) if each not in found and each.name not in short_of]
        return found

    @cached_property
    def in_use(self) -> list[Scope]:
        """The top level, `main`, and all that they may call. A missing call of `main` is another check's matter."""
        return self.called_from(self.module, *filter(None, [self.module.find("main")]))

    def members(self, scope: Scope, name: str) -> set[Scope]:
        """The method of a class with this name, its own or inherited. Empty if there is none."""
        classes, seen = [scope] if scope.kind == "class" else [], set()
        while classes:
            seen.add(current := classes.pop(0))
            if found := {child for child in current.children if _short_name(child) == name}:
                return found
            classes += [base for base in self._bases(current) if base not in seen]
        return set()

    def _bases(self, scope: Scope) -> list[Scope]:
        if not (isinstance(scope.node, ast.ClassDef) and scope.parent):
            return []
        return [found for base in scope.node.bases for found in self._defined(scope.parent, base)]

    def _defined(self, scope: Scope, node: ast.expr) -> set[Scope]:
        """The definitions that a name means, here or in an imported helper."""
        found = set()
        if isinstance(node, ast.Name) and (owner := scope.owner(node)):
            found |= {self._scopes[each] for each in owner.bindings[node.id] if each in self._scopes}
        for name in scope.resolve(node):
            path, _, last = name.rpartition(".")
            if (module := self._modules.get(path.rpartition(".")[2])) and (target := module.find(last)):
                found.add(target)
        return found

    def _named(self, scope: Scope, node: ast.expr) -> set[Scope]:
        """The definitions that `f`, `helper.f`, `Class.f`, `Class().f`, `self.f` or `super().f` means."""
        found = self._defined(scope, node)
        if found or not isinstance(node, ast.Attribute):
            return found
        own_class = scope.parent if scope.parent and scope.parent.kind == "class" else None
        match node.value:
            case ast.Name("self" | "cls") if own_class:
                classes = [own_class]
            case ast.Call(ast.Name("super")) if own_class:
                classes = self._bases(own_class)
            case ast.Call(receiver) | receiver:
                classes = list(self._defined(scope, receiver))
        return {method for each in classes for method in self.members(each, node.attr)}

    def _by_method_name(self, scope: Scope, node: ast.AST) -> set[Scope]:
        if isinstance(node, ast.Attribute) and node.attr in self._methods and not scope.resolve(node):
            return self._methods[node.attr]
        return set()

    def _stored_functions(self, scope: Scope, node: ast.expr) -> set[Scope]:
        """The functions that were put into the variable at the root of `table[key]`, `table.get(key)` or `alias`."""
        found: set[Scope] = set()
        seen: set[tuple[Scope, str]] = set()
        pending = [(scope, node)]
        while pending and len(seen) < MAX_ALIASES:
            where, value = pending.pop()
            root = None if isinstance(value, ast.Attribute) else _root(value)
            if root is None or (owner := where.owner(root)) is None or (owner, root.id) in seen:
                continue
            seen.add((owner, root.id))
            for origin, part in self._stored.get((owner, root.id), []):
                found |= (targets := self._named(origin, part))
                if not targets:
                    pending.append((origin, part))
        return found

    def _note_stores(self, scope: Scope) -> None:
        for node in scope.live:
            for target, value in _stores(node):
                if (root := _root(target)) and (owner := scope.owner(root)):
                    self._stored[owner, root.id] += [(scope, part) for part in _uncalled_names(value)]

    def _mentions(self, scope: Scope, node: ast.AST) -> Iterator[Scope]:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield from self._defined(scope, node) | self._stored_functions(scope, node)
        elif isinstance(node, ast.Attribute):
            yield from self._defined(scope, node) | self._by_method_name(scope, node)
        elif isinstance(node, ast.alias | ast.ImportFrom):
            name = node.name if isinstance(node, ast.alias) else node.module or ""
            if module := self._modules.get(name.rpartition(".")[2]):
                yield module
        elif isinstance(node, ast.Call):
            yield from self._looked_up_by_name(scope, node)

    def _looked_up_by_name(self, scope: Scope, call: ast.Call) -> Iterator[Scope]:
        """What a call may fetch by a name that is only known when the program runs."""
        names = scope.resolve(call.func)
        if names & _LOOKS_UP_FUNCTIONS or "getattr" in names:
            yield from scope.module.children
        if "getattr" in names:
            yield from (method for methods in self._methods.values() for method in methods)

    def _called_implicitly(self, scope: Scope) -> Iterator[Scope]:
        """What Python or a library may call: special methods, overrides, decorated functions and defaults."""
        yield from self._bases(scope)
        if isinstance(scope.node, Function) and scope.parent:
            for default in scope.node.args.defaults:
                yield from self._defined(scope.parent, default)
        foreign = isinstance(scope.node, ast.ClassDef) and any(
            scope.resolve(base) - _PLAIN_BASES and not self._defined(scope, base) for base in scope.node.bases
        )
        for child in scope.children:
            special = scope.kind == "class" and _short_name(child).startswith("__") and child.name.endswith("__")
            if foreign or special or (child.is_live and _is_registered(scope, child)):
                yield child


def closure(roots: Iterable[Scope], step: Callable[[Scope], set[Scope]]) -> set[Scope]:
    """The roots, and all that any number of steps leads to."""
    found = set(roots)
    pending = list(found)
    while pending:
        new = step(pending.pop()) - found
        found |= new
        pending.extend(new)
    return found


def _is_registered(scope: Scope, child: Scope) -> bool:
    """Whether a function has a decorator that may keep it to call later."""
    decorators = child.node.decorator_list if isinstance(child.node, Function) else []
    names = (scope.resolve(each.func if isinstance(each, ast.Call) else each) for each in decorators)
    return any(not any(name.startswith(_PLAIN_DECORATORS) for name in meanings) for meanings in names)


def _short_name(scope: Scope) -> str:
    return getattr(scope.node, "name", "")


def _last_name(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.alias):
        return node.name
    return node.attr if isinstance(node, ast.Attribute) else ""


def _root(node: ast.expr) -> ast.Name | None:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node if isinstance(node, ast.Name) else None


def _stores(node: ast.AST) -> list[tuple[ast.expr, ast.expr]]:
    """Return the pairs of a variable and a value that this node puts into it."""
    match node:
        case ast.Assign(targets, value):
            return [(part, value) for target in targets for part in getattr(target, "elts", [target])]
        case ast.AnnAssign(target, _, ast.expr() as value) | ast.AugAssign(target, _, value) | ast.For(target, value):
            return [(part, value) for part in getattr(target, "elts", [target])]
        case ast.Call(ast.Attribute(target, "append" | "extend" | "insert" | "add" | "update"), values):
            return [(target, value) for value in values]
    return []


def _uncalled_names(value: ast.expr) -> list[ast.expr]:
    """The names in a value, less those called on the spot: `x = f()` does not put `f` into `x`."""
    parts = list(ast.walk(value))
    later = {inner for part in parts if isinstance(part, ast.Lambda) for inner in ast.walk(part)}
    called = {part.func for part in parts if isinstance(part, ast.Call)} - later
    return [part for part in parts if isinstance(part, ast.Name | ast.Attribute) and part not in called]
