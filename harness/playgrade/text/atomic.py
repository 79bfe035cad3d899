"""Replaces a file whole or not at all."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playgrade.errors import UsageError


@contextmanager
def replacing(path: Path, advice: str = "", *, holds_lock: bool = False) -> Iterator[Path]:
    """Yield a path to write a draft to, and move the draft to `path` if the block succeeds.

    A failure to write becomes a UsageError that ends with `advice`. Where the caller holds the folder's lock, the
    draft's name is fixed, so that the next run clears away one left by a killed process.
    """
    draft = path.parent / (f".{path.name}.part" if holds_lock else f".playgrade-{secrets.token_hex(4)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror or error}. {advice}".rstrip()) from error


def replace_bytes(path: Path, data: bytes) -> None:
    """Write `data` to `path`, whole or not at all."""
    with replacing(path) as draft:
        draft.write_bytes(data)
