"""A handed-in file as blocks that the page can show: code, prose, output, pictures and notices."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import quote, unquote

from playgrade.intake.notebook import DamagedNotebook, read_notebook
from playgrade.intake.scripts import decode_script
from playgrade.review import prose
from playgrade.review.files import PICTURES, HandInFiles, suffix_of
from playgrade.review.highlighting import highlight
from playgrade.review.masking import Mask
from playgrade.scratch.listing import read_listing
from playgrade.scratch_project import is_project
from playgrade.source import Source
from playgrade.text.display import clipped, printable
from playgrade.text.encoding import plain_line_ends, to_text

Block = dict[str, Any]

MAX_CHARACTERS = 400_000
MAX_LINES = 5_000
MAX_OUTPUT_LENGTH = 4_000
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def blocks_of(files: HandInFiles, path: str, graded_as: str, mask: Mask) -> list[Block]:
    if suffix_of(path) in PICTURES:
        return [{"kind": "picture", "address": files.address(path)}]
    data = files.read(path)
    try:
        return list(_blocks(data, files, path, graded_as or path, mask))
    except Exception:  # whatever a student's file holds, the marker can still download it
        return [_notice("This file is damaged, or too large to show here. Download it to open it.")]


def source_of(path: str, data: bytes) -> Source:
    """The text that line numbers refer to, as the grader counts them."""
    if is_project(path):
        return Source(path, read_listing(data).text)
    if _is_notebook(path, data):
        try:
            notebook = read_notebook(data)
            return Source(path, notebook.script, notebook.cell_starts)
        except DamagedNotebook:
            pass
    return Source(path, decode_script(data).text if suffix_of(path) == ".py" else to_text(data))


def _blocks(data: bytes, files: HandInFiles, path: str, name: str, mask: Mask) -> Iterator[Block]:
    find_picture = partial(files.find_picture, beside=path)
    if suffix_of(path) == ".docx":
        yield _prose(prose.from_word(data, mask))
        return
    if is_project(path) and (problem := read_listing(data).problem):
        yield _notice(f"This project cannot be shown here. {problem}")
        return
    source = source_of(path, data)
    text = source.text[:MAX_CHARACTERS]
    if _is_notebook(path, data) and (cells := _cells(data)):
        yield from _notebook(cells, source, find_picture, mask)
    elif "\0" in text[:8000] or data.startswith((b"%PDF", b"{\\rtf")):
        yield _notice("This kind of file cannot be shown here. Download it to open it.")
    elif not text.strip():
        yield _notice("This file is empty.")
    elif suffix_of(path) in (".md", ".markdown"):
        yield _prose(prose.from_markdown(text, find_picture, mask))
    elif suffix_of(path) in (".html", ".htm"):
        yield _prose(prose.from_html(source.text, find_picture, mask))
        return
    else:
        yield {"kind": "code", "first": 1, "lines": highlight(text, name, mask)[:MAX_LINES]}
    if len(source.text) > MAX_CHARACTERS or len(source.lines) > MAX_LINES:
        yield _notice("Only the start of this file is shown. Download it to see the rest.")


def _is_notebook(path: str, data: bytes) -> bool:
    return suffix_of(path) == ".ipynb" or (data.lstrip().startswith(b"{") and b'"nbformat"' in data)


def _cells(data: bytes) -> list[dict[str, Any]]:
    try:
        read_notebook(data)
    except DamagedNotebook:
        return []
    document = json.loads(to_text(data), strict=False)
    return list(document["cells"] if "cells" in document else document["worksheets"][0]["cells"])


def _notebook(
    cells: list[dict[str, Any]], source: Source, find_picture: prose.PictureFinder, mask: Mask
) -> Iterator[Block]:
    starts = enumerate(source.cell_starts, start=1)
    for cell in cells:
        text = plain_line_ends(_joined(cell.get("source", cell.get("input"))))
        if cell["cell_type"] == "code":
            number, first = next(starts)
            lines = highlight(text, "cell.py", mask)[:MAX_LINES]
            yield {"kind": "code", "first": first, "lines": lines, "cell": number}
            for output in cell.get("outputs") or ():
                yield from _output(output, mask)
        else:
            finder = partial(_attached_picture, cell.get("attachments") or {}, find_picture)
            yield _prose(prose.from_markdown(printable(text), finder, mask))


def _output(output: dict[str, Any], mask: Mask) -> Iterator[Block]:
    bundle = output.get("data") or {}
    if address := _picture_in(bundle):
        yield {"kind": "picture", "address": address}
    elif text := _joined(output.get("text") or bundle.get("text/plain") or output.get("evalue")):
        shown = clipped(_COLOUR_CODE.sub("", plain_line_ends(text)), MAX_OUTPUT_LENGTH)
        yield {"kind": "output", "text": printable(mask.text(shown))}


def _attached_picture(attachments: dict[str, Any], find_picture: prose.PictureFinder, name: str) -> str | None:
    return _picture_in(attachments.get(unquote(name.removeprefix("attachment:")), {})) or find_picture(name)


def _picture_in(bundle: dict[str, Any]) -> str | None:
    for kind in PICTURES.values():
        if content := printable(_joined(bundle.get(kind))):
            is_base64 = not content.lstrip().startswith("<")
            return f"data:{kind};base64,{''.join(content.split())}" if is_base64 else f"data:{kind},{quote(content)}"
    return None


def _joined(text: Any) -> str:
    return "".join(map(str, text)) if isinstance(text, list) else str(text or "")


def _prose(markup: str) -> Block:
    return {"kind": "prose", "html": markup}


def _notice(text: str) -> Block:
    return {"kind": "notice", "text": text}
