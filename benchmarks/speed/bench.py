"""A scratch folder of classes, and the commands that grade them."""

import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from playgrade.rubric.locate import find_assignment

from .classes import read_samples, write_class
from .measuring import Command

PLAYGRADE = Path(sys.executable).with_name("playgrade")


@dataclass(frozen=True)
class Peer:
    command: str
    checks: Path


@dataclass(frozen=True)
class Bench:
    folder: Path
    programs: Path  # with a folder of students for each assignment
    peer: Peer | None

    def class_of(self, name: str, size: int) -> Path:
        folder = self.folder / f"{name}-{size}"
        if folder.exists():
            return folder
        return write_class(folder, find_assignment(name), read_samples(self.programs / name), size)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def grade(self, assignment: str | Path, students: Path) -> Command:
        """Return a command that grades the class.

        Its output folder is new, so only a second run of this very command reuses anything.
        """
        return Command([PLAYGRADE, "grade", assignment, students, "--out", self.new_folder()], self.folder)

    def check(self, student: Path) -> Command:
        return Command([PLAYGRADE, "check", "guessit"], self._copy(student), statuses=(0, 1))

    def peer_check(self, student: Path) -> Command:
        if not self.peer:
            raise RuntimeError("This part needs --check50 and --checks.")
        words = [self.peer.command, "--dev", str(self.peer.checks), "-o", "json"]
        return Command(words, self._copy(student), statuses=(0, 1))

    def _copy(self, student: Path) -> Path:
        return Path(shutil.copytree(student, self.new_folder() / student.name))
