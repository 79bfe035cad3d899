"""A handed-in file as blocks that the page can show: code, prose, output, pictures, pages and notices."""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from playgrade.intake.notebook import DamagedNotebook, read_notebook
from playgrade.intake.scripts import decode_script
from playgrade.review.files import PICTURES, HandInFiles, suffix_of
from playgrade.review.formats import blocks, notebook, pdf, prose, word
from playgrade.review.formats.blocks import Block
from playgrade.review.masking import Mask
from playgrade.scratch.listing import read_listing
from playgrade.scratch_project import is_project
from playgrade.source import Source
from playgrade.text.encoding import to_text

MARKDOWN, HTML = (".md", ".markdown"), (".html", ".htm")


def blocks_of(files: HandInFiles, path: str, graded_as: str, mask: Mask) -> list[Block]:
    """Return a file as it is meant to be seen. Where that is not its source, the first block names the other view."""
    if suffix_of(path) in PICTURES:
        return _with_source([blocks.picture(files.address(path))], "Source" if suffix_of(path) == ".svg" else "")
    return _or_why_not(_blocks(files.read(path), files, path, graded_as or path, mask))


def source_blocks_of(files: HandInFiles, path: str, mask: Mask) -> list[Block]:
    """Return the source of a rendered file, or the text of one whose source is not for reading."""
    return _or_why_not(_source_blocks(files.read(path), path, mask))


def source_of(path: str, data: bytes) -> Source:
    """The text that line numbers refer to, as the grader counts them."""
    if is_project(path):
        return Source(path, read_listing(data).text)
    if pdf.is_pdf(data):
        return Source(path, pdf.text_of_pdf(data))
    if suffix_of(path) == ".docx":
        return Source(path, word.text_of_word(data))
    if notebook.is_notebook(path, data):
        with suppress(DamagedNotebook):
            read = read_notebook(data)
            return Source(path, read.script, read.cell_starts)
    return Source(path, decode_script(data).text if suffix_of(path) == ".py" else to_text(data))


def _or_why_not(found: Iterator[Block]) -> list[Block]:
    try:
        return list(found)
    except pdf.UnreadablePdf as error:
        return [blocks.notice(str(error))]
    except Exception:  # whatever a student's file holds, the marker can still download it
        return [blocks.notice("This file is damaged, or too large to show here. Download it to open it.")]


def _blocks(data: bytes, files: HandInFiles, path: str, name: str, mask: Mask) -> Iterator[Block]:
    find_picture = partial(files.find_picture, beside=path)
    if pdf.is_pdf(data):
        yield from _with_source(pdf.blocks_of_pdf(data), "Text")
        return
    if suffix_of(path) == ".docx":
        yield from _with_source([blocks.prose(word.from_word(data, mask))], "Text")
        return
    if is_project(path) and (problem := read_listing(data).problem):
        yield blocks.notice(f"This project cannot be shown here. {problem}")
        return
    source = source_of(path, data)
    text = source.text[: blocks.MAX_CHARACTERS]
    if notebook.is_notebook(path, data) and (cells := notebook.cells_of(data)):
        yield from _with_source(notebook.blocks_of_cells(cells, source, find_picture, mask), "Source")
    elif "\0" in text[:8000] or data.startswith(b"{\\rtf"):
        yield blocks.notice("This kind of file cannot be shown here. Download it to open it.")
    elif not text.strip():
        yield blocks.notice("This file is empty.")
    elif suffix_of(path) in MARKDOWN:
        yield from _with_source([blocks.prose(prose.from_markdown(text, find_picture, mask))], "Source")
        if text != source.text:
            yield blocks.notice(blocks.ONLY_THE_START)
    elif suffix_of(path) in HTML:
        yield from _with_source([blocks.prose(prose.from_html(source.text, find_picture, mask))], "Source")
    else:
        yield from blocks.code(source.text, name, mask)


def _with_source(found: Iterable[Block], label: str) -> list[Block]:
    first, *others = found
    return [{**first, "source": label}, *others]


def _source_blocks(data: bytes, path: str, mask: Mask) -> Iterator[Block]:
    if notebook.is_notebook(path, data):
        # A notebook's lines are counted through its code cells, so these take no comments.
        yield from blocks.code(notebook.as_json(data), "notebook.json", mask, unnumbered=True)
    elif not (text := source_of(path, data).text).strip():
        yield blocks.notice("This file holds no text.")
    else:
        yield from blocks.code(_with_plain_letters(text), path, mask)


def _with_plain_letters(markup: str) -> str:
    """Spell out letters such as `&uacute;`, which would keep a name from being hidden."""
    return re.sub(r"&#?\w{1,8};", lambda m: letter if (letter := html.unescape(m[0])).isalpha() else m[0], markup)
