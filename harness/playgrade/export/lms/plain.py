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
        return person.id or person.username or person.student_id or person.email or student.result.id

    def new_rows(self, grades: Grades, title: str, out_of: Decimal, summary: ExportSummary) -> Rows:
        has_roster_ids = any(student.person.roster_id for student in grades)
        rows = [["id", "name", "username", "student_id", "email", "group", title, "max", "remarks", "roster_id"]]
        for student, grade in grades.items():
            person, result = student.person, student.result
            who = [self.identifier(student), person.name, person.username, person.student_id, person.email]
            remarks = " ".join(late_notes(result, for_staff=True))
            rows.append([*who, result.group, grade, format_points(out_of), remarks, person.roster_id])
        return rows if has_roster_ids else [row[:-1] for row in rows]
