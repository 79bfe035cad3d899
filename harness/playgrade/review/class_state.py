"""The class in memory, kept in step with regrades and with other markers."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from playgrade.results.behaviour import behaviour_of
from playgrade.results.model import SubmissionResult
from playgrade.review.masking import NameMask, Names
from playgrade.store.apply_marks import apply_marks
from playgrade.store.mark_log import Edit, MarkLog
from playgrade.store.shares import ShareStore
from playgrade.store.snapshot import SNAPSHOT_NAME, SnapshotEntry, SnapshotReader


@dataclass
class Student:
    """One hand-in as the page lists it. It may be a group's."""

    key: str  # stands for the id in addresses, and says nothing of it
    alias: str
    entry: SnapshotEntry  # less what the runs printed, so that a large class takes little memory
    result: SubmissionResult  # with marks
    everyone: Names  # the whole class's, and the roster's
    last_edit: int = 0
    groups: tuple[int, ...] = ()  # for each check, a number shared by those who went wrong alike; 0 for none

    @cached_property
    def name_mask(self) -> NameMask:
        return NameMask(self.everyone, self.result)


class ClassState:
    """The graded class with its marks. One thread at a time may use it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.marks = MarkLog(folder)
        self.shares = ShareStore(folder)
        self.last_edit = 0
        self.edits: dict[str, dict[str, Edit]] = defaultdict(dict)  # the latest, by student's id and target
        self.students: dict[str, Student] = {}  # by key
        self.grading = snapshot_version(folder)
        self.snapshot = SnapshotReader(folder)
        self.marks.create()
        self.shares.owners()  # a damaged file is reported before the page opens
        self._load_students()
        self.refresh()

    def refresh(self) -> None:
        if (grading := snapshot_version(self.folder)) not in ("", self.grading):
            outdated, self.snapshot = self.snapshot, SnapshotReader(self.folder)
            outdated.close()
            self._load_students()
            self.grading = grading
        edits = self.marks.edits(after=self.last_edit)
        for edit in edits:
            self.edits[edit.student][edit.target] = edit
            self.last_edit = edit.number
        for id in {edit.student for edit in edits}:
            if student := self.students.get(key_of(id)):
                self._apply_marks(student)

    def marks_left_out(self) -> int:
        """How many marks and comments belong to a student or a check that is no longer there."""
        count = 0
        for id, edits in self.edits.items():
            student = self.students.get(key_of(id))
            checks = {"", *(check.id for check in student.result.checks)} if student else set()
            count += sum(edit.value.check not in checks for edit in edits.values() if edit.value)
        return count

    def _load_students(self) -> None:
        entries = {key_of(entry.result.id): _without_exchanges(entry) for entry in self.snapshot.entries()}
        numbers = {key: number for number, key in enumerate(sorted(entries), start=1)}
        names = Names(entry.result for entry in entries.values())
        self.name_mask = NameMask(names)  # for text that is no one student's
        self.students = {
            key: Student(key, f"Student {numbers[key]}", entry, entry.result, names) for key, entry in entries.items()
        }
        groups = {"": 0}
        for student in self.students.values():
            self._apply_marks(student)
            behaviours = map(behaviour_of, student.entry.result.checks)
            student.groups = tuple(groups.setdefault(each, len(groups)) for each in behaviours)

    def _apply_marks(self, student: Student) -> None:
        edits = self.edits[student.result.id].values()
        student.result = apply_marks(student.entry, (edit.value for edit in edits), self.snapshot.outline.needs)
        student.last_edit = max((edit.number for edit in edits), default=0)


def key_of(id: str) -> str:
    return hashlib.sha256(id.encode()).hexdigest()[:12]


def snapshot_version(folder: Path) -> str:
    """Return a value that changes whenever the class is graded again."""
    with suppress(OSError):
        status = (folder / SNAPSHOT_NAME).stat()
        return f"{status.st_ino}-{status.st_mtime_ns}"
    return ""


def _without_exchanges(entry: SnapshotEntry) -> SnapshotEntry:
    checks = tuple(
        replace(check.without_runs(), transcript=check.transcript and replace(check.transcript, exchanges=()))
        for check in entry.result.checks
    )
    return replace(entry, result=replace(entry.result, checks=checks))
