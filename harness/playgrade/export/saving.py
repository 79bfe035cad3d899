"""Replaces the output file whole or not at all, even where it is the template."""

import os
import re
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from playgrade.errors import UsageError
from playgrade.text.atomic import replacing
from playgrade.text.display import one_line

MAX_NAME_LENGTH = 50  # at four bytes a character, a name still fits every file system


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that replaces `path` once it is whole and on disk. A link is followed, and permissions are kept."""
    if path.exists() and (not path.is_file() or _is_printed_to(path)):
        raise UsageError(f"{path} is a device or this command's own output. Give --out the name of a file.")
    target = Path(os.path.realpath(path)) if path.is_symlink() else path
    with replacing(target, "No file was changed.") as draft, draft.open("xb") as file:
        if target.exists():
            shutil.copymode(target, draft)  # a private gradebook stays private
        yield file
        file.flush()
        os.fsync(file.fileno())


def keep_copy(path: Path, folder: Path) -> Path:
    """Copy a file that is about to be replaced into a folder, under a name that is not taken, and return the copy."""
    names = (folder / f"{path.stem}.before-{number}{path.suffix}" for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    with replacing(copy, "No file was changed.") as draft:
        shutil.copy(path, draft)
    return copy


def holds_other_work(path: Path) -> bool:
    """Whether the file is a zip with anything in it but feedback or marks."""
    with suppress(OSError, zipfile.BadZipFile, ValueError, NotImplementedError):
        if path.is_file():
            with zipfile.ZipFile(path) as archive:
                return not all(name.endswith((".html", "feedback.txt", "grades.csv")) for name in archive.namelist())
    return False


def _is_printed_to(path: Path) -> bool:
    """Whether this process's output goes to the file. /dev/stdout may lead to a log, which replacing would lose."""
    return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))


def path_part(text: str) -> str:
    """Make text safe as one name in a zip, so that it unpacks on any system and stays in its folder."""
    return re.sub(r'[\\/:*?"<>|\t]+', "-", one_line(text))[:MAX_NAME_LENGTH].strip(" .~") or "-"
