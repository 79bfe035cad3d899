"""Harmless changes to how a program calls `random`. Each gives the same outcomes with the same odds."""

import ast
from collections.abc import Iterator

from playgrade.mutation.changes import Edit, EditableSource

MODULE = "random"
ALIAS = "rnd"
# By function and number of arguments.
_EQUIVALENTS = {
    ("randint", 2): ("{m}.randrange({0}, {1} + 1)", "{m}.choice(range({0}, {1} + 1))"),
    ("randrange", 1): ("{m}.randint(0, {0} - 1)", "{m}.choice(range({0}))"),
    ("randrange", 2): ("{m}.randint({0}, {1} - 1)", "{m}.choice(range({0}, {1}))"),
    ("choice", 1): ("{0}[{m}.randrange(len({0}))]", "{m}.sample({0}, 1)[0]"),
    ("shuffle", 1): ("{0}[:] = {m}.sample({0}, len({0}))", "{m}.SystemRandom().shuffle({0})"),
    ("random", 0): ("{m}.uniform(0, 1)", "{m}.SystemRandom().random()"),
}
_NEEDS_NO_BRACKETS = (ast.Name, ast.Constant, ast.Attribute, ast.Call, ast.Subscript, ast.List, ast.Tuple)


def random_rewrites(text: EditableSource) -> Iterator[tuple[str, list[Edit]]]:
    """Yield a summary and the edits for each other way of making the file's draws."""
    imports = [
        node for node in ast.walk(text.tree) if isinstance(node, ast.Import | ast.ImportFrom) and _imports_random(node)
    ]
    if len(imports) != 1 or any(alias.name == "*" for alias in imports[0].names):
        return
    statement, uses = imports[0], _uses(text, imports[0])
    words = {node.id for node in ast.walk(text.tree) if isinstance(node, ast.Name)}
    if uses is None or ALIAS in words or not all(map(text.has_true_position, uses)):
        return

    def rewritten(way: int | None) -> list[Edit]:
        calls = (_other_call(text, node, function, way) for node, function in uses.items())
        return [text.swap(statement, f"import {MODULE} as {ALIAS}"), *calls]

    plain = rewritten(None)
    yield f"{MODULE} imported as {ALIAS}", plain
    for way, summary in enumerate((f"other functions of {MODULE}", f"yet other functions of {MODULE}")):
        if (edits := rewritten(way)) != plain:
            yield summary, edits


def _imports_random(node: ast.Import | ast.ImportFrom) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.module == MODULE and not node.level
    return [alias.name for alias in node.names] == [MODULE]


def _uses(text: EditableSource, statement: ast.Import | ast.ImportFrom) -> dict[ast.AST, str] | None:
    """Each expression that names one of the module's functions, or None if a name is also used in another way."""
    meanings = {alias.asname or alias.name: alias.name for alias in statement.names}
    uses: dict[ast.AST, str] = {}
    for node in ast.walk(text.tree):
        if isinstance(node, ast.arg) and node.arg in meanings:
            return None
        if isinstance(node, ast.Name) and node.id in meanings:
            parent = text.parents[node]
            if isinstance(statement, ast.ImportFrom) and isinstance(node.ctx, ast.Load):
                uses[node] = meanings[node.id]
            elif isinstance(parent, ast.Attribute):
                uses[parent] = parent.attr
            else:
                return None
    return uses


def _other_call(text: EditableSource, node: ast.AST, function: str, way: int | None) -> Edit:
    plain, call = text.swap(node, f"{ALIAS}.{function}"), text.parents[node]
    if way is None or not isinstance(call, ast.Call) or call.func is not node or call.keywords:
        return plain
    ways = _EQUIVALENTS.get((function, len(call.args)))
    if not ways or any(isinstance(each, ast.Starred) for each in call.args):
        return plain
    calls = [each for argument in call.args for each in ast.walk(argument) if isinstance(each, ast.Call)]
    is_safe = all(ast.unparse(each.func) == "len" for each in calls)
    if not is_safe or (" = " in ways[way] and not isinstance(text.parents[call], ast.Expr)):
        return plain
    arguments = [text.of(each) if isinstance(each, _NEEDS_NO_BRACKETS) else f"({text.of(each)})" for each in call.args]
    edit = text.swap(call, ways[way].format(*arguments, m=ALIAS))
    return edit if text.keeps_layout([edit]) else plain
