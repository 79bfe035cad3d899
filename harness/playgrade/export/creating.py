"""Writes an upload file where there is no template."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from playgrade.downloads.download import PLAIN
from playgrade.errors import UsageError
from playgrade.export.grades import Scale
from playgrade.export.lms.base import Lms
from playgrade.export.numbers import spelled
from playgrade.export.pending import is_open
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.report.gradebook import text_cell


def create(
    lms: Lms, students: Sequence[Student], title: str, scale: Scale, outcome: ExportSummary
) -> tuple[bytes, int]:
    """The file, and how many marks it holds."""
    grades = {}
    for student in addressable(lms, students, outcome):
        if is_open(student.result):
            outcome.name("Still pending, and left blank", student.label)
        grades[student] = "" if is_open(student.result) else spelled(scale.grade(student, outcome))
    text = io.StringIO()
    rows = lms.new_rows(grades, title, scale.out_of, outcome)
    csv.writer(text, quoting=csv.QUOTE_ALL if lms.quotes_all else csv.QUOTE_MINIMAL).writerows(
        map(text_cell, row) for row in rows
    )
    return text.getvalue().encode(lms.encoding), sum(map(bool, grades.values()))


def addressable(lms: Lms, students: Sequence[Student], outcome: ExportSummary) -> list[Student]:
    """Those whom the LMS can tell from everyone else. The rest are listed."""
    if lms.needs:
        students = _with_folder_names(students, outcome)
    owners = Counter(id for id, _ in {(lms.identifier(student), student.result.id) for student in students})
    known = []
    for student in students:
        id = lms.identifier(student)
        if lms.needs and not id:
            outcome.name(f"NOT exported, for want of a {lms.needs}", student.label)
        elif lms.needs and owners[id] > 1 and not student.has_lms_number:
            outcome.name("NOT exported, since someone else has the same identifier", student.label)
        else:
            known.append(student)
    if all(student.result.missing for student in known):
        raise UsageError(
            f"Nothing was written: {lms.name} knows a student by their {lms.needs}, and the hand-ins do not give it. "
            f"{lms.remedy}"
        )
    return known


def _with_folder_names(students: Sequence[Student], outcome: ExportSummary) -> list[Student]:
    """A plain class has only its folders' names to go by."""
    named = [_with_folder_name(student) for student in students]
    if named != list(students):
        outcome.notes.append(
            "Folders' names were taken for usernames, or for student ids where they are numbers. "
            "If they are not, add --template or --roster."
        )
    return named


def _with_folder_name(student: Student) -> Student:
    member = student.member
    if student.layout != PLAIN or member.username or member.student_id or len(member.id.split()) != 1:
        return student
    return replace(
        student, member=structs.replace(member, **{"student_id" if member.id.isdigit() else "username": member.id})
    )
