"""A spreadsheet of the instructor's own."""

from decimal import Decimal

from playgrade.export.lms.base import Grades, Lms, Rows
from playgrade.export.numbers import format_points
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.report import gradebook
from playgrade.report.late_notes import late_notes


class PlainCsv(Lms):
    key = "csv"
    name = "a spreadsheet"
    encoding = gradebook.ENCODING

    def identifier(self, student: Student) -> str:
        person = student.person
        return (
            person.roster_id or person.id or person.username or person.student_id or person.email or student.result.id
        )

    def new_rows(self, grades: Grades, title: str, out_of: Decimal, summary: ExportSummary) -> Rows:
        rows = [["id", "name", "username", "student_id", "email", "group", title, "max", "remarks"]]
        for student, grade in grades.items():
            person, result = student.person, student.result
            who = [self.identifier(student), person.name, person.username, person.student_id, person.email]
            rows.append(
                [*who, result.group, grade, format_points(out_of), " ".join(late_notes(result, for_staff=True))]
            )
        return rows
