"""Sakai: the download's own grades.csv, sent back in a zip. Its import skips three rows, and reads cells by place."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.export.lms.base import Grades, Lms, Rows, is_heading
from playgrade.export.saving import path_part
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.export.template import Fields, Template, WantedColumn, people_in
from playgrade.text.spreadsheet import MAX_BYTES, Sheet, parse_sheet

GRADES_NAME = "grades.csv"
ROWS_SKIPPED = 3
POINTS = "SCORE_GRADE_TYPE"
_GRADES_PATH = re.compile(r"(?!__MACOSX/)(?:[^/]*/){0,2}(?:[^/]*_)?grades\.csv")
_PEOPLE = ["Display ID", "ID", "Last Name", "First Name", "grade"]
_RELEASE = (
    "The form's release option applies to every graded student, whatever is ticked: not releasing hides marks that "
    "were released before, and marks reach the Gradebook only on release."
)
_GROUPS = ["Group", "ID", "Users", "grade"]


class Sakai(Lms):
    key = "sakai"
    name = "Sakai"
    identifier_name = "username"
    remedy = "Add --template with the download or its grades.csv, or a --roster that has it."
    feedback_step = f'Upload it with the assignment\'s "Upload All", and tick only the feedback attachments. {_RELEASE}'
    feedback_needs_identifier = True
    heading_pattern = re.compile(r"(?P<title>.*?)\s*\[(?P<maximum>\d[\d.,]*)\]", re.DOTALL)  # in the Gradebook's export
    quotes_all = True

    def open(self, path: Path) -> Sheet:
        if path.suffix.lower() == ".zip":
            return parse_sheet(_grades_in(path), f"{GRADES_NAME} in {path}", is_heading)
        return super().open(path)

    def template(self, name: str, sheet: Sheet, wanted: WantedColumn, summary: ExportSummary) -> Template:
        if not _is_grades_csv(sheet):
            return super().template(name, sheet, wanted, summary)
        if (kind := _grade_type(sheet)) not in ("", POINTS):
            raise UsageError(f"{name} is for an assignment that is not graded in points ({kind}). Change it in Sakai.")
        if sheet.heading < ROWS_SKIPPED - 1 and sheet.column("ID", "Display ID") is None:  # another language
            sheet = replace(sheet, heading=min(ROWS_SKIPPED, len(sheet.rows)) - 1)
        first = next((sheet.rows.index(row) for row in sheet.body), ROWS_SKIPPED)
        if first < ROWS_SKIPPED:
            raise UsageError(
                f"{name} has its first student on line {sheet.rows[first].line}, and Sakai would skip them: it starts "
                "at line 4, after the title, an empty line and the headings. Use grades.csv as it was downloaded."
            )
        index = _grade_column(sheet)
        fields: Fields = {"id": 1, "name": 0}
        if index == len(_PEOPLE) - 1:
            fields = {"student_id": 0, "username": 1, "last": 2, "first": 3}
        elif index != len(_GROUPS) - 1:
            raise UsageError(f"Sakai reads marks from column 5, or 4 for groups, and {name} has them elsewhere.")
        column = self.column(index, sheet.rows[sheet.heading].cell(index))
        return Template(name, sheet, column, people_in(name, sheet, sheet.body, fields))

    def fields(self, sheet: Sheet) -> Fields:
        fields = super().fields(sheet)
        return {**fields, "username": fields["student_id"]} if fields["username"] is None else fields

    def identifier(self, student: Student) -> str:
        return student.lms_group or student.person.username

    def new_rows(self, grades: Grades, title: str, out_of: Decimal, summary: ExportSummary) -> Rows:
        summary.notes.append("This file has commas. If your Sakai's own grades.csv has another sign, add --template.")
        # A blank cell would clear a mark, which someone who is not in the file keeps.
        grades = {student: grade for student, grade in grades.items() if grade}
        if any(student.lms_group for student in grades):
            names = {self.identifier(each): (each.result.name, grade) for each, grade in grades.items()}
            rows = [_GROUPS, *([name, id, "", grade] for id, (name, grade) in names.items())]
        else:
            rows = [_PEOPLE]
            for student, grade in grades.items():
                last, _, first = student.person.name.partition(", ")
                rows.append([self.identifier(student), self.identifier(student), last, first, grade])
        return [[title, POINTS], [""], *rows]

    def next_step(self, template: Template | None) -> str:
        if template and not _is_grades_csv(template.sheet):
            return "Upload it in Sakai's Gradebook, under Import / Export."
        return f'Upload the zip with the assignment\'s "Upload All", and tick only the grade file, as CSV. {_RELEASE}'

    def pack(self, data: bytes, template: Template | None, title: str, out: Path, summary: ExportSummary) -> bytes:
        if template and not _is_grades_csv(template.sheet):
            return super().pack(data, template, title, out, summary)
        folder = path_part(template.sheet.rows[0].cell(0) or title if template else title)
        if out.suffix.lower() != ".zip":
            summary.notes.append(
                f"Sakai takes this file only inside a zip, as {folder}/{GRADES_NAME}. "
                "To get that zip, give --out a name that ends in .zip."
            )
            return data
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(f"{folder}/{GRADES_NAME}", data)
        return buffer.getvalue()

    def feedback_paths(self, students: Sequence[Student], title: str, summary: ExportSummary) -> dict[str, Student]:
        return {
            f"{path_part(title)}/{self._folder(each)}/Feedback Attachment(s)/feedback.html": each for each in students
        }

    def _folder(self, student: Student) -> str:
        id = self.identifier(student)
        if id.startswith(f"{student.person.id} "):  # anonymous: the id and a word, with no name
            return path_part(id)
        return f"{path_part(student.result.name if student.lms_group else student.person.name)}({path_part(id)})"


def _grades_in(path: Path) -> bytes:
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if _GRADES_PATH.fullmatch(name)]
            if not names:
                raise UsageError(f"{path} holds no {GRADES_NAME}. Download it again, with the grade file as CSV.")
            # A student's own grades.csv lies deeper, or has a longer name.
            with archive.open(min(names, key=lambda name: (name.count("/"), len(name)))) as file:
                data = file.read(MAX_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UsageError(f"{path} cannot be read as a zip ({error}). Download it again.") from error
    if len(data) > MAX_BYTES:
        raise UsageError(f"{GRADES_NAME} in {path} is larger than {MAX_BYTES >> 20} MB, so it is not a class list.")
    return data


def _grade_type(sheet: Sheet) -> str:
    cells = (cell.upper() for row in sheet.rows[: sheet.heading + 1] for cell in row.cells)
    return next((cell for cell in cells if cell.endswith("_GRADE_TYPE")), "")


def _is_grades_csv(sheet: Sheet) -> bool:
    """Whether this is an assignment's grades.csv, and not the Gradebook's export."""
    has_preamble = sheet.heading == 0 and len(sheet.rows) > ROWS_SKIPPED and not any(sheet.rows[1].cells)
    is_translated = has_preamble and sum(map(bool, sheet.headings)) <= 2
    return bool(_grade_type(sheet)) or sheet.column("grade") is not None or is_translated


def _grade_column(sheet: Sheet) -> int:
    """Return the index of the column of grades.

    In another language, a group's file is told by having one column fewer, with or without the two for times.
    """
    named = sheet.column("grade")
    is_groups = sum(map(bool, sheet.headings)) in (len(_GROUPS), len(_GROUPS) + 2)
    return len(_GROUPS if is_groups else _PEOPLE) - 1 if named is None else named
