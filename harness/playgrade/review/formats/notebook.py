"""A notebook's cells and their saved output."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import quote, unquote

from playgrade.intake.notebook import DamagedNotebook, read_notebook
from playgrade.review.files import PICTURES, suffix_of
from playgrade.review.formats import blocks, prose
from playgrade.review.formats.blocks import Block
from playgrade.review.masking import Mask
from playgrade.source import Source
from playgrade.text.display import clipped, printable
from playgrade.text.encoding import plain_line_ends, to_text

MAX_OUTPUT_LENGTH = 4_000
MAX_JSON_LINE_LENGTH = 400  # a picture is one line
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_OLD_KINDS = {"png": "image/png", "jpeg": "image/jpeg", "svg": "image/svg+xml", "html": "text/html"}  # of format 3


def is_notebook(path: str, data: bytes) -> bool:
    return suffix_of(path) == ".ipynb" or (data.lstrip().startswith(b"{") and b'"nbformat"' in data)


def cells_of(data: bytes) -> list[dict[str, Any]]:
    """Return a notebook's cells, or none if it is damaged."""
    try:
        read_notebook(data)
    except DamagedNotebook:
        return []
    document = json.loads(to_text(data), strict=False)
    return list(document["cells"] if "cells" in document else document["worksheets"][0]["cells"])


def as_json(data: bytes) -> str:
    """Return a notebook's JSON, laid out to be read."""
    text = json.dumps(json.loads(to_text(data), strict=False), indent=1, ensure_ascii=False)
    return "\n".join(clipped(line, MAX_JSON_LINE_LENGTH) for line in text.split("\n"))


def blocks_of_cells(
    cells: list[dict[str, Any]], source: Source, find_picture: prose.PictureFinder, mask: Mask
) -> Iterator[Block]:
    starts = enumerate(source.cell_starts, start=1)
    for cell in cells:
        text = plain_line_ends(_joined(cell.get("source", cell.get("input"))))
        if cell["cell_type"] == "code":
            number, first = next(starts)
            yield from blocks.code(text, "cell.py", mask, first=first, cell=number)
            for output in cell.get("outputs") or ():
                yield _output(output, mask)
        elif cell["cell_type"] == "raw":
            yield _plain(text, mask)
        else:
            finder = partial(_attached_picture, cell.get("attachments") or {}, find_picture)
            yield blocks.prose(prose.from_markdown(printable(text), finder, mask))


def _output(output: dict[str, Any], mask: Mask) -> Block:
    if "ename" in output or "traceback" in output:
        return {**_plain(_error(output), mask), "error": True}
    bundle = output.get("data") or {kind: output[old] for old, kind in _OLD_KINDS.items() if old in output}
    if address := _picture_in(bundle):
        return blocks.picture(address)
    # Beside either of these, the plain text is often only "<IPython.core.display.HTML object>".
    for kind, render in (("text/markdown", prose.from_markdown), ("text/html", prose.from_html)):
        if markup := printable(_joined(bundle.get(kind))):
            return blocks.prose(render(markup, lambda name: None, mask))
    text = _joined(output.get("text") or bundle.get("text/plain"))
    return _plain(text or (f"[output of the kind {', '.join(bundle)}: see the source]" if bundle else ""), mask)


def _error(output: dict[str, Any]) -> str:
    """Return a saved error's traceback, which ends with its type and message."""
    last = ": ".join(filter(None, (_joined(output.get("ename")), _joined(output.get("evalue")))))
    traceback = _COLOUR_CODE.sub("", "\n".join(map(str, output.get("traceback") or ()))).strip()
    return traceback if last in traceback else f"{traceback}\n{last}".lstrip()


def _plain(text: str, mask: Mask) -> Block:
    shown = clipped(_COLOUR_CODE.sub("", plain_line_ends(text)), MAX_OUTPUT_LENGTH)
    return {"kind": "output", "text": printable(mask.text(shown))}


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
