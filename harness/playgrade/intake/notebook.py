"""Turns a Jupyter or Colab notebook into a script."""

import json
import re
from dataclasses import dataclass
from typing import Any

from playgrade.intake.cells import to_python, written_file
from playgrade.intake.collecting import MAX_CODE_BYTES, MB
from playgrade.intake.scripts import declare_utf8
from playgrade.text.encoding import plain_line_ends, to_text

MAX_CELLS = 5_000
MAX_LINES = 100_000

_CELL_TYPES = ("code", "markdown", "raw", "heading")
_RUNS_A_FILE = re.compile(r"^(?:%run|! ?python3?) +(\S+\.py)\b", re.MULTILINE)
_FUTURE_IMPORT = re.compile(r"from __future__ import [\w, ]+")


class DamagedNotebook(Exception):
    """A notebook that cannot be read. The message completes "The notebook cannot be read: ..."."""


@dataclass(frozen=True)
class Notebook:
    script: str
    cell_starts: tuple[int, ...]
    written: dict[str, str]  # the files that its %%writefile cells make


def looks_like_notebook(data: bytes) -> bool:
    """Whether the bytes are a notebook, whatever the file is called. Renaming a notebook to .py does not convert it."""
    return data.lstrip().startswith(b"{") and b'"cell_type"' in data and b'"nbformat"' in data


def read_notebook(data: bytes) -> Notebook:
    """Join the code cells in order. Each keeps its own number of lines, and a blank line follows it."""
    cells = _code_cells(data)
    if sum(len(cell) + 2 for cell in cells) > MAX_CODE_BYTES:
        raise DamagedNotebook(f"it holds more than {MAX_CODE_BYTES // MB} MB of code")
    if len(cells) > MAX_CELLS or sum(cell.count("\n") for cell in cells) > MAX_LINES:
        raise DamagedNotebook(f"it has more than {MAX_CELLS:,} cells or {MAX_LINES:,} lines of code")
    files_run = {name for cell in cells for name in _RUNS_A_FILE.findall(cell)}
    lines: list[str] = []
    starts = []
    written: dict[str, str] = {}
    for cell in cells:
        if lines:
            lines.append("")
        starts.append(len(lines) + 1)
        file = written_file(cell)
        lines += to_python(cell, runs_its_body=file is not None and file.name in files_run)
        if file:
            written[file.name] = (written.get(file.name, "") if file.appends else "") + file.text
    first_lines = _take_late_future_imports(lines)
    script = declare_utf8("\n".join([*first_lines, *lines]) + "\n")
    return Notebook(script, tuple(start + len(first_lines) for start in starts), written)


def _take_late_future_imports(lines: list[str]) -> list[str]:
    """Blank out the `__future__` imports that follow other code, and return them.

    Any cell may start with a `__future__` import, but a script must have them first.
    """
    code = [index for index, line in enumerate(lines) if line.strip() and not line.startswith("#")]
    late = [index for rank, index in enumerate(code) if rank and _FUTURE_IMPORT.fullmatch(lines[index])]
    taken = [lines[index] for index in late]
    for index in late:
        lines[index] = ""
    return taken


def _code_cells(data: bytes) -> list[str]:
    document = _parse(data)
    if not isinstance(document, dict):
        raise DamagedNotebook("it has no list of cells")
    cells = document.get("cells")
    if cells is None and isinstance(sheets := document.get("worksheets"), list) and sheets:  # version 3
        cells = sheets[0].get("cells") if isinstance(sheets[0], dict) else None
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise DamagedNotebook("it has no list of cells")
    if not all(cell.get("cell_type") in _CELL_TYPES for cell in cells):
        raise DamagedNotebook("a cell is marked as neither code nor text")
    return [_source(cell) for cell in cells if cell.get("cell_type") == "code"]


def _parse(data: bytes) -> Any:
    text = to_text(data).strip()
    if not text:
        raise DamagedNotebook("the file is empty")
    if text.startswith("<") and not text.startswith("<<<<<<<"):
        raise DamagedNotebook("it is a saved web page. Download the notebook itself, as .ipynb")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise DamagedNotebook(f"it is cut short or damaged at line {error.lineno} of the file") from error
    except (ValueError, RecursionError) as error:
        raise DamagedNotebook("it is damaged") from error


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source", cell.get("input")) or ""
    pieces = source if isinstance(source, list) else [source]
    if not all(isinstance(piece, str) for piece in pieces):
        raise DamagedNotebook("a code cell does not hold text")
    # JSON can spell half of a character, which no file can hold.
    return plain_line_ends("".join(pieces)).encode(errors="replace").decode()
