"""What the page is told about the class and about one student."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from playgrade.report.feedback import title_of
from playgrade.report.late_notes import late_notes
from playgrade.report.screen import screen_rows
from playgrade.report.summary import CheckTally, ClassSummary, MessageGroup
from playgrade.results.model import CheckResult
from playgrade.review.class_state import ClassState, Student, key_of
from playgrade.review.files import HandInFiles, suffix_of
from playgrade.review.masking import Mask
from playgrade.review.regrade_view import regrade_view
from playgrade.review.sharing import shares_view
from playgrade.store.apply_marks import apply_marks, worth_of
from playgrade.store.mark_log import Edit, SavedComment
from playgrade.store.snapshot import SnapshotEntry
from playgrade.text.display import clipped, name_order, printable, punctuated
from playgrade.verdict import Transcript

Json = dict[str, Any]

MAX_ROWS = 400
MAX_REUSABLE_COMMENTS = 300


def mask_for(student: Student, blind: bool) -> Mask:
    return student.name_mask if blind else Mask()


def class_view(state: ClassState, blind: bool, grading: str, after: int) -> Json:
    """Return the class list. A page that has this grading up to the edit `after` gets only the students who changed."""
    view: Json = {"grading": state.grading, "lastEdit": state.last_edit, "shares": shares_view(state)}
    students = _by_name(state, blind)
    if grading == state.grading:
        students = [student for student in students if student.last_edit > after]
    else:
        header = state.snapshot.outline.header
        view |= {"title": header.title or header.assignment, "items": _items(state)}
    view["students"] = [_row(student, blind) for student in students]
    return view


def student_view(state: ClassState, student: Student, blind: bool) -> Json:
    entry = state.snapshot.entry(student.result.id)
    edits = state.edits[student.result.id]
    result = apply_marks(entry, (edit.value for edit in edits.values()), state.snapshot.outline.needs)
    mask = mask_for(student, blind)
    files = HandInFiles(state.folder, entry.digest)
    return {
        "key": student.key,
        "grading": state.grading,
        "digest": entry.digest,
        "members": [] if blind or len(result.members) < 2 else [member.name for member in result.members],
        "circumstances": late_notes(result, for_staff=True),
        "notes": [printable(mask.text(_with_masked_paths(note, files, mask))) for note in result.notes],
        "files": _files(files, entry, mask),
        "checks": {
            check.id: _check(graded, check, edits.get(f"check:{check.id}"), files, mask)
            for graded, check in zip(entry.result.checks, result.checks, strict=True)
        },
        "comments": [
            _comment(edit, edit.value, entry, files, mask)
            for edit in edits.values()
            if isinstance(edit.value, SavedComment)
        ],
        "reusable": _reusable_comments(state, blind),
    }


def overview(state: ClassState, blind: bool) -> Json:
    summary = ClassSummary()
    for student in _by_name(state, blind):
        summary.add(student.result, page="")

    def groups(found: Sequence[MessageGroup]) -> list[Json]:
        return [_message_group(group, state, blind) for group in found]

    return {
        "grading": state.grading,
        "max": summary.max,
        "mean": summary.mean,
        "median": summary.median,
        "distribution": summary.distribution,
        "handIns": len(summary.students),
        "missing": len(summary.missing),
        "waiting": {"items": summary.waiting_items, "handIns": summary.waiting},
        "rates": {id: _rate(tally) for id, tally in summary.checks.items()},
        "regrade": regrade_view(state),
        "marksGiven": Counter(
            check.mark.by for student in state.students.values() for check in student.result.checks if check.mark
        ),
        "failures": groups(summary.failures),
        "doubts": groups(summary.doubts),
        "errors": groups(summary.errors),
    }


def _by_name(state: ClassState, blind: bool) -> list[Student]:
    """Sort by the names on show. With names hidden, the order of the real ones would tell who is who."""
    return sorted(state.students.values(), key=lambda each: name_order(each.alias if blind else each.result.name))


def _rate(tally: CheckTally) -> Json:
    counts = {"passed": tally.passed, "short": tally.docked, "waiting": tally.waiting}
    return {**counts, "percent": tally.pass_percent, "isSuspect": tally.is_suspect}


def _items(state: ClassState) -> list[Json]:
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
            "files": state.snapshot.outline.files.get(check.id, []),
            "neededBy": [id for id, needs in state.snapshot.outline.needs.items() if check.id in needs],
        }
        for student in list(state.students.values())[:1]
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
        "cells": [
            (check.status, check.points, _mark_state(check), group)
            for check, group in zip(result.checks, student.groups, strict=True)
        ],
    }


def _mark_state(check: CheckResult) -> str:
    return "" if check.mark is None else "stale" if check.mark.stale else "marked"


def _files(files: HandInFiles, entry: SnapshotEntry, mask: Mask) -> list[Json]:
    """List a hand-in's files: the graded programs first, then the rest of what was graded, then the others."""
    numbered = sorted(
        enumerate(files.paths),
        key=lambda file: (file[1] not in entry.graded_as, suffix_of(file[1]) not in (".py", ".ipynb")),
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


def _with_masked_paths(text: str, files: HandInFiles, mask: Mask) -> str:
    names = {name for path in files.paths for name in (path, path.rpartition("/")[0]) if name and name in text}
    for name in sorted(names, key=len, reverse=True):
        text = text.replace(name, mask.path(name))
    return text


def _check(graded: CheckResult, check: CheckResult, edit: Edit | None, files: HandInFiles, mask: Mask) -> Json:
    """Describe one check for the page. The evidence is the grader's own, whatever a person has made of it."""
    grader = graded if check.mark else check
    message = punctuated(clipped(grader.message, 4000))
    return {
        "version": edit.version if edit else 0,
        "status": check.status,
        "points": check.points,
        "mark": check.mark and replace(check.mark, reason=mask.text(check.mark.reason)),
        "grader": {
            "status": grader.status,
            "points": grader.points,
            "message": printable(mask.text(_with_masked_paths(message, files, mask))),
        },
        "lines": [
            {
                "file": mask.path(line.file),
                "line": line.line,
                "place": line.place,
                "note": printable(mask.text(punctuated(line.note))),
            }
            for line in graded.lines
        ],
        "transcript": _transcript(graded.transcript, mask) if graded.transcript else None,
        "contrast": _transcript(graded.contrast, mask) if graded.contrast else None,
        "table": [[_shown(cell, mask) for cell in (row.input, row.due, row.given)] for row in graded.table],
    }


def _shown(text: str, mask: Mask) -> str:
    return printable(mask.text(clipped(text, 1000)))


def _transcript(transcript: Transcript, mask: Mask) -> Json:
    shown = partial(_shown, mask=mask)
    rows = screen_rows(transcript)
    return {
        "title": shown(transcript.title),
        "ending": shown(transcript.ending.rstrip(".")),
        "replays": bool(transcript.game),
        "leftOut": max(0, len(rows) - MAX_ROWS),
        "rows": [(shown(row.printed), row.typed and shown(row.typed), shown(row.draw)) for row in rows[-MAX_ROWS:]],
    }


def _comment(edit: Edit, comment: SavedComment, entry: SnapshotEntry, files: HandInFiles, mask: Mask) -> Json:
    stale = not entry.is_current(comment.digest)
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


def _reusable_comments(state: ClassState, blind: bool) -> list[Json]:
    """Every comment in use, the commonest first. With names hidden, those that name their student are left out."""
    uses: Counter[tuple[str, str]] = Counter()
    first: dict[str, tuple[int, Student]] = {}  # each text's earliest use
    for student in state.students.values():
        for edit in state.edits[student.result.id].values():
            if isinstance(edit.value, SavedComment):
                uses[edit.value.check, edit.value.text] += 1
                if edit.value.text not in first or edit.version < first[edit.value.text][0]:
                    first[edit.value.text] = edit.version, student
    return [
        {"check": check, "text": text, "uses": count, "since": first[text][0]}
        for (check, text), count in uses.most_common(MAX_REUSABLE_COMMENTS)
        if mask_for(first[text][1], blind).text(text) == text
    ]


def _message_group(group: MessageGroup, state: ClassState, blind: bool) -> Json:
    keys = [key_of(row.id) for row in group.students]
    message = mask_for(state.students[keys[0]], blind).text(group.message)
    return {"title": group.title, "check": group.check, "message": printable(message), "students": keys}
