"""Loads a student's file as a script, as a module, or for its definitions alone."""

import __future__

import ast
import bisect
import importlib
import os
import re
import sys
import types

from .values import PYTHON2

# A stray random.py must not cost its author the game, and the probe cannot do without these.
ALWAYS_STANDARD = frozenset(["random", "pytest", "time", "os", "sys", "io", "builtins", "__builtin__", "__main__"])
TOP_LEVEL_AWAIT = getattr(ast, "PyCF_ALLOW_TOP_LEVEL_AWAIT", 0)
IS_COROUTINE = 0x80  # among a code object's flags
DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
CODING_LINE = re.compile(b"^(\xef\xbb\xbf|(.*\n)?[ \t\f]*#.*coding[:=])")
_displaced = []  # Python 2 wipes a module's globals when the last reference goes


def make_importable(folder, program):
    """Let the hand-in's modules be imported, ahead of those that the fork server happens to hold.

    The program's own folder comes first, as it does in Python, and then the top, as with `python -m`.
    """
    parts = program.split("/")[:-1]
    first = [os.sep.join([folder] + parts), folder] if parts else [folder]
    sys.path[:0] = first
    for depth in range(len(parts) - 1, 0, -1):
        sys.path.append(os.sep.join([folder] + parts[:depth]))
    for each in first:
        for entry in os.listdir(each):
            name = entry[:-3] if entry[-3:] == ".py" else entry
            if name in sys.modules and (name != entry or os.path.isfile(os.path.join(each, name, "__init__.py"))):
                _displace(name)


def _displace(package):
    """Forget a loaded module and its parts, so that the hand-in's own of that name is imported in its place."""
    if package not in ALWAYS_STANDARD:
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            _displaced.append(sys.modules.pop(name))


def new_module(path, name=None):
    module = types.ModuleType(name or os.path.splitext(os.path.basename(path))[0])
    module.__file__ = path
    if name or module.__name__ not in ALWAYS_STANDARD:
        _displaced.append(sys.modules.get(module.__name__))
        sys.modules[module.__name__] = module
    sys.argv = [path.rpartition(os.sep)[2]]
    return module


def join_package(module, program):
    """Give a file in a folder its dotted name too, so that importing it by that name does not run it again."""
    if PYTHON2 or "/" not in program:
        return
    parts = os.path.splitext(program)[0].split("/")
    if not all(part.isidentifier() for part in parts[:-1]):
        return
    module.__package__ = ".".join(parts[:-1])
    if module.__name__ == "__main__":
        return
    try:
        package = importlib.import_module(module.__package__)
    except Exception:  # a library has the folder's name, or its __init__.py fails; the file may need neither
        return
    if hasattr(package, "__path__"):
        sys.modules[".".join(parts)] = module
        if not hasattr(package, parts[-1]):
            setattr(package, parts[-1], module)


def compile_file(path, flags=0):
    with open(path, "rb") as file:
        source = file.read()
    if PYTHON2 and not CODING_LINE.match(source):
        # Python 2 refuses such a file as a script, though it compiles the same text.
        beyond_ascii = re.search(b"[\x80-\xff]", source)
        if beyond_ascii:
            where = (path, source.count(b"\n", 0, beyond_ascii.start()) + 1, 0, "")
            raise SyntaxError("a character outside ASCII, and no `# coding: utf-8` line at the top", where)
    return compile(source, path, "exec", flags, True)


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


def execute(code, module):
    if code.co_flags & IS_COROUTINE:  # a notebook with `await` at its top level
        __import__("asyncio").run(eval(code, module.__dict__))
    else:
        exec(code, module.__dict__)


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
