"""Gives each run a fresh copy of the hand-in."""

import os
import shutil
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from operator import attrgetter
from pathlib import Path

from playgrade.process.allowance import ALLOWANCE

# Copies are dated long ago, so that any write shows, however coarse the file system's clock.
COPY_TIME = 1_000_000_000
# Windows deletes nothing that is in use, as it may be for a moment by an ended process or a virus scanner.
RETRY_SECONDS = (0, 0.05, 0.2, 1)

_STAMP = attrgetter("st_mode", "st_mtime_ns", "st_ctime_ns")


class Folder:
    """A temporary copy of a hand-in.

    `work` holds the hand-in and is the run's current folder; `scratch` is its home and temporary folder.
    Files whose names start with "../" lie above `work`, which is nested deeply enough to keep them inside the copy.
    """

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.root = Path(tempfile.mkdtemp(prefix="playgrade-")).resolve()
        depth = max((name.split("/").count("..") for name in files), default=0)
        self.work = self.root.joinpath("work", *["folder"] * depth)
        self.scratch = self.root / "scratch"
        self.writable = (str(self.root / "work"), str(self.scratch))
        self.size = sum(map(len, files.values()))
        try:
            self._fill(files)
        except BaseException:
            self.remove()
            raise
        self._paths = [str(path) for path in (self.root, *self.root.rglob("*"))]
        self._stamps = _stamps(self._paths)
        self.entries = len(self._paths)

    def _fill(self, files: Mapping[str, bytes]) -> None:
        self.work.mkdir(parents=True)
        self.scratch.mkdir()
        for name, content in files.items():
            path = self.work / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        for path in self.root.rglob("*"):
            os.utime(path, (COPY_TIME, COPY_TIME))

    @property
    def untouched(self) -> bool:
        """Whether no run has changed it. Most runs write nothing, and then their copy serves again."""
        try:
            return _stamps(self._paths) == self._stamps
        except OSError:
            return False

    def exceeds_disk_limit(self) -> bool:
        """Whether the run's files exceed the disk limit. Only the portable runner needs this."""
        size = entries = 0
        for parent, folders, files in os.walk(self.root):
            entries += len(folders) + len(files)
            for name in files:
                with suppress(OSError):
                    size += os.lstat(os.path.join(parent, name)).st_size
            if size > self.size + ALLOWANCE.disk_mb * 2**20 or entries > self.entries + ALLOWANCE.files:
                return True
        return False

    def remove(self) -> None:
        with suppress(RecursionError):
            shutil.rmtree(self.root, ignore_errors=True)
        for pause in RETRY_SECONDS if os.name == "nt" else (0,):
            if not os.path.lexists(self.root):
                return
            time.sleep(pause)
            with suppress(OSError):
                (_make_writable if os.name == "nt" else _flatten)(self.root)
            shutil.rmtree(self.root, ignore_errors=True)


def _make_writable(root: Path) -> None:
    """Make every file writable, since Windows does not delete a read-only one."""
    for path in root.rglob("*"):
        path.chmod(0o700)


def _flatten(root: Path) -> None:
    """Open every folder and move it to the top: a program may have closed them, or nested them too deep to name."""
    root.chmod(0o700)
    waiting = [str(root)]
    while waiting:
        with os.scandir(waiting.pop()) as entries:
            folders = [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
        for folder in folders:
            os.chmod(folder, 0o700)
            waiting.append(tempfile.mkdtemp(dir=root))
            os.rename(folder, waiting[-1])


def _stamps(paths: list[str]) -> list[tuple[int, int, int]]:
    return list(map(_STAMP, map(os.lstat, paths)))
