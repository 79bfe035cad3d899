"""Moodle: an assignment's grading worksheet, or else the export of the course's grades."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from msgspec import structs

from playgrade.downloads.roster import RosterEntry
from playgrade.errors import UsageError
from playgrade.export.lms.base import Grades, Lms, Rows
from playgrade.export.numbers import parse_number
from playgrade.export.saving import path_part
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.export.template import Column, Fields, Template, WantedColumn, choose_column, matching_columns, people_in
from playgrade.text.spreadsheet import Sheet, folded

_PARTICIPANT = re.compile(r"[^\W\d][^\d]*?(\d+)")  # "Participant 71", in any language
_GRADE = ("Grade", "Bewertung", "Note", "Calificación", "Nota", "Valutazione", "Cijfer")
_MAXIMUM = ("Maximum grade", "Bestwertung", "Note maximale", "Calificación máxima", "Nota máxima", "Maximumcijfer")
_GROUP = ("Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep")
_NOT_POINTS = re.compile(r".*\((?:Percentage|Letter)\)|Course total.*|Last downloaded.*", re.IGNORECASE)


class Moodle(Lms):
    key = "moodle"
    name = "Moodle"
    identifier_name = "participant number"
    remedy = "Add --template with the assignment's grading worksheet."
    feedback_step = (
        'Upload it on the assignment\'s submissions page, with "Upload multiple feedback files in a zip". '
        "A group's members get their pages only where the download or a --roster gives each one's number."
    )
    heading_pattern = re.compile(r"(?:[^:]*: )?(?P<title>.*?) \(Real\)", re.DOTALL | re.IGNORECASE)
    skips_above_maximum = True

    def template(self, name: str, sheet: Sheet, wanted: WantedColumn, summary: ExportSummary) -> Template:
        identifier = _identifier_column(sheet)
        if identifier is None:
            return super().template(name, sheet, wanted, summary)
        if sheet.column("Scale") is not None:
            raise UsageError(f"{name} is for an assignment that is graded on a scale. Set it to points in Moodle.")
        fields = {**self.fields(sheet), "id": identifier, "group": sheet.column(*_GROUP)}
        people = tuple(map(_numbered, people_in(name, sheet, sheet.body, fields)))
        column = _grade_column(name, sheet, self.columns(sheet, fields), wanted)
        maximums = (parse_number(row.cell(sheet.column(*_MAXIMUM))) for row in sheet.body)
        maximum = next((most for most in maximums if most is not None), None)
        can_change = sheet.column("Grade can be changed")
        locked = frozenset(row.line for row in sheet.body if folded(row.cell(can_change)) == "no")
        self.expect_headings_first(name, sheet, summary)
        return Template(name, sheet, replace(column, maximum=maximum), people, locked)

    def columns(self, sheet: Sheet, fields: Fields) -> list[Column]:
        return [column for column in super().columns(sheet, fields) if not _NOT_POINTS.fullmatch(column.heading)]

    def next_step(self, template: Template | None) -> str:
        if template and _identifier_column(template.sheet) is None:
            return "Upload it in Moodle under Grades, Import, and map only this column to its grade item."
        return (
            'Upload it on the assignment\'s submissions page, with "Upload grading worksheet". Moodle silently skips '
            "a student who was graded there more recently, unless you allow it to update those records."
        )

    def identifier(self, student: Student) -> str:
        return student.lms_number(self.key)

    def new_rows(self, grades: Grades, title: str, out_of: Decimal, summary: ExportSummary) -> Rows:
        summary.notes.append(
            "This file suits a Moodle in English, and an assignment without groups. Otherwise add --template."
        )
        rows = [[f"Participant {self.identifier(student)}", grade, ""] for student, grade in grades.items()]
        return [["Identifier", "Grade", "Last modified (grade)"], *rows]

    def feedback_path(self, student: Student, title: str) -> str:
        # Moodle splits the name at underscores. Releases before 4.1 need the last one, and later ones allow it.
        name = path_part(student.person.name.replace("_", " "))
        return f"{name}_{self.identifier(student)}_assignsubmission_file_/feedback.html"


def _identifier_column(sheet: Sheet) -> int | None:
    if (named := sheet.column("Identifier")) is not None:
        return named
    cells = [row.cell(0) for row in sheet.body]
    is_one_word = len({cell.rstrip("0123456789") for cell in cells}) == 1
    return 0 if is_one_word and all(map(_PARTICIPANT.fullmatch, cells)) else None


def _grade_column(name: str, sheet: Sheet, columns: list[Column], wanted: WantedColumn) -> Column:
    """Return the worksheet's column of grades.

    A worksheet is one assignment's, so --column matters only in a language that is not known here.
    """
    known: Mapping[int | None, Column] = {column.index: column for column in columns}
    if not (wanted.given and matching_columns(columns, wanted)) and (grade := known.get(sheet.column(*_GRADE))):
        return grade
    return choose_column(name, columns, WantedColumn(wanted.given, ("Grade",)))


def _numbered(entry: RosterEntry) -> RosterEntry:
    match = _PARTICIPANT.fullmatch(entry.person.id)
    return replace(entry, person=structs.replace(entry.person, id=match[1])) if match else entry
