"""Finds the marks whose check or student has gone, and carries them over to a new id."""

from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from playgrade.errors import UsageError
from playgrade.store.mark_log import Change, Conflict, Edit, MarkLog
from playgrade.store.snapshot import SnapshotReader


@dataclass(frozen=True)
class UncountedMarks:
    """The marks and comments that are kept, and count for nothing."""

    by_check: dict[str, list[str]]  # a check that has left the rubric, and the students who were marked on it
    students: list[str]  # the ids that have left the class


class MarkedClass:
    """The latest marks in an output folder, beside the students and checks that it has now."""

    def __init__(self, folder: Path) -> None:
        self._log = MarkLog(folder)
        self._latest = {(edit.student, edit.target): edit for edit in self._log.edits()}
        self._students: set[str] = set()
        self._checks: set[str] = set()
        with closing(SnapshotReader(folder)) as snapshot:
            for entry in snapshot.entries() if self._latest else ():
                self._students.add(entry.result.id)
                self._checks.update(check.id for check in entry.result.checks)

    def uncounted(self) -> UncountedMarks:
        by_check, students = defaultdict(set), set()
        for edit in self._latest.values():
            if edit.value and edit.student not in self._students:
                students.add(edit.student)
            elif edit.value and edit.value.check and edit.value.check not in self._checks:
                by_check[edit.value.check].add(edit.student)
        return UncountedMarks({id: sorted(by_check[id]) for id in sorted(by_check)}, sorted(students))

    def move_check(self, old: str, new: str, marker: str) -> tuple[int, int]:
        """Give a former check's marks and comments to another. Return how many moved, and how many could not."""
        moves = [
            (edit, edit.student, f"check:{new}" if edit.target == f"check:{old}" else edit.target, new)
            for edit in self._latest.values()
            if edit.value and old and edit.value.check == old
        ]
        _require_move("check", old, new, self._checks, bool(moves))
        return self._move(moves, marker)

    def move_student(self, old: str, new: str, marker: str) -> tuple[int, int]:
        """Give a former id's marks and comments to another. Return how many moved, and how many could not."""
        moves = [
            (edit, new, edit.target, edit.value.check)
            for edit in self._latest.values()
            if edit.value and edit.student == old
        ]
        _require_move("student", old, new, self._students, bool(moves))
        return self._move(moves, marker)

    def _move(self, moves: list[tuple[Edit, str, str, str]], marker: str) -> tuple[int, int]:
        """Move each edit to its new student, target and check, unless a person has marked that one already."""
        changes, left = [], 0
        for edit, student, target, check in moves:
            there = self._latest.get((student, target))
            if there is not edit:
                if there and there.value:
                    left += 1
                    continue
                changes.append(Change(edit.student, edit.target, None, edit.version))
            value = edit.value and replace(edit.value, check=check)
            changes.append(Change(student, target, value, there.version if there else 0))
        try:
            self._log.put_all(changes, marker=marker)
        except Conflict:
            raise UsageError("Someone changed one of these marks meanwhile. Nothing was moved: try again.") from None
        return len(moves) - left, left


def _require_move(noun: str, old: str, new: str, present: set[str], has_marks: bool) -> None:
    if not has_marks:
        raise UsageError(f'The {noun} "{old}" has no marks or comments to move.')
    if old in present:
        raise UsageError(f'The {noun} "{old}" is still there, so its marks count. Grade again after renaming it.')
    if new not in present:
        raise UsageError(f'The class, as it was last graded, has no {noun} "{new}".')
