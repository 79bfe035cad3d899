"""Moodle: an assignment's grading worksheet, or else the export of the course's grades."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timezone
from decimal import Decimal

from msgspec import structs

from playgrade.downloads.roster import RosterEntry, group_key, looks_like_group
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
_SCALE = ("Scale", "Skala", "Barème", "Escala", "Scala", "Schaal")
_MODIFIED = "Last modified (grade)"
# Moodle's words for yes and no, by which the column "Grade can be changed" is known in any of these languages.
_YES = "yes ja oui sí sim tak ano igen da kyllä evet да так có ya 是 はい 예 نعم כן"
_NO = "no nein non não nee nej nei nie ne nem nu ei hayir нет ні không tidak 否 いいえ 아니오 아니요 لا לא"
_ALLOW_UPDATING = 'tick "Allow updating records that have been modified more recently"'
_NOT_POINTS = re.compile(r".*\((?:Percentage|Letter)\)|Course total.*|Last downloaded.*", re.IGNORECASE)


class Moodle(Lms):
    key = "moodle"
    name = "Moodle"
    identifier_name = "participant number"
    remedy = "Add --template with the assignment's grading worksheet."
    feedback_step = (
        'Upload it on the assignment\'s submissions page, with "Upload multiple feedback files in a zip". '
        "Upload the marks first: afterwards Moodle skips those in a worksheet that was downloaded earlier."
    )
    heading_pattern = re.compile(r"(?:[^:]*: )?(?P<title>.*?) \(Real\)", re.DOTALL | re.IGNORECASE)
    skips_above_maximum = True
    may_skip_zero = True

    def template(self, name: str, sheet: Sheet, wanted: WantedColumn, summary: ExportSummary) -> Template:
        identifier = _identifier_column(sheet)
        if identifier is None:
            return super().template(name, sheet, wanted, summary)
        if sheet.column(*_SCALE) is not None:
            raise UsageError(f"{name} is for an assignment that is graded on a scale. Set it to points in Moodle.")
        fields = {**self.fields(sheet), "id": identifier, "group": sheet.column(*_GROUP)}
        people = tuple(map(_numbered, people_in(name, sheet, sheet.body, fields)))
        column = _grade_column(name, sheet, self.columns(sheet, fields), wanted)
        maximums = (parse_number(row.cell(sheet.column(*_MAXIMUM))) for row in sheet.body)
        maximum = next((most for most in maximums if most is not None), None)
        locked = dict.fromkeys(_locked_lines(name, sheet, summary), "Locked in the LMS")
        self.expect_headings_first(name, sheet, summary)
        return Template(name, sheet, replace(column, maximum=maximum), people, locked)

    def columns(self, sheet: Sheet, fields: Fields) -> list[Column]:
        return [column for column in super().columns(sheet, fields) if not _NOT_POINTS.fullmatch(column.heading)]

    def next_step(self, template: Template | None) -> str:
        if template and _identifier_column(template.sheet) is None:
            return "Upload it in Moodle under Grades, Import, and map only this column to its grade item."
        return (
            'Upload it on the assignment\'s submissions page, with "Upload grading worksheet", which is not offered '
            "while a Moodle rubric or marking guide is in use. Moodle silently skips everyone who was graded there, "
            + ("or got feedback files, after the template was downloaded" if template else "after this file was made")
            + f". If there are any, {_ALLOW_UPDATING}."
        )

    def identifier(self, student: Student) -> str:
        return student.lms_number(self.key)

    def new_rows(self, grades: Grades, title: str, out_of: Decimal, summary: ExportSummary) -> Rows:
        summary.notes.append(
            "This file suits a Moodle in English, and an assignment without groups. Otherwise add --template."
        )
        # Moodle skips a row that is older than its grade record, which an upload of feedback creates. Blank is 1970.
        now = f"{datetime.now(timezone.utc):%Y-%m-%d %H:%M:%S} UTC"
        rows = [[f"Participant {self.identifier(student)}", grade, now] for student, grade in grades.items()]
        return [["Identifier", "Grade", _MODIFIED], *rows]

    def people_among(self, students: Sequence[Student], summary: ExportSummary) -> Sequence[Student]:
        """Leave out the groups. A group's number in the download is no participant's, or somebody else's."""
        as_named = [each for each in students if each.has_lms_number and each.person.name == _download_name(each)]
        hand_ins = {each.result.id for each in students if not each.result.missing}
        look_like_groups = sum(looks_like_group(each.person.name) for each in as_named)
        if not (any(map(_is_numbered_by_group, students)) or 2 * look_like_groups > len(hand_ins)):
            return students
        people = [each for each in students if each not in as_named]
        if all(each.result.missing for each in people):
            raise UsageError(
                f"Nothing was written: the download names groups, such as {as_named[0].person.name}, and their numbers "
                f"are not participants'. {self.remedy}"
            )
        for each in as_named:
            summary.add_name("NOT exported, since the roster does not give the group's members", each.label)
        return people

    def feedback_paths(self, students: Sequence[Student], title: str, summary: ExportSummary) -> dict[str, Student]:
        """Number each page as the download numbers its hand-in: by group, or by participant.

        A number from the roster is used only where the download is known to be by participant. In an assignment
        for groups Moodle would take it for a group's, and give the page to that group.
        """
        handed_in = [each for each in students if not each.result.missing]
        by_group = any(map(_is_numbered_by_group, students))
        by_participant = not by_group and not all(each.result.unknown for each in handed_in)
        paths = {}
        for each in students:
            if (by_participant and self.identifier(each)) or (not by_group and each.has_lms_number):
                paths[_feedback_path(each.person.name, self.identifier(each))] = each
            elif by_group and not each.result.missing and each.result.id.isdigit():
                paths[_feedback_path(each.group or each.result.name, each.result.id)] = each
            else:
                summary.add_name("Not in the zip, for want of a number that is surely theirs in Moodle", each.label)
        if by_group:
            summary.notes.append(
                "Pages carry their group's number, as the download does. Some releases of Moodle 4 take that for a "
                "participant's: before you confirm the upload, check that it lists each group's own members."
            )
        elif any(each.group and not each.result.download_names for each in handed_in):
            summary.notes.append(
                "If Moodle itself has these groups, grade again first, so that their numbers are known."
            )
        return paths


def _feedback_path(name: str, number: str) -> str:
    # Moodle splits the name at underscores. Releases before 4.1 need the last one, and later ones allow it.
    return f"{path_part(name.replace('_', ' '))}_{number}_assignsubmission_file_/feedback.html"


def _download_name(student: Student) -> str:
    result = student.result
    return result.download_names.get(result.id) or ("" if result.group else result.name)


def _is_numbered_by_group(student: Student) -> bool:
    """Whether the download has one hand-in for the student's whole group, under the group's own number."""
    result = student.result
    if student.layout != "moodle" or result.missing or not student.group:
        return False
    if name := _download_name(student):
        return group_key(name) == group_key(student.group)
    return all(member.id != result.id for member in result.members)


def _locked_lines(name: str, sheet: Sheet, summary: ExportSummary) -> list[int]:
    """Return the lines whose grade Moodle will not change. Theirs is the worksheet's only column of yes and no."""
    yes, no = ({folded(word) for word in words.split()} for words in (_YES, _NO))
    answers = ({folded(row.cell(index).upper()) for row in sheet.body} - {""} for index in range(len(sheet.headings)))
    found = (index for index, cells in enumerate(answers) if cells and cells <= yes | no)
    column = sheet.column("Grade can be changed") or next(found, None)
    if column is None and sheet.column("Identifier") is None:
        summary.notes.append(f"Locked grades could not be told in {name}. Moodle leaves those as they are.")
    return [row.line for row in sheet.body if folded(row.cell(column).upper()) in no]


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
