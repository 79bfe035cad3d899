"""Finds annotations that only Python 3.14 and later accept, since those no longer evaluate them at once."""

import ast
from collections.abc import Iterator


def names_annotated_early(tree: ast.Module) -> set[str]:
    """Return the names of the classes that an annotation uses before their definition has ended."""
    ends = {node.name: node.end_lineno or 0 for node in reversed(tree.body) if isinstance(node, ast.ClassDef)}
    names = (node for each in _annotations(tree.body) for node in ast.walk(each) if isinstance(node, ast.Name))
    return {name.id for name in names if name.lineno <= ends.get(name.id, 0)}


def _annotations(body: list[ast.stmt]) -> Iterator[ast.expr]:
    """Yield the annotations that are reached while a module loads."""
    for node in body:
        match node:
            case ast.ClassDef():
                yield from _annotations(node.body)
            case ast.AnnAssign():
                yield node.annotation
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                arguments = (each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg))
                yield from filter(None, (*arguments, node.returns))
