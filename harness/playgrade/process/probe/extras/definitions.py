"""Loads a student's file for its definitions alone, and finds a function among them."""

import __future__

import ast
import sys
import types

from ..loader import compile_file, execute
from .cells import TOP_LEVEL_AWAIT

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def load_definitions(module, skipped_lines, announce):
    """Run the file one statement at a time, carrying on past any that fails. Give the first failure.

    A statement that asks for input or never ends cannot be left from inside: a bare `except:` would swallow
    anything raised. So the grader ends the run, and starts another with that statement among `skipped_lines`.
    """
    path, flags, failure = module.__file__, TOP_LEVEL_AWAIT, None
    tree = compile_file(path, ast.PyCF_ONLY_AST)
    docstring = ast.get_docstring(tree, False)
    for statement in list(tree.body):
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            for alias in statement.names:
                flags |= getattr(__future__, alias.name).compiler_flag
        if statement.lineno in skipped_lines:
            continue
        if not isinstance(statement, DEFINITIONS):
            announce(statement.lineno)
        tree.body = [statement]
        try:
            execute(compile(tree, path, "exec", flags, True), module)
        except SystemExit:
            if sys.stdin.closed:  # `exit()` closes it
                raise
        except Exception:
            failure = failure or sys.exc_info()
    module.__doc__ = docstring
    return failure


def find_function(module, dotted_name):
    """Give `function`, or `Class.method` on a new instance, or None."""
    owner_name, _, name = dotted_name.rpartition(".")
    owner = module.__dict__.get(owner_name) if owner_name else module
    if not callable(getattr(owner, name, None)):
        return None
    if owner_name and isinstance(_class_member(owner, name), types.FunctionType):
        return lambda *args, **kwargs: getattr(owner(), name)(*args, **kwargs)
    return getattr(owner, name)


def _class_member(owner, name):
    for each in getattr(owner, "__mro__", (owner,)):
        if name in getattr(each, "__dict__", ()):
            return each.__dict__[name]
    return None
