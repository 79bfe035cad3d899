"""Puts the marks in a template's cells, and accounts for everyone on both sides."""

from collections.abc import Sequence

from playgrade.errors import UsageError
from playgrade.export.matching import Matches, match
from playgrade.export.numbers import format_points, parse_number
from playgrade.export.pending import is_pending
from playgrade.export.scaling import Scale
from playgrade.export.students import Student, label_of
from playgrade.export.summary import ExportSummary
from playgrade.export.template import Template
from playgrade.text.spreadsheet import folded

EXCUSED = {"ex", "excused", "exempt", "exempted"}
NO_GRADE = {"", "na", "null", "needsgrading", "inprogress", "nograde", "ungraded"}  # folded, so "-" is among them


def fill_template(
    template: Template, students: Sequence[Student], lms: str, scale: Scale, summary: ExportSummary
) -> tuple[bytes, int]:
    """Return the template with the marks in it, and how many rows now hold our mark."""
    matches = match(students, template.people, lms)
    if all(student.result.missing for student in matches.rows.values()):
        raise UsageError(_nobody_fits(template, matches))
    _list_doubts(matches, summary)
    index, sign = template.column.index, template.decimal_sign
    cells = {row.line: row.cell(index) for row in template.sheet.rows}
    changes, count = {}, 0
    for entry in template.people:
        student, old = matches.rows.get(entry), cells[entry.line]
        has_grade = folded(old) not in NO_GRADE
        if not student or (reason := _reason_to_keep(student, old, template.locked.get(entry.line, ""))):
            heading = reason if student else "In the template with no hand-in that fits, and left as they were"
            summary.add_name(heading, label_of(entry.person) + f": {old}" * has_grade)
            continue
        grade = scale.grade(student, summary)
        count += 1
        if parse_number(old) != grade:
            changes[entry.line, index] = format_points(grade, sign)
            if has_grade:
                summary.add_name(
                    "Had another mark, now replaced", f"{label_of(entry.person)}: {old} to {format_points(grade)}"
                )
    return template.sheet.edited(changes), count


def _reason_to_keep(student: Student, old: str, why_locked: str) -> str:
    if folded(old) in EXCUSED:
        return "Excused, and left so"
    if why_locked:
        return f"{why_locked}, and left as they were"
    if is_pending(student.result):
        return "Still pending, and left as they were"
    if student.is_absent and folded(old) not in NO_GRADE and parse_number(old) != 0:
        return "Handed in nothing, and keep the mark that they had"
    return ""


def _list_doubts(matches: Matches, summary: ExportSummary) -> None:
    for student, reason in matches.unmatched.items():
        mark = "pending" if is_pending(student.result) else f"{student.result.score} of {student.result.max}"
        details = ", ".join(filter(None, ("handed in nothing" if student.is_absent else mark, reason)))
        summary.add_name("Not matched with a row of the template, so NOT exported", f"{student.label}: {details}")
    for student in matches.by_name:
        summary.add_name("Matched by name alone", student.label)


def _nobody_fits(template: Template, matches: Matches) -> str:
    ours = [f"{student.label}{f': {why}' * bool(why)}" for student, why in list(matches.unmatched.items())[:3]]
    theirs = [label_of(entry.person) for entry in template.people[:3]]
    return (
        f"Nothing was written, because no hand-in fits a row of {template.name}.\n"
        f"  The hand-ins begin: {'; '.join(ours)}\n"
        f"  The rows begin: {'; '.join(theirs)}\n"
        "Check that it is this course's and this assignment's. If it is, export it again with names, "
        "or add a --roster that gives each student's name with their username or student id."
    )
