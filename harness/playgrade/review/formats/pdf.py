"""PDF files, as pictures of their pages. Only a confined child reads the file."""

import base64
import json
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from playgrade.process.limits import Limits
from playgrade.process.transport import HarnessFault
from playgrade.review.formats import blocks
from playgrade.review.formats.blocks import Block
from playgrade.review.masking import Mask
from playgrade.run.run_spec import RunSpec
from playgrade.run.runner import Runner
from playgrade.run.session import Session
from playgrade.source import Source
from playgrade.text.encoding import plain_line_ends
from playgrade.verdict import Decided

READER = Path(__file__).with_name("pdf_reader.py")
LIMITS = Limits(seconds=10, memory_mb=1024, output_kb=32_768)

# Pages are served from several threads, and a fork server takes one request at a time.
_one_at_a_time = threading.Lock()


class UnreadablePdf(Exception):
    """A PDF that cannot be shown. The message is for the marker."""


@dataclass(frozen=True)
class _Contents:
    count: int
    pages: list[dict[str, Any]]  # the size and text of the first ones


def is_pdf(data: bytes) -> bool:
    return data.lstrip()[:5] == b"%PDF-"


def blocks_of_pdf(data: bytes) -> Iterator[Block]:
    contents = _contents(data)
    for index, page in enumerate(contents.pages):
        yield {"kind": "page", "index": index, "size": page["size"], "hasText": bool(page["text"].strip())}
    if contents.count > len(contents.pages):
        yield blocks.notice(f"Only {len(contents.pages)} of {contents.count} pages are shown. Download the rest.")


def text_of_pdf(data: bytes) -> str:
    text = "\n\n".join(page["text"] for page in _contents(data).pages)
    return plain_line_ends(re.sub("[\x02\ufffe]", "-\n", text))  # PDFium's marks for a hyphen that ends a line


def draw_page(data: bytes, index: int, mask: Mask) -> bytes:
    """Return a page as a PNG file, with the names in its text blacked out."""
    with _reading(data, str(index)) as session:
        session.send(json.dumps(mask.spans(_answer(session))))
        return base64.b64decode(_answer(session))


@lru_cache(maxsize=2)
def _contents(data: bytes) -> _Contents:
    with _reading(data) as session:
        return _Contents(**_answer(session))


@contextmanager
def _reading(data: bytes, *arguments: str) -> Iterator[Session]:
    source = Source(READER.name, READER.read_text(encoding="utf-8"))
    files = {source.name: source.text.encode(), "handed-in.pdf": data}
    try:
        with _one_at_a_time, Runner(files, {source.name: source}, LIMITS) as runner:
            yield Session(runner, sys.executable, RunSpec(source.name, arguments=arguments))
    except (Decided, HarnessFault) as error:
        reason = error.verdict.message if isinstance(error, Decided) else str(error)
        raise UnreadablePdf(f"The PDF reader could not run ({reason}). Download the file to open it.") from error


def _answer(session: Session) -> Any:
    if session.ending and session.broke:
        is_locked = "password" in session.ending.message
        cause = "needs a password" if is_locked else "is damaged, or too large to show here"
        raise UnreadablePdf(f"This PDF {cause}. Download it to open it.")
    return json.loads(session.last.reply.splitlines()[-1])
