"""Adds text to the end of a rubric, and changes no byte of what is there."""

import os
import shutil
import tempfile
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.rubric.load import load_rubric
from playgrade.text.encoding import decode


def append_to_rubric(path: Path, block: str, *, rehearsal: bool = False) -> None:
    """The rubric is replaced at once, and only by one that loads. A rehearsal stops short of that."""
    target = path.resolve()
    if not os.access(target, os.W_OK):
        raise UsageError(f"{path} is read-only.")
    # Beside the rubric as it was named, since that is where its players are found.
    descriptor, name = tempfile.mkstemp(prefix=".rubric-", suffix=".toml", dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(_extended(target.read_bytes(), block))
            file.flush()
            os.fsync(file.fileno())
        try:
            load_rubric(draft)
        except UsageError as error:
            cause = str(error).replace(str(draft), "it")
            raise UsageError(f"A [[check]] table cannot be added to {path}: with one, {cause}") from None
        if not rehearsal:
            shutil.copymode(target, draft)
            shutil.move(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _extended(data: bytes, block: str) -> bytes:
    decoded = decode(data)
    text, raw, encoding = decoded.text, decoded.exact, decoded.codec
    line_end = max(("\n", "\r\n", "\r"), key=lambda end: raw.count(end) - (end != "\r\n") * raw.count("\r\n"))
    gap = "" if text.endswith("\n\n") else "\n" if text.endswith("\n") else "\n\n"
    return data + "".join(_storable(letter, encoding) for letter in gap + block).replace("\n", line_end).encode(
        encoding
    )


def _storable(letter: str, encoding: str) -> str:
    try:
        letter.encode(encoding)
    except UnicodeEncodeError:
        return f"\\U{ord(letter):08x}"
    return letter
