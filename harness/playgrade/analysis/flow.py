"""Which statements can never run."""

import ast
from collections.abc import Iterator

_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)


def dead_statements(tree: ast.Module) -> set[ast.stmt]:
    """The statements that follow a jump or an exit, or that stand under a constant false test."""
    nodes = list(ast.walk(tree))
    exits = {"sys.exit", "os._exit", "exit", "quit"} - {_name_bound(node) for node in nodes}
    dead: set[ast.stmt] = set()
    stops: set[ast.stmt] = set()
    # Inner statements first, without recursion: a long chain of `elif` is a deep tree.
    for node in reversed(nodes):
        if isinstance(node, ast.stmt) and _never_falls_through(node, stops, exits):
            stops.add(node)
        if isinstance(node, ast.If | ast.While) and isinstance(node.test, ast.Constant):
            dead.update(node.orelse if node.test.value else node.body)
        for block in _blocks(node):
            last = next((index for index, statement in enumerate(block) if statement in stops), len(block))
            dead.update(block[last + 1 :])
    return dead


def is_main_guard(node: ast.AST) -> bool:
    """Whether this is `if __name__ == "__main__":`, in either order."""
    if not (isinstance(node, ast.If) and isinstance(test := node.test, ast.Compare) and len(test.ops) == 1):
        return False
    sides = (test.left, test.comparators[0])
    return (
        isinstance(test.ops[0], ast.Eq)
        and any(isinstance(side, ast.Name) and side.id == "__name__" for side in sides)
        and any(isinstance(side, ast.Constant) and side.value == "__main__" for side in sides)
    )


def _name_bound(node: ast.AST) -> str:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name
    return node.arg if isinstance(node, ast.arg) else ""


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for name in ("body", "orelse", "finalbody"):
        if isinstance(block := getattr(node, name, None), list):
            yield block


def _never_falls_through(node: ast.stmt, stops: set[ast.stmt], exits: set[str]) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name(name))):
            return name in exits
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(module), name))):
            return f"{module}.{name}" in exits
        case ast.If(_, body, orelse):
            return not stops.isdisjoint(body) and not stops.isdisjoint(orelse)
        case ast.While(ast.Constant(value)):
            return bool(value) and not _has_break(node.body)
    return isinstance(node, _JUMPS)


def _has_break(body: list[ast.stmt]) -> bool:
    pending: list[ast.AST] = list(body)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Break):
            return True
        pending.extend(node.orelse if isinstance(node, ast.For | ast.While) else ast.iter_child_nodes(node))
    return False
