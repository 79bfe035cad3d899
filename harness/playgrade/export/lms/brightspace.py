"""Brightspace's gradebook. A column is "Lab 1 Points Grade <Numeric MaxPoints:10>", and each row ends with "#"."""

import re
from collections.abc import Sequence
from decimal import Decimal

from playgrade.export.lms.base import Grades, Lms, Rows, with_download_names
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.export.template import Column, Fields, Template, WantedColumn
from playgrade.text.spreadsheet import Sheet

END_OF_LINE = "End-of-Line Indicator"


class Brightspace(Lms):
    key = "brightspace"
    name = "Brightspace"
    identifier_name = "username or student id (OrgDefinedId)"
    remedy = "Add --template with an export of the grades that includes names, or a --roster that has it."
    upload_step = "Upload it in Brightspace under Grades, Import."
    feedback_step = 'Upload it on the assignment\'s submissions page, with "Add Feedback Files", and then publish it.'
    returns_feedback_with_files = True
    heading_pattern = re.compile(
        r"(?P<title>.*?)[\s_]+Points[\s_]+Grade\s*(?:<(?:.*?Max[\s_]*Points[:\s_]*(?P<maximum>\d[\d.,]*))?.*>)?",
        re.DOTALL | re.IGNORECASE,
    )

    def template(self, name: str, sheet: Sheet, wanted: WantedColumn, summary: ExportSummary) -> Template:
        if sheet.column(END_OF_LINE) is None:
            summary.notes.append(f'{name} lacks the last column that Brightspace needs: "{END_OF_LINE}", holding #.')
        return super().template(name, sheet, wanted, summary)

    def columns(self, sheet: Sheet, fields: Fields) -> list[Column]:
        columns = [column for column in super().columns(sheet, fields) if column.index != sheet.column(END_OF_LINE)]
        return [column for column in columns if self.heading_pattern.fullmatch(column.heading)] or columns

    def identifier(self, student: Student) -> str:
        return student.person.student_id or student.person.username

    def new_rows(self, grades: Grades, title: str, out_of: Decimal, summary: ExportSummary) -> Rows:
        ids = {
            "OrgDefinedId": [student.person.student_id for student in grades],
            "Username": [student.person.username for student in grades],
        }
        ids = {heading: [id and f"#{id}" for id in column] for heading, column in ids.items() if any(column)}
        heading = title if self.heading_pattern.fullmatch(title) else f"{title} Points Grade"
        rows = zip(*ids.values(), grades.values(), strict=True)
        return [[*ids, heading, END_OF_LINE], *([*row, "#"] for row in rows)]

    def feedback_paths(self, students: Sequence[Student], title: str, summary: ExportSummary) -> dict[str, Student]:
        return {f"{prefix}feedback.html": student for student, prefix in with_download_names(students, summary).items()}
