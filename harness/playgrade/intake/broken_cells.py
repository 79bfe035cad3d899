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
_MAY_BE_PYTHON2 = re.compile(r"[=(`]|\b(?:print|exec|raise|except)\b")


def without_broken_cells(source: Source, *, accepts_python2: bool) -> tuple[Source, list[SourceLine]]:
    """Blank out each cell that does not parse, and return the lines at fault. A notebook with no other code stays."""
    if source.tree is not None:
        return source, []
    lines = list(source.lines)
    faults: list[SourceLine] = []
    for start, end in pairwise((*source.cell_starts, len(lines) + 1)):
        cell = "\n".join(lines[start - 1 : end - 1])
        error = _syntax_error(cell)
        if error and not (accepts_python2 and _MAY_BE_PYTHON2.search(cell)):
            if len(faults) == MAX_BROKEN_CELLS or needs_newer_python(cell):
                return source, []
            faults.append(source.quote(min(start + (error.lineno or 1) - 1, end - 1), f"SyntaxError: {error.msg}"))
            lines[start - 1 : end - 1] = [""] * (end - start)
    rest = replace(source, text="\n".join(lines) + "\n")
    is_setup = (ast.Import, ast.ImportFrom, ast.Pass)
    has_code = rest.tree is None or not all(isinstance(statement, is_setup) for statement in rest.tree.body)
    return (rest, faults) if has_code else (source, [])


def _syntax_error(cell: str) -> SyntaxError | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            ast.parse(cell)
        except SyntaxError as error:
            return error
        except (ValueError, RecursionError, MemoryError):
            return None
    return None
