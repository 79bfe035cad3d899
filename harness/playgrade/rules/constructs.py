"""Recognises the parts of Python that a rubric can require or forbid."""

import ast
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from playgrade.analysis.call_graph import CallGraph
from playgrade.analysis.components import Components
from playgrade.analysis.flow import is_main_guard
from playgrade.analysis.scopes import Comprehension, Function, Scope

CONSTRUCTS = {
    "assert": "`assert`",
    "break": "`break`",
    "class": "a class",
    "comprehension": "a comprehension",
    "continue": "`continue`",
    "dict": "a dictionary",
    "f-string": "an f-string",
    "for": "a `for` loop",
    "function": "a function of your own",
    "global": "`global`",
    "if": "`if`",
    "inheritance": "a class that inherits from another",
    "lambda": "`lambda`",
    "list": "a list",
    "match": "`match`",
    "nonlocal": "`nonlocal`",
    "raise": "`raise`",
    "recursion": "recursion",
    "return": "`return`",
    "set": "a set",
    "slice": "a slice",
    "try": "`try`",
    "tuple": "a tuple",
    "while": "a `while` loop",
    "with": "`with`",
    "yield": "`yield`",
}

# By the node's name, since Python 3.10 has no `TryStar`.
_NODES = {
    "assert": "Assert",
    "break": "Break",
    "continue": "Continue",
    "dict": "Dict DictComp",
    "for": "For AsyncFor",
    "global": "Global",
    "if": "If IfExp",
    "lambda": "Lambda",
    "list": "List ListComp",
    "match": "Match",
    "nonlocal": "Nonlocal",
    "raise": "Raise",
    "return": "Return",
    "set": "Set SetComp",
    "slice": "Slice",
    "try": "Try TryStar",
    "tuple": "Tuple",
    "while": "While",
    "with": "With AsyncWith",
    "yield": "Yield YieldFrom",
}
_BY_NODE = {node: construct for construct, nodes in _NODES.items() for node in nodes.split()}
_BY_CONSTRUCTOR = {
    "list": "list",
    "set": "set",
    "frozenset": "set",
    "tuple": "tuple",
    "collections.namedtuple": "tuple",
    "typing.NamedTuple": "tuple",
    "dict": "dict",
    "dict.fromkeys": "dict",
    "collections.Counter": "dict",
    "collections.OrderedDict": "dict",
    "collections.defaultdict": "dict",
}
# These earn credit, but nobody who writes them has broken a ban.
_BY_PRODUCER = {"itertools.product": "tuple", "sorted": "list"}


def constructs_in(graph: CallGraph, scope: Scope, *, to_blame: bool) -> Iterator[tuple[str, ast.AST]]:
    """Each construct in a scope, with its node. Dead code is blamed but earns nothing."""
    nodes = scope.nodes if to_blame else scope.live
    incidental = {part for node in nodes for part in _incidental(scope, node)}
    constructors = _BY_CONSTRUCTOR if to_blame else _BY_CONSTRUCTOR | _BY_PRODUCER
    yield from ((name, scope.node) for name in _defined_by(scope))
    for node in nodes:
        if node in incidental:
            continue
        if name := _BY_NODE.get(type(node).__name__):
            yield name, node
        if isinstance(node, Comprehension):
            yield "comprehension", node
        elif isinstance(node, ast.JoinedStr) and any(isinstance(part, ast.FormattedValue) for part in node.values):
            yield "f-string", node
        elif isinstance(node, ast.Call):
            yield from (
                (constructors[name], node) for name in sorted(_constructors_called(scope, node)) if name in constructors
            )
    if call := _recursive_call(graph, scope, to_blame):
        yield "recursion", call


def _defined_by(scope: Scope) -> Iterator[str]:
    if isinstance(scope.node, Function):
        yield "function"
    elif isinstance(scope.node, ast.ClassDef):
        yield "class"
        bases = [scope.resolve(base) for base in scope.node.bases]
        if any(base != {"object"} for base in bases):
            yield "inheritance"
        if {"typing.NamedTuple"} in bases:
            yield "tuple"


def _constructors_called(scope: Scope, call: ast.Call) -> set[str]:
    """Return the names that a call runs, with the factories that it is given.

    `set()` makes a set, and so do `defaultdict(set)` and `field(default_factory=set)`.
    """
    names = scope.resolve(call.func)
    factories = [keyword.value for keyword in call.keywords if keyword.arg == "default_factory"]
    if "collections.defaultdict" in names:
        factories += call.args[:1]
    return names.union(*(scope.resolve(factory) for factory in factories))


def _incidental(scope: Scope, node: ast.AST) -> Iterator[ast.AST]:
    """Yield syntax that looks like a construct and is none: annotations, unpacking, `except (A, B)`, the main guard."""
    if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
        yield from ast.walk(annotation)
    match node:
        case ast.Tuple(_, ast.Store()) | ast.List(_, ast.Store()):
            yield node
        case ast.Assign([ast.Tuple()], ast.Tuple() as part) | ast.ExceptHandler(ast.Tuple() as part):
            yield part
        case ast.BinOp(ast.Constant(str()), ast.Mod(), ast.Tuple() as part):
            yield part
        case ast.Call(ast.Name("isinstance"), [_, ast.Tuple() as part]):
            yield part
        case ast.Subscript(value, ast.Tuple() as part) if scope.resolve(value):
            yield part
        case ast.If() if is_main_guard(node):
            yield node


def _recursive_call(graph: CallGraph, scope: Scope, to_blame: bool) -> ast.Call | None:
    """The first call here that leads back to this function."""
    targets = _call_targets(graph, to_blame)
    if scope.kind != "function":
        return None
    components = _call_components(graph, to_blame)
    own = components.of(scope)
    return next((call for call, ends in targets(scope) if any(components.of(end) is own for end in ends)), None)


@lru_cache(maxsize=2)
def _call_components(graph: CallGraph, to_blame: bool) -> Components[Scope]:
    targets = _call_targets(graph, to_blame)
    return Components(lambda caller: {end for _, ends in targets(caller) for end in ends})


@lru_cache(maxsize=2)
def _call_targets(graph: CallGraph, to_blame: bool) -> Callable[[Scope], list[tuple[ast.Call, set[Scope]]]]:
    """Each scope's calls and where they lead, worked out once for all the functions of a program."""

    def ends(caller: Scope, call: ast.Call) -> set[Scope]:
        if not to_blame:
            return graph.callees(caller, call)
        return {callee} if (callee := graph.sure_callee(caller, call)) else set()

    return cache(lambda caller: [(call, ends(caller, call)) for call in _immediate_calls(caller)])


def _immediate_calls(scope: Scope) -> list[ast.Call]:
    """Return a scope's calls, less those in a lambda, which usually come later, as a button's does."""
    later = {part for node in scope.live if isinstance(node, ast.Lambda) for part in ast.walk(node)}
    return [node for node in scope.live if isinstance(node, ast.Call) and node not in later]
