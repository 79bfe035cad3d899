"""Checks what the page asks to save, and saves it."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from playgrade.results.json import valid_text
from playgrade.results.scoring import ZERO, rounded
from playgrade.review.class_state import ClassState, Student
from playgrade.review.documents import source_of
from playgrade.review.files import HandInFiles
from playgrade.store.mark_log import Change, Conflict, EditValue, MarkLog, SavedComment, SavedMark, now
from playgrade.verdict import SourceLine

Marker = Annotated[str, Meta(min_length=1, max_length=80)]
Version = Annotated[int, Meta(ge=0, le=2**53)]
Text = Annotated[str, Meta(max_length=10_000)]
Digest = Annotated[str, Meta(pattern=r"\A([0-9a-f]{32})?\Z")]


class Refusal(Exception):
    """Something that cannot be saved. The message is for the marker."""


class Request(Struct, frozen=True, kw_only=True):
    """A request to change something of one student's, and of `others` who are marked together with them.

    Every field is as the page showed it.
    """

    marker: Marker
    version: Version
    check: str
    others: list[str] = []
    grading: str = ""  # the one in which the others were listed


class MarkRequest(Request, frozen=True):
    """A request to save a mark. A regrade that has changed `worth` or `digest` in the meantime flags the mark."""

    points: Annotated[float, Meta(ge=-1e6, le=1e6)] | None  # None gives the check back to the grader
    worth: Annotated[float, Meta(ge=-1e6, le=1e6)]
    digest: Digest
    failed: bool = False
    reason: Text | None = None  # None keeps the earlier reason, if the points stay too


class ReasonRequest(Request, frozen=True):
    reason: Text


class CommentRequest(Request, frozen=True):
    id: Annotated[str, Meta(pattern=r"\A[\w-]{1,40}\Z")]
    text: Text  # blank removes the comment
    digest: Digest
    file: Annotated[int, Meta(ge=0)] | None = None
    line: Annotated[int, Meta(ge=1)] = 1


class UndoRequest(Struct, frozen=True):
    marker: Marker
    versions: list[Version]


def save_mark(state: ClassState, student: Student, request: MarkRequest) -> list[int]:
    _require_check(student, request.check)
    if request.points is None:
        return _replace_marks(state, student, request, None)
    points, worth = _in_range(request.points, request.worth), rounded(request.worth)
    earlier = _mark_of(state, student, request.check)
    reason = earlier.reason if earlier else ""
    if request.reason is not None:
        reason = student.name_mask.restore(request.reason.strip(), reason)
    elif earlier and (earlier.points, earlier.failed and not worth) != (points, request.failed and not worth):
        reason = ""
    mark = SavedMark(request.check, points, worth, request.digest, request.marker, now(), request.failed, reason)
    return _replace_marks(state, student, request, mark)


def save_reason(state: ClassState, student: Student, request: ReasonRequest) -> list[int]:
    earlier = _mark_of(state, student, request.check)
    if not earlier:
        raise Refusal("A reason goes with a mark. Give one, or press Esc in the reason's box.")
    reason = student.name_mask.restore(request.reason.strip(), earlier.reason)
    mark = replace(earlier, reason=reason, by=request.marker, at=now())
    target = f"check:{request.check}"
    changes = [Change(student.result.id, target, mark, request.version)]
    for other in _others(state, student, request):
        if (own := _mark_of(state, other, request.check)) and _are_one_mark(own, earlier):
            changes.append(_copy(state, other, target, mark, own.digest))
    return state.marks.put_all(changes, marker=request.marker)


def copy_mark(state: ClassState, student: Student, request: Request) -> list[int]:
    """Give one student's mark to those others who have none from a person."""
    target = f"check:{request.check}"
    original = state.edits[student.result.id].get(target)
    if not (original and original.version == request.version and isinstance(original.value, SavedMark)):
        raise Conflict(original)
    mark = replace(original.value, by=request.marker, at=now())
    others = [other for other in _others(state, student, request) if not _mark_of(state, other, request.check)]
    return state.marks.put_all([_copy(state, other, target, mark) for other in others], marker=request.marker)


def undo(marks: MarkLog, request: UndoRequest) -> int:
    """Undo all that nobody has changed since, and return how many that is. If it is none, report why."""
    conflicts = marks.undo(request.versions, marker=request.marker)
    if conflicts and len(conflicts) == len(request.versions):
        raise conflicts[0]
    return len(request.versions) - len(conflicts)


def save_comment(state: ClassState, student: Student, request: CommentRequest) -> list[int]:
    target = f"comment:{request.id}"
    earlier = state.edits[student.result.id].get(target)
    comment = None
    if text := request.text.strip():
        if earlier and isinstance(earlier.value, SavedComment):
            if not request.version and text == earlier.value.text:  # it is sent again, since the answer was lost
                return [edits[target].version for edits in state.edits.values() if target in edits]
            text = student.name_mask.restore(text, earlier.value.text)
            comment = replace(earlier.value, text=text, by=request.marker, at=now())
            if comment.line is None:
                comment = replace(comment, digest=request.digest)
        else:
            comment = SavedComment(request.check, text, request.digest, request.marker, now(), _line(state, request))
    changes = [Change(student.result.id, target, comment, request.version)]
    if comment and not comment.line:
        changes += [_copy(state, other, target, comment) for other in _others(state, student, request)]
    return state.marks.put_all(changes, marker=request.marker)


def _replace_marks(state: ClassState, student: Student, request: Request, mark: SavedMark | None) -> list[int]:
    """Replace a student's mark, and that of the others, except those who were marked apart from this student."""
    target = f"check:{request.check}"
    earlier = _mark_of(state, student, request.check)
    changes = [Change(student.result.id, target, mark, request.version)]
    for other in _others(state, student, request):
        own = _mark_of(state, other, request.check)
        if _are_one_mark(own, earlier) if own else mark:
            changes.append(_copy(state, other, target, mark))
    return state.marks.put_all(changes, marker=request.marker)


def _are_one_mark(one: SavedMark, other: SavedMark | None) -> bool:
    """Whether two students' marks were given in one step."""
    return other is not None and one == replace(other, digest=one.digest)


def _others(state: ClassState, student: Student, request: Request) -> list[Student]:
    """Return the others that a request names, less whoever handed in nothing."""
    if request.others and request.grading != state.grading:
        raise Refusal("The class has been graded again meanwhile.")
    others = filter(None, map(state.students.get, dict.fromkeys(request.others)))
    return [other for other in others if other is not student and not other.result.missing]


def _copy(state: ClassState, student: Student, target: str, value: EditValue, digest: str = "") -> Change:
    earlier = state.edits[student.result.id].get(target)
    copied = value and replace(value, digest=digest or student.entry.digest)
    return Change(student.result.id, target, copied, earlier.version if earlier else 0)


def _mark_of(state: ClassState, student: Student, check: str) -> SavedMark | None:
    edit = state.edits[student.result.id].get(f"check:{check}")
    return edit.value if edit and isinstance(edit.value, SavedMark) else None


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
