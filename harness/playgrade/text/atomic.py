"""Files that are replaced whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from playgrade.errors import UsageError


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """The draft's name is fixed, so one left by a killed grader is used up. The caller holds the folder's lock."""
    draft = path.with_name(f".{path.name}.part")
    try:
        try:
            with draft.open("w", encoding=encoding, errors="backslashreplace", newline="") as file:
                yield file
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(
            f"Cannot write {path}: {error.strerror}. The marks are saved: "
            "once there is room and permission to write, the same command finishes the reports."
        ) from error
