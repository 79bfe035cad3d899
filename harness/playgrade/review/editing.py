"""Checks what the page asks to save, and saves it."""

from contextlib import suppress
from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from playgrade.results.json import valid_text
from playgrade.results.scoring import ZERO, rounded
from playgrade.review.class_state import ClassState, Student
from playgrade.review.documents import source_of
from playgrade.review.files import HandInFiles
from playgrade.store.mark_log import Conflict, MarkLog, SavedComment, SavedMark, now
from playgrade.verdict import SourceLine

Marker = Annotated[str, Meta(min_length=1, max_length=80)]
Version = Annotated[int, Meta(ge=0, le=2**53)]
Digest = Annotated[str, Meta(pattern=r"\A([0-9a-f]{32})?\Z")]


class Refusal(Exception):
    """Something that cannot be saved. The message is for the marker."""


class MarkRequest(Struct, frozen=True):
    """A request to save a mark.

    `worth` and `digest` are as the page showed them, so a regrade in the meantime flags the mark.
    """

    marker: Marker
    version: Version
    check: str
    points: Annotated[float, Meta(ge=-1e6, le=1e6)] | None  # None gives the check back to the grader
    worth: Annotated[float, Meta(ge=-1e6, le=1e6)]
    digest: Digest
    failed: bool = False


class CommentRequest(Struct, frozen=True):
    marker: Marker
    version: Version
    id: Annotated[str, Meta(pattern=r"\A[\w-]{1,40}\Z")]
    check: str
    text: Annotated[str, Meta(max_length=10_000)]  # blank removes the comment
    digest: Digest
    file: Annotated[int, Meta(ge=0)] | None = None
    line: Annotated[int, Meta(ge=1)] = 1


class CopyMarkRequest(Struct, frozen=True):
    """A request to give one student's mark to others too."""

    marker: Marker
    version: Version
    check: str
    grading: str
    others: list[str]


class UndoRequest(Struct, frozen=True):
    marker: Marker
    versions: list[Version]


def save_mark(state: ClassState, student: Student, request: MarkRequest) -> int:
    _require_check(student, request.check)
    mark = None
    if request.points is not None:
        points, worth = _in_range(request.points, request.worth), rounded(request.worth)
        mark = SavedMark(request.check, points, worth, request.digest, request.marker, now(), request.failed)
    target = f"check:{request.check}"
    return state.marks.put(student.result.id, target, mark, seen=request.version, marker=request.marker)


def copy_mark(state: ClassState, student: Student, request: CopyMarkRequest) -> list[int]:
    """Give one student's mark to others, and return the new versions.

    Whoever has a mark from a person keeps it, and whoever handed in nothing gets none.
    """
    target = f"check:{request.check}"
    original = state.edits[student.result.id].get(target)
    if not (original and original.version == request.version and isinstance(original.value, SavedMark)):
        raise Conflict(original)
    if request.grading != state.grading:
        raise Refusal("The class has been graded again meanwhile.")
    versions = []
    for other in filter(None, map(state.students.get, request.others)):
        earlier = state.edits[other.result.id].get(target)
        if other.result.missing or (earlier and earlier.value):
            continue
        mark = replace(original.value, digest=other.entry.digest, by=request.marker, at=now())
        with suppress(Conflict):
            seen = earlier.version if earlier else 0
            versions.append(state.marks.put(other.result.id, target, mark, seen=seen, marker=request.marker))
    return versions


def undo(marks: MarkLog, request: UndoRequest) -> None:
    """Undo all that can be, and then report the first that cannot."""
    conflicts = []
    for version in request.versions:
        try:
            marks.undo(version, marker=request.marker)
        except Conflict as conflict:
            conflicts.append(conflict)
    if conflicts:
        raise conflicts[0]


def save_comment(state: ClassState, student: Student, request: CommentRequest) -> int:
    target = f"comment:{request.id}"
    earlier = state.edits[student.result.id].get(target)
    comment = None
    if text := request.text.strip():
        if earlier and isinstance(earlier.value, SavedComment):
            text = student.name_mask.restore(text, earlier.value.text)
            comment = replace(earlier.value, text=text, by=request.marker, at=now())
            if comment.line is None:
                comment = replace(comment, digest=request.digest)
        else:
            comment = SavedComment(request.check, text, request.digest, request.marker, now(), _line(state, request))
    return state.marks.put(student.result.id, target, comment, seen=request.version, marker=request.marker)


def _require_check(student: Student, id: str) -> None:
    if all(check.id != id for check in student.result.checks):
        raise Refusal(f"The rubric no longer has the item {id}.")


def _in_range(points: float, worth: float) -> Decimal:
    worst, best = sorted((ZERO, rounded(worth)))
    if not worst <= rounded(points) <= best:
        raise Refusal(f"This item takes from {worst} to {best} points.")
    return rounded(points)


def _line(state: ClassState, request: CommentRequest) -> SourceLine | None:
    if request.file is None:
        return None
    files = HandInFiles(state.folder, request.digest)
    if request.file >= len(files.paths):
        raise Refusal("The hand-in has no such file.")
    path = files.paths[request.file]
    line = source_of(path, files.read(path)).quote(request.line)
    return replace(line, text=valid_text(line.text))
