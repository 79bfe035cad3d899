"""Opens a report's file for writing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from playgrade.text.atomic import replacing

_ADVICE = "The marks are saved: once there is room and permission to write, the same command finishes the reports."


@contextmanager
def open_report(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Yield a text file that replaces `path` once it is whole. The caller holds the folder's lock."""
    with (
        replacing(path, _ADVICE, holds_lock=True) as draft,
        draft.open("w", encoding=encoding, errors="backslashreplace", newline="") as file,
    ):
        yield file
