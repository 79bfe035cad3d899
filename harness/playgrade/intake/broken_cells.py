"""Leaves out the cells of a notebook that are not Python. Jupyter compiles each alone, so the others still work."""

import ast
import re
import warnings
from dataclasses import replace
from itertools import pairwise

from playgrade.analysis.newer_syntax import needs_newer_python
from playgrade.source import Source
from playgrade.verdict import SourceLine

MAX_BROKEN_CELLS = 20
_GLOBAL = re.compile(r"global [\w, ]+(?:#.*)?")
_MAY_BE_PYTHON2 = re.compile(r"[=(`]|\b(?:print|exec|raise|except)\b")


def without_broken_cells(source: Source, *, accepts_python2: bool) -> tuple[Source, list[SourceLine]]:
    """Blank out each cell that does not compile, and return the lines at fault. A notebook with no other code stays."""
    if not _syntax_error(source.text):
        return source, []
    lines = list(source.lines)
    faults: list[SourceLine] = []
    for start, end in pairwise((*filter(None, source.run_as_cells), len(lines) + 1)):
        cell = "\n".join(lines[start - 1 : end - 1])
        error = _syntax_error(cell)
        if error and not (accepts_python2 and _MAY_BE_PYTHON2.search(cell)):
            if len(faults) == MAX_BROKEN_CELLS or needs_newer_python(cell):
                return source, []
            faults.append(source.quote(min(start + (error.lineno or 1) - 1, end - 1), f"SyntaxError: {error.msg}"))
            # Comments stay, since in a saved script one of them marks the cell.
            lines[start - 1 : end - 1] = [line if line.startswith("#") else "" for line in lines[start - 1 : end - 1]]
    # A cell may declare a name that an earlier one has set, and a script may not. Out there it has no effect.
    rest = replace(source, text="".join(("pass" if _GLOBAL.fullmatch(line) else line) + "\n" for line in lines))
    is_setup = (ast.Import, ast.ImportFrom, ast.Pass)
    has_code = rest.tree is None or not all(isinstance(statement, is_setup) for statement in rest.tree.body)
    return (rest, faults) if has_code else (source, [])


def _syntax_error(code: str) -> SyntaxError | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(code, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError):
            return None
    return None
