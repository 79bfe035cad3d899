"""Replaces the output file whole or not at all, even where it is the template."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from playgrade.errors import UsageError
from playgrade.report.text import one_line

LONGEST_NAME = 50  # at four bytes a character, a name still fits every file system


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    if path.exists() and not path.is_file():
        raise UsageError(f"{path} is not an ordinary file. Give --out the name of one.")
    draft = target.with_name(f".playgrade-{secrets.token_hex(4)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)  # a private gradebook stays private
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}. No file was changed.") from error


def path_part(text: str) -> str:
    """One name in a zip, which unpacks on any system and stays in its folder."""
    return re.sub(r'[\\/:*?"<>|\t]+', "-", one_line(text))[:LONGEST_NAME].strip(" .~") or "-"
