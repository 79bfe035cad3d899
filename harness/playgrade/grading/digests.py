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
    """Each file's path and bytes, in a fixed order, less hidden files and bytecode. Links are followed."""
    return _contents(root.resolve(), "", {path.resolve() for path in leave_out})


def _contents(folder: Path, prefix: str, skipped: set[Path]) -> Iterator[tuple[str, bytes]]:
    skipped = skipped | {folder, *folder.parents}  # a link back up would never end
    _, subfolders, files = next(os.walk(folder), ("", [], []))
    for name in filter(_matters, [*sorted(files), *sorted(subfolders)]):
        path = Path(os.path.realpath(folder / name)) if (folder / name).is_symlink() else folder / name
        if path in skipped:
            continue
        if path.is_file():
            yield prefix + name, path.read_bytes()
        else:
            yield from _contents(path, f"{prefix}{name}/", skipped)


def _matters(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"
