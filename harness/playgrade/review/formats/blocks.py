"""The pieces that the page shows a file in."""

from typing import Any

from playgrade.review.highlighting import highlight
from playgrade.review.masking import Mask

Block = dict[str, Any]

MAX_CHARACTERS = 400_000
MAX_LINES = 5_000
ONLY_THE_START = "Only the start of this file is shown. Download it to see the rest."


def code(text: str, file_name: str, mask: Mask, **more: object) -> list[Block]:
    """Return highlighted lines, and a notice if there are too many to show."""
    lines = highlight(text[:MAX_CHARACTERS], file_name, mask)
    block = {"kind": "code", "first": 1, "lines": lines[:MAX_LINES], **more}
    return [block, notice(ONLY_THE_START)] if len(text) > MAX_CHARACTERS or len(lines) > MAX_LINES else [block]


def prose(markup: str) -> Block:
    return {"kind": "prose", "html": markup}


def picture(address: str) -> Block:
    return {"kind": "picture", "address": address}


def notice(text: str) -> Block:
    return {"kind": "notice", "text": text}
