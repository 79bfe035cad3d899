"""What runs have in common, and the probe is therefore told before any one of them."""

from typing import NamedTuple

from playgrade.process.folders import Folder
from playgrade.process.limits import Limits


class Launch(NamedTuple):
    """What holds for every run of one file."""

    file: str
    cells: tuple[int, ...] = ()  # where each begins, if it runs as a notebook
    foreign_paths: bool = False
    today: int | None = None  # in days since 1970
    bytecode: str | None = None  # the path at which a run that compiles leaves it
    helpers: tuple[str, ...] = ()  # other files that it compiles too, since the hand-in imports them
    preload: tuple[str, ...] = ()  # modules that a warm parent imports


class Place(NamedTuple):
    """Where a run takes place, and under which limits. Most runs have the same as the last."""

    folder: Folder
    limits: Limits
    mode: str

    def described(self) -> dict[str, object]:
        return {
            "folder": str(self.folder.work),
            "scratch": str(self.folder.scratch),
            "folders": self.folder.writable,
            "bytes": self.folder.size,
            "entries": self.folder.entries,
            "seconds": self.limits.seconds,
            "memory_mb": self.limits.memory_mb,
            "mode": self.mode,
        }
