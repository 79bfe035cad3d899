"""Digests of values and of folders."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path


def digest(parts: Iterable[object]) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        hashed.update(b"%d:" % len(data))
        hashed.update(data)
    return hashed.hexdigest()[:32]


def folder_contents(root: Path, leave_out: Iterable[Path] = ()) -> Iterator[tuple[str, bytes]]:
    """Each file's path and bytes, in a fixed order, less hidden files and bytecode."""
    root, skipped = root.resolve(), {path.resolve() for path in leave_out}
    for folder, subfolders, files in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if _matters(name) and Path(folder, name) not in skipped)
        for path in (Path(folder, name) for name in sorted(files) if _matters(name)):
            if path.is_file():
                yield path.relative_to(root).as_posix(), path.read_bytes()


def _matters(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"
