"""Lists and reads files on disk without following links or opening pipes."""

import os
import stat
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from playgrade.intake.collecting import VIRTUAL_ENVIRONMENT_MARKERS, Collector, is_clutter, safe_path

# In case a file is swapped for a link or a pipe after it was listed. Windows has only the last flag.
_OPEN_FLAGS = os.O_RDONLY | sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


@dataclass(frozen=True)
class DiskFile:
    path: str  # inside the hand-in
    location: Path
    size: int = 0
    skip_reason: str = ""  # why it is not read


def describe(path: str, location: Path) -> DiskFile:
    try:
        status = location.lstat()
    except OSError as error:
        return DiskFile(path, location, skip_reason=_unreadable(error))
    if stat.S_ISREG(status.st_mode):
        return DiskFile(path, location, status.st_size)
    skip_reason = "it is a link" if stat.S_ISLNK(status.st_mode) else "it is a pipe, a socket or a device"
    return DiskFile(path, location, skip_reason=skip_reason)


def walk(root: Path, collector: Collector, under: str = "") -> Iterator[DiskFile]:
    """The files under a folder, shallowest first and by name, less the clutter."""
    folders = deque([(under, root)])
    while folders:
        prefix, folder = folders.popleft()
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield DiskFile(prefix or "The folder", folder, skip_reason=_unreadable(error))
            continue
        is_environment = prefix != under and any(entry.name in VIRTUAL_ENVIRONMENT_MARKERS for entry in entries)
        for entry in entries:
            collector.count_entries()
            if is_clutter(entry.name) or (is_environment and not entry.is_file(follow_symlinks=False)):
                continue
            path = safe_path(f"{prefix}/{entry.name}")
            if entry.is_dir(follow_symlinks=False):
                folders.append((path, Path(entry.path)))
            else:
                yield describe(path, Path(entry.path))


def read(file: DiskFile, collector: Collector) -> bytes | None:
    """The file's bytes, or None with a note of why not."""
    skip_reason = file.skip_reason
    if not skip_reason:
        collector.reserve(file.path, file.size)
        try:
            with open(os.open(file.location, _OPEN_FLAGS), "rb") as stream:
                return stream.read(file.size)
        except OSError as error:
            skip_reason = _unreadable(error)
    collector.note(f"{file.path} was left out: {skip_reason}.")
    return None


def _unreadable(error: OSError) -> str:
    return f"it cannot be read ({error.strerror})"
