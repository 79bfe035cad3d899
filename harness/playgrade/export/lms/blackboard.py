"""Blackboard's gradebook. A column is "Lab 1 [Total Pts: 10 Score] |555", and only its id ties it to the assignment."""

import re
from decimal import Decimal

from playgrade.export.lms.base import Grades, Lms, Rows
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.export.template import Column, Fields
from playgrade.text.spreadsheet import Sheet


class Blackboard(Lms):
    key = "blackboard"
    name = "Blackboard"
    identifier_name = "username"
    upload_step = "Upload it in Blackboard's gradebook (Work Offline, Upload), and tick only this column."
    heading_pattern = re.compile(
        r"(?P<title>.*?)\s*(?:\[[^\[\]:]*:[^\[\]\d]*(?P<maximum>\d[\d.,]*)[^\[\]]*\])?\s*(?:\|\s*(?P<id>\w+))?",
        re.DOTALL,
    )
    quotes_all = True

    def columns(self, sheet: Sheet, fields: Fields) -> list[Column]:
        columns = super().columns(sheet, fields)
        return [column for column in columns if column.id] or columns

    def identifier(self, student: Student) -> str:
        return student.person.username

    def new_rows(self, grades: Grades, title: str, out_of: Decimal, summary: ExportSummary) -> Rows:
        if not self.column(0, title).id:
            summary.notes.append(
                "The column has no id, so Blackboard will make a new text column, worth no points. To fill the "
                f'assignment\'s own, add --template, or give its id as in --column "{title} |555".'
            )
        return [["Username", title], *([self.identifier(student), grade] for student, grade in grades.items())]
