"""What the page is told about the class and about one student."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from playgrade.report.feedback import title_of
from playgrade.report.late_notes import circumstances
from playgrade.report.screen import screen_rows
from playgrade.report.summary import ClassSummary, Cluster
from playgrade.results.model import CheckResult
from playgrade.review.classroom import Classroom, Student, key_of
from playgrade.review.files import KeptFiles, ending
from playgrade.review.masking import Mask
from playgrade.store.apply_marks import apply_marks, worth_of
from playgrade.store.mark_log import Edit, SavedComment
from playgrade.store.snapshot import Entry
from playgrade.text.display import clipped, printable
from playgrade.verdict import Transcript

Json = dict[str, Any]

MAX_ROWS = 400
MAX_REUSABLE = 300
MAX_CLUSTERS = 10


def mask_for(student: Student, blind: bool) -> Mask:
    return student.name_mask if blind else Mask()


def class_view(room: Classroom, blind: bool, grading: str, after: int) -> Json:
    """Only the students who changed, for a page that already has this grading up to the edit `after`."""
    view: Json = {"grading": room.grading, "lastEdit": room.last_edit}
    students = sorted(room.students.values(), key=lambda student: student.key if blind else _by_name(student))
    if grading == room.grading:
        students = [student for student in students if student.last_edit > after]
    else:
        header = room.record.outline.header
        view |= {"title": header.title or header.assignment, "items": _items(room)}
    view["students"] = [_row(student, blind) for student in students]
    return view


def student_view(room: Classroom, student: Student, blind: bool) -> Json:
    entry = room.record.entry(student.result.id)
    edits = room.edits[student.result.id]
    result = apply_marks(entry, (edit.value for edit in edits.values()), room.record.outline.needs)
    mask = mask_for(student, blind)
    files = KeptFiles(room.folder, entry.digest)
    return {
        "key": student.key,
        "digest": entry.digest,
        "members": [] if blind or len(result.members) < 2 else [member.name for member in result.members],
        "circumstances": circumstances(result, for_staff=True),
        "notes": [printable(mask.text(_with_masked_paths(note, files, mask))) for note in result.notes],
        "files": _files(files, entry, mask),
        "checks": {
            check.id: _check(graded, check, edits.get(f"check:{check.id}"), files, mask)
            for graded, check in zip(entry.result.checks, result.checks, strict=True)
        },
        "comments": [
            _comment(edit, edit.value, files, mask) for edit in edits.values() if isinstance(edit.value, SavedComment)
        ],
        "reusable": _reusable_comments(room, blind),
    }


def overview(room: Classroom, blind: bool) -> Json:
    summary = ClassSummary()
    for student in room.students.values():
        summary.add(student.result, page="")

    def clusters(found: Sequence[Cluster]) -> list[Json]:
        return [_cluster(cluster, room, blind) for cluster in found[:MAX_CLUSTERS]]

    return {
        "max": summary.max,
        "mean": summary.mean,
        "median": summary.median,
        "distribution": summary.distribution,
        "failures": clusters(summary.failures),
        "doubts": clusters(summary.doubts),
        "errors": clusters(summary.errors),
    }


def _by_name(student: Student) -> str:
    return student.result.name.casefold()


def _items(room: Classroom) -> list[Json]:
    return [
        {
            "id": check.id,
            "title": title_of(check),
            "section": next((section.title for section in student.result.sections if section.id == check.section), ""),
            "manual": check.kind == "manual",
            "hidden": check.hidden,
            "worth": worth_of(check),
            "bonus": check.adjustment > 0,
            "capsAt": check.caps_score_at,
            "bands": check.bands,
            "files": room.record.outline.files.get(check.id, []),
            "neededBy": [id for id, needs in room.record.outline.needs.items() if check.id in needs],
        }
        for student in list(room.students.values())[:1]
        for check in student.result.checks
    ]


def _row(student: Student, blind: bool) -> Json:
    result = student.result
    return {
        "key": student.key,
        "name": student.alias if blind else printable(result.name),
        "score": result.score,
        "pending": result.pending,
        "max": result.max,
        "missing": result.missing,
        "late": result.late is not None,
        "cells": [(check.status, check.points, _mark_state(check)) for check in result.checks],
    }


def _mark_state(check: CheckResult) -> str:
    return "" if check.mark is None else "stale" if check.mark.stale else "marked"


def _files(files: KeptFiles, entry: Entry, mask: Mask) -> list[Json]:
    """The graded programs first, then the rest of what was graded."""
    numbered = sorted(
        enumerate(files.paths),
        key=lambda file: (file[1] not in entry.graded_as, ending(file[1]) not in (".py", ".ipynb")),
    )
    return [
        {
            "number": number,
            "name": mask.path(path),
            "gradedAs": entry.graded_as.get(path, ""),
            "size": files.sizes[path],
        }
        for number, path in numbered
    ]


def _with_masked_paths(text: str, files: KeptFiles, mask: Mask) -> str:
    names = {name for path in files.paths for name in (path, path.rpartition("/")[0]) if name and name in text}
    for name in sorted(names, key=len, reverse=True):
        text = text.replace(name, mask.path(name))
    return text


def _check(graded: CheckResult, check: CheckResult, edit: Edit | None, files: KeptFiles, mask: Mask) -> Json:
    """The evidence is the grader's own, whatever a person has made of it."""
    grader = graded if check.mark else check
    return {
        "version": edit.version if edit else 0,
        "status": check.status,
        "points": check.points,
        "mark": check.mark,
        "grader": {
            "status": grader.status,
            "points": grader.points,
            "message": printable(mask.text(_with_masked_paths(clipped(grader.message, 4000), files, mask))),
        },
        "lines": [
            {
                "file": mask.path(line.file),
                "line": line.line,
                "place": line.place,
                "note": printable(mask.text(line.note)),
            }
            for line in graded.lines
        ],
        "transcript": _transcript(graded.transcript, mask) if graded.transcript else None,
    }


def _transcript(transcript: Transcript, mask: Mask) -> Json:
    def shown(text: str) -> str:
        return printable(mask.text(clipped(text, 1000)))

    rows = screen_rows(transcript)
    return {
        "title": shown(transcript.title),
        "ending": shown(transcript.ending.rstrip(".")),
        "leftOut": max(0, len(rows) - MAX_ROWS),
        "rows": [(shown(row.printed), row.typed and shown(row.typed), shown(row.draw)) for row in rows[-MAX_ROWS:]],
    }


def _comment(edit: Edit, comment: SavedComment, files: KeptFiles, mask: Mask) -> Json:
    stale = comment.digest != files.digest
    view: Json = {
        "id": edit.target.removeprefix("comment:"),
        "version": edit.version,
        "check": comment.check,
        "text": mask.text(comment.text),
        "by": comment.by,
        "at": comment.at,
        "stale": stale,
    }
    if line := comment.line:
        view["place"] = f"{mask.path(line.file)}, {line.place or f'line {line.line}'}"
        view["quote"] = printable(mask.text(line.text))
        if not stale:
            view |= {"file": files.paths.index(line.file), "line": line.line}
    return view


def _reusable_comments(room: Classroom, blind: bool) -> list[Json]:
    """Every comment in use, the commonest first. With names hidden, those that name their student are left out."""
    uses: Counter[tuple[str, str]] = Counter()
    first: dict[str, tuple[int, Student]] = {}  # each text's earliest use
    for student in room.students.values():
        for edit in room.edits[student.result.id].values():
            if isinstance(edit.value, SavedComment):
                uses[edit.value.check, edit.value.text] += 1
                if edit.value.text not in first or edit.version < first[edit.value.text][0]:
                    first[edit.value.text] = edit.version, student
    return [
        {"check": check, "text": text, "uses": count, "since": first[text][0]}
        for (check, text), count in uses.most_common(MAX_REUSABLE)
        if mask_for(first[text][1], blind).text(text) == text
    ]


def _cluster(cluster: Cluster, room: Classroom, blind: bool) -> Json:
    keys = [key_of(row.id) for row in cluster.students]
    message = mask_for(room.students[keys[0]], blind).text(cluster.message)
    return {"title": cluster.title, "check": cluster.check, "message": printable(message), "students": keys}
