"""What all gradebooks have in common: a row for each student, and a column for each assignment."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from playgrade.downloads.roster import HEADINGS
from playgrade.errors import UsageError
from playgrade.export.numbers import parse_number
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.export.template import Column, Fields, Template, WantedColumn, choose_column, fields_of, people_in
from playgrade.text.spreadsheet import Sheet, folded, read_sheet

Grades = Mapping[Student, str]  # empty where the mark is still open
Rows = list[list[str]]

_KNOWN = {folded(heading) for headings in HEADINGS.values() for heading in headings} | {"grade", "section"}
# A heading that only one LMS writes, to catch the wrong --to.
_UNIQUE_HEADINGS = {
    "canvas": re.compile(r"sis (user|login) id", re.IGNORECASE),
    "moodle": re.compile(r"last modified \(grade\)", re.IGNORECASE),
    "blackboard": re.compile(r".*\[total pts:.*", re.IGNORECASE),
    "brightspace": re.compile(r"orgdefinedid|end-of-line indicator", re.IGNORECASE),
    "sakai": re.compile(r"display id", re.IGNORECASE),
}


def is_heading(cell: str) -> bool:
    return folded(cell) in _KNOWN


class Lms(ABC):
    """One gradebook's format: how to read its export, and how to write a file that it takes."""

    key: str  # for --to, and the download's layout
    name: str
    identifier_name = ""  # what it knows a student by
    remedy = "Add --template with the gradebook's own export, or a --roster that has it."
    upload_step = ""
    feedback_step = ""  # empty where no bulk upload of feedback is known
    feedback_needs_identifier = False
    returns_feedback_with_files = False  # its upload leaves some students out, so only --bulk-upload asks for it
    heading_pattern = re.compile(r"(?P<title>.*)", re.DOTALL)  # may also have the groups `id` and `maximum`
    encoding = "utf-8"
    quotes_all = False
    states_maximum = False  # in a new file
    skips_above_maximum = False
    may_skip_zero = False

    def read(self, path: Path, wanted: WantedColumn, summary: ExportSummary) -> Template:
        sheet = self.open(path)
        owners = [key for key, sign in _UNIQUE_HEADINGS.items() if any(map(sign.fullmatch, sheet.headings))]
        if self.identifier_name and owners and self.key not in owners:
            raise UsageError(f"{path} has {owners[0].title()}'s headings, not {self.name}'s. Give --to {owners[0]}.")
        template = self.template(str(path), sheet, wanted, summary)
        if self.identifier_name and not (sheet.encoding == "utf-8" or self.key == "blackboard"):
            summary.notes.append(
                f"{path} is in {sheet.encoding}, and the output is too. If {self.name} refuses it, export it afresh."
            )
        return template

    def open(self, path: Path) -> Sheet:
        return read_sheet(path, is_heading)

    def template(self, name: str, sheet: Sheet, wanted: WantedColumn, summary: ExportSummary) -> Template:
        fields = self.fields(sheet)
        people = people_in(name, sheet, sheet.body, fields)
        self.expect_headings_first(name, sheet, summary)
        return Template(name, sheet, choose_column(name, self.columns(sheet, fields), wanted), people)

    def expect_headings_first(self, name: str, sheet: Sheet, summary: ExportSummary) -> None:
        if self.identifier_name and sheet.heading:
            summary.notes.append(f"{name} has lines above its headings, which were kept. {self.name} may refuse them.")

    def fields(self, sheet: Sheet) -> Fields:
        return fields_of(sheet)

    def columns(self, sheet: Sheet, fields: Fields) -> list[Column]:
        """Return the columns that can take marks."""
        headings = enumerate(sheet.headings)
        return [self.column(index, text) for index, text in headings if text and index not in fields.values()]

    def column(self, index: int, heading: str) -> Column:
        match = self.heading_pattern.fullmatch(unicodedata.normalize("NFKC", heading))
        parts = match.groupdict("") if match else {}
        title = parts.get("title", heading).strip()
        return Column(index, heading, title, parts.get("id", ""), parse_number(parts.get("maximum", "")))

    @abstractmethod
    def identifier(self, student: Student) -> str:
        """Return the identifier that a new file would give this student, or "" if there is none."""

    @abstractmethod
    def new_rows(self, grades: Grades, title: str, out_of: Decimal, summary: ExportSummary) -> Rows:
        """Return the rows of the smallest file that the LMS takes."""

    def pack(self, data: bytes, template: Template | None, title: str, out: Path, summary: ExportSummary) -> bytes:
        if out.suffix.lower() in (".zip", ".xlsx", ".ods"):
            raise UsageError(f"The file for {self.name} is CSV, not {out.suffix}. Give --out a name that ends in .csv.")
        return data

    def next_step(self, template: Template | None) -> str:
        return self.upload_step

    def people_among(self, students: Sequence[Student], summary: ExportSummary) -> Sequence[Student]:
        """Return the students whose id is a person's, for a new file. The rest are listed in the summary."""
        return students

    def feedback_paths(self, students: Sequence[Student], title: str, summary: ExportSummary) -> dict[str, Student]:
        """Return each page's path in the zip for a bulk upload. With none, the pages are named after the students."""
        return {}


def with_download_names(students: Sequence[Student], summary: ExportSummary) -> dict[Student, str]:
    """Return what the download calls each student's own hand-in, or else their group's."""
    if not any(student.result.download_names for student in students):
        summary.notes.append("No bulk upload is possible: the download is anonymous, or needs grading again.")
        return {}
    names = {}
    for student in students:
        known = student.result.download_names
        members = {member.id for member in student.result.members}
        groups_own = known.get(student.result.id) if student.group and student.result.id not in members else None
        if name := known.get(student.person.id) or groups_own:
            names[student] = name
    return names
