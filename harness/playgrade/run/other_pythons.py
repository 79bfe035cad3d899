"""Tells a name that another system's or version's standard library has from one that is misspelt.

The source is typeshed, which comes with mypy. It puts each such name under a test of the platform or the version.
"""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_IN_MODULE = re.compile(
    r"module '(?P<a>[\w.]+)' has no attribute '(?P<x>\w+)'|cannot import name '(?P<y>\w+)' from '(?P<b>[\w.]+)'"
)
_BUILT_IN = re.compile(r"name '(\w+)' is not defined")
_MEMBER = re.compile(r"'(?:\w+\.)*(\w+)' (?:object )?has no attribute '(\w+)'")
_KEYWORD = re.compile(
    r"(?P<f>\w+)\(\) (?:got an unexpected keyword argument '(?P<a>\w+)'|takes no keyword arguments)"
    r"|'(?P<b>\w+)' is an invalid keyword argument for (?P<g>\w+)\(\)"
)
# An error names a class or a function without its module, so these are searched for it.
_USUAL_MODULES = """builtins argparse calendar collections csv dataclasses datetime decimal enum fractions functools
    glob itertools json logging math pathlib queue random re shutil statistics string threading unittest.case"""


def absent_name(error: str, message: str) -> str | None:
    """Return what a crash asked the standard library for, if only another system or version of Python has it."""
    if found := _IN_MODULE.search(message):
        module, name = found["a"] or found["b"], found["x"] or found["y"]
        modules = ("ntpath",) if module == "posixpath" else (module,)
        return f"{module}.{name}" if any(name in _absent(each) for each in modules) else None
    if error == "NameError" and (found := _BUILT_IN.search(message)):
        return found[1] if found[1] in _absent("builtins") else None
    if error == "AttributeError" and (found := _MEMBER.search(message)):
        owners = ("Path", "PurePath") if found[1].endswith("Path") else (found[1],)
        return next((name for owner in owners if _is_absent(name := f"{owner}.{found[2]}")), None)
    if error == "TypeError" and (found := _KEYWORD.search(message)):
        call = f"{found['f'] or found['g']}({found['a'] or found['b'] or ''}"
        return f"{call}{'=...' * (call[-1] != '(')})" if _is_absent(call) else None
    return None


def _is_absent(name: str) -> bool:
    return any(name in _absent(module) for module in _USUAL_MODULES.split())


@cache
def _absent(module: str) -> frozenset[str]:
    """Return the names, `Class.member`s and `function(keyword`s that a module has only elsewhere."""
    names = list(_names(_stub(module), module, "", is_here=True, depth=0))
    return frozenset(name for name, _ in names) - {name for name, is_here in names if is_here}


def _stub(module: str) -> list[ast.stmt]:
    mypy = find_spec("mypy")
    if not (mypy and mypy.origin and all(map(str.isidentifier, module.split(".")))):
        return []
    path = Path(mypy.origin).with_name("typeshed").joinpath("stdlib", *module.split("."))
    for file in (path.with_suffix(".pyi"), path / "__init__.pyi"):
        with suppress(OSError, SyntaxError):
            return ast.parse(file.read_bytes()).body
    return []


def _names(body: list[ast.stmt], module: str, owner: str, *, is_here: bool, depth: int) -> Iterator[tuple[str, bool]]:
    """Yield each name that a stub defines, and whether this Python has it."""
    for node in body:
        match node:
            case ast.If(test, then, otherwise):
                holds = _holds(test)
                yield from _names(then, module, owner, is_here=is_here and holds, depth=depth)
                yield from _names(otherwise, module, owner, is_here=is_here and not holds, depth=depth)
            case ast.ClassDef(name):
                yield name, is_here
                yield from _names(node.body, module, f"{name}.", is_here=is_here, depth=depth)
            case ast.FunctionDef(name, arguments) | ast.AsyncFunctionDef(name, arguments):
                yield owner + name, is_here
                called = owner.removesuffix(".") if name in ("__new__", "__init__") else name
                for argument in (*arguments.args, *arguments.kwonlyargs):
                    if argument.arg not in ("self", "cls"):
                        yield from ((f"{called}({argument.arg}", is_here), (f"{called}(", is_here))
            case ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]):
                yield owner + name, is_here
            case ast.ImportFrom(source, [ast.alias("*")], level) if source and depth < 2:
                source = f"{module}.{source}" if level else source
                yield from _names(_stub(source), source, owner, is_here=is_here, depth=depth + 1)
            case ast.ImportFrom(_, aliases):
                yield from ((alias.asname, is_here) for alias in aliases if alias.asname)


def _holds(test: ast.expr) -> bool:
    """Evaluate a stub's test. These only compare `sys.platform` and `sys.version_info`."""
    return bool(eval(compile(ast.Expression(test), "<stub>", "eval"), {"sys": sys}))
