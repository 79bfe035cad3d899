"""Canvas's gradebook. A column is "Lab 1 (555)", and its maximum is in a row below the headings."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile

from playgrade.downloads.lms.canvas import TEXT_ENDINGS, user_and_attachment
from playgrade.errors import UsageError
from playgrade.export.lms.base import Grades, Lms, Rows, with_download_names
from playgrade.export.numbers import format_points, parse_number
from playgrade.export.saving import MAX_NAME_LENGTH
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.export.template import Template, WantedColumn, choose_column, people_in
from playgrade.text.spreadsheet import Row, Sheet, folded

TEST_STUDENT = {"studenttest", "teststudent"}  # folded
_POINTS_POSSIBLE = "pointspossible"
_NOT_APPLICABLE = "N/A in Canvas (not assigned, or anonymous and not posted), which discards a mark there"
_NOT_MARKS = {"section", "integrationid", "rootaccount"}
_TOTAL = re.compile(
    r"(Current|Final) (Score|Points|Grade)|Override (Score|Grade)"
)  # Canvas's import ignores these columns


class Canvas(Lms):
    key = "canvas"
    name = "Canvas"
    identifier_name = "Canvas id, student id or username"
    upload_step = "Upload it in Canvas under Grades, Import, and read the changes that Canvas shows before you save."
    heading_pattern = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)
    feedback_step = (
        'Upload it on the assignment\'s page, with "Re-Upload Submissions". Each student gets a comment with their '
        "feedback as text, under the name of a file that they handed in."
    )
    returns_feedback_with_files = True
    states_maximum = True

    def template(self, name: str, sheet: Sheet, wanted: WantedColumn, summary: ExportSummary) -> Template:
        fields = self.fields(sheet)
        identifying = [fields[field] for field in ("id", "student_id", "username") if fields[field] is not None]

        def is_preamble(row: Row) -> bool:
            return _says_maximum(row) or (bool(identifying) and not any(map(row.cell, identifying)))

        preamble = list(takewhile(is_preamble, sheet.body))
        people = people_in(name, sheet, [row for row in sheet.body[len(preamble) :] if not _says_maximum(row)], fields)
        columns = [
            column
            for column in self.columns(sheet, fields)
            if column.id or not (folded(column.heading) in _NOT_MARKS or _TOTAL.search(column.heading))
        ]
        column = choose_column(name, columns, wanted)
        # In another language, the row of maximums is the one with no student's id and a number.
        rows = [*filter(_says_maximum, sheet.body), *preamble]
        maximum = next((most for row in rows if (most := parse_number(row.cell(column.index))) is not None), None)
        self.expect_headings_first(name, sheet, summary)
        real = tuple(entry for entry in people if folded(entry.person.name) not in TEST_STUDENT)
        locked = {row.line: _NOT_APPLICABLE for row in sheet.body if row.cell(column.index) == "N/A"}
        return Template(name, sheet, replace(column, maximum=maximum), real, locked)

    def identifier(self, student: Student) -> str:
        return _user_id(student) or student.person.student_id or student.person.username

    def new_rows(self, grades: Grades, title: str, out_of: Decimal, summary: ExportSummary) -> Rows:
        if _TOTAL.search(title):
            raise UsageError(f'Canvas takes a column called "{title}" for a total, and ignores it. Give --column.')
        summary.notes.append(
            f'Canvas puts the marks in the published assignment called "{title}", or offers a new one, '
            f"and sets its maximum to {format_points(out_of)}."
            + " A blank cell clears a mark that is already there."
            * (not all(grades.values()))
        )
        sis = [] if all(student.lms_number(self.key) for student in grades) else ["SIS User ID", "SIS Login ID"]
        rows = [["Student", "ID", *sis, "Section", title]]
        rows.append(["    Points Possible", "", *[""] * len(sis), "", format_points(out_of)])
        for student, grade in grades.items():
            person = student.person
            rows.append([person.name, _user_id(student), *[person.student_id, person.username][: len(sis)], "", grade])
        return rows

    def feedback_paths(self, students: Sequence[Student], title: str, summary: ExportSummary) -> dict[str, Student]:
        paths = {}
        by_entry = {entry: student for student, entry in with_download_names(students, summary).items()}
        for entry, student in by_entry.items():
            if ids := user_and_attachment(entry):
                # Canvas takes the first two numbers between underscores, so the name must hold neither.
                name = re.sub(r"[\W\d_]+", "", student.person.name)[:MAX_NAME_LENGTH] or "student"
                paths[f"{name}_{ids[0]}_{ids[1]}_feedback.txt"] = student
            if not entry.lower().endswith(TEXT_ENDINGS):
                summary.add_name("Get their feedback under the name of a file that is not text", student.label)
        return paths


def _says_maximum(row: Row) -> bool:
    return _POINTS_POSSIBLE in map(folded, row.cells)


def _user_id(student: Student) -> str:
    return student.lms_number("canvas") or (student.listed_id if student.listed_id.isdigit() else "")
