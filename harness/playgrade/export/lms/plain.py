"""A spreadsheet of the instructor's own."""

from decimal import Decimal

from playgrade.export.lms.base import Grades, Lms, Rows
from playgrade.export.numbers import spelled
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.report import gradebook
from playgrade.report.late_notes import circumstances


class PlainCsv(Lms):
    key = "csv"
    name = "a spreadsheet"
    encoding = gradebook.ENCODING

    def identifier(self, student: Student) -> str:
        member = student.member
        return member.id or member.username or member.student_id or member.email or student.result.id

    def new_rows(self, grades: Grades, title: str, out_of: Decimal, outcome: ExportSummary) -> Rows:
        rows = [["id", "name", "username", "student_id", "email", "group", title, "max", "remarks"]]
        for student, grade in grades.items():
            member, result = student.member, student.result
            who = [self.identifier(student), member.name, member.username, member.student_id, member.email]
            rows.append([*who, result.group, grade, spelled(out_of), " ".join(circumstances(result, for_staff=True))])
        return rows
