"""Compiles a notebook's cells."""

import ast
import bisect

from ..loader import compile_file

TOP_LEVEL_AWAIT = getattr(ast, "PyCF_ALLOW_TOP_LEVEL_AWAIT", 0)


def compile_notebook(path, cell_starts):
    """Compile joined cells so that each shows the value of its last expression, as in a notebook."""
    tree = compile_file(path, ast.PyCF_ONLY_AST)
    last_of_cell = {bisect.bisect_right(cell_starts, statement.lineno): statement for statement in tree.body}
    for statement in last_of_cell.values():
        if isinstance(statement, ast.Expr) and not _is_text(statement.value):
            show = ast.parse("__import__('sys').displayhook(0)", mode="eval").body
            for node in ast.walk(show):
                ast.copy_location(node, statement)
            show.args, statement.value = [statement.value], show
    return compile(tree, path, "exec", TOP_LEVEL_AWAIT, True)


def _is_text(node):
    """Whether an expression is a bare constant, which is left as it is.

    A bare string is a comment or the docstring, and `from __future__` may follow it.
    """
    return type(node).__name__ in ("Str", "Constant")
