"""Writes an upload file where there is no template."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from playgrade.downloads.download import PLAIN
from playgrade.errors import UsageError
from playgrade.export.lms.base import Lms
from playgrade.export.numbers import format_points
from playgrade.export.pending import is_pending
from playgrade.export.scaling import Scale
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.report.gradebook import text_cell


def new_file(
    lms: Lms, students: Sequence[Student], title: str, scale: Scale, summary: ExportSummary
) -> tuple[bytes, int]:
    """Return a new upload file, and how many marks it holds."""
    grades = {}
    for student in identifiable(lms, lms.people_among(students, summary), summary):
        if is_pending(student.result):
            summary.add_name("Still pending, and left blank", student.label)
        grades[student] = "" if is_pending(student.result) else format_points(scale.grade(student, summary))
    text = io.StringIO()
    rows = lms.new_rows(grades, title, scale.out_of, summary)
    csv.writer(text, quoting=csv.QUOTE_ALL if lms.quotes_all else csv.QUOTE_MINIMAL).writerows(
        map(text_cell, row) for row in rows
    )
    return text.getvalue().encode(lms.encoding), sum(map(bool, grades.values()))


def identifiable(lms: Lms, students: Sequence[Student], summary: ExportSummary) -> list[Student]:
    """Return the students whom the LMS can tell from everyone else. The rest are listed in the summary."""
    if lms.identifier_name:
        students = _with_folder_names(students, summary)
    owners = Counter(id for id, _ in {(lms.identifier(student), student.result.id) for student in students})
    known = []
    for student in students:
        id = lms.identifier(student)
        if lms.identifier_name and not id:
            summary.add_name(f"NOT exported, for want of a {lms.identifier_name}", student.label)
        elif lms.identifier_name and owners[id] > 1 and not student.has_lms_number:
            summary.add_name("NOT exported, since someone else has the same identifier", student.label)
        else:
            known.append(student)
    if all(student.result.missing for student in known):
        raise UsageError(
            f"Nothing was written: {lms.name} knows a student by their {lms.identifier_name}, "
            f"and the hand-ins do not give it. {lms.remedy}"
        )
    return known


def _with_folder_names(students: Sequence[Student], summary: ExportSummary) -> list[Student]:
    """Take folders' names for usernames or student ids. A plain class has only its folders' names to go by."""
    named = [_with_folder_name(student) for student in students]
    if named != list(students):
        summary.notes.append(
            "Folders' names were taken for usernames, or for student ids where they are numbers. "
            "If they are not, add --template or --roster."
        )
    return named


def _with_folder_name(student: Student) -> Student:
    person = student.person
    if student.layout != PLAIN or person.username or person.student_id or len(person.id.split()) != 1:
        return student
    return replace(
        student, person=structs.replace(person, **{"student_id" if person.id.isdigit() else "username": person.id})
    )
