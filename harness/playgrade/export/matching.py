"""Finds each student's row in a template. A mark in the wrong row is worse than none, so doubt means no match."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

from playgrade.downloads.roster import Roster, RosterEntry
from playgrade.export.students import Student, label_of
from playgrade.student import Person
from playgrade.text.spreadsheet import folded

KINDS = {"student_id": "student id", "username": "username", "email": "email"}


class Strength(IntEnum):
    """What a student was matched by. Higher is surer."""

    NAME = 1
    IDENTIFIER = 2


@dataclass
class Matches:
    """The student of each row of a template, and the students who got no row."""

    rows: dict[RosterEntry, Student] = field(default_factory=dict)
    by_name: list[Student] = field(default_factory=list)
    unmatched: dict[Student, str] = field(default_factory=dict)  # with the reason, where there is more to say


@dataclass(frozen=True)
class _Claim:
    """The rows that one student may have."""

    student: Student
    rows: Sequence[RosterEntry] = ()
    strength: Strength = Strength.IDENTIFIER
    doubt: str = ""

    @property
    def rank(self) -> tuple[Strength, bool]:
        """The claim's priority.

        A hand-in outranks a roster's absentee with the same identifier, but not one with the same name.
        """
        return self.strength, self.strength == Strength.IDENTIFIER and not self.student.is_absent


def match(students: Sequence[Student], people: Sequence[RosterEntry], lms: str) -> Matches:
    finder = _Finder(students, people, lms)
    claims = [finder.claim(student) for student in students]
    rivals = defaultdict(list)
    for claim in claims:
        for row in claim.rows:
            rivals[row].append(claim)
    matches = Matches()
    for claim in claims:
        student = claim.student
        stronger = [
            (row, rival.student)
            for row in claim.rows
            for rival in rivals[row]
            if rival.student.result is not student.result and rival.rank >= claim.rank
        ]
        if stronger:
            row, rival = stronger[0]
            matches.unmatched[student] = f"line {row.line} also fits {rival.label}"
        elif claim.rows:
            matches.rows |= dict.fromkeys(claim.rows, student)
            matches.by_name += [student] * (claim.strength == Strength.NAME)
        else:
            matches.unmatched[student] = claim.doubt
    return matches


class _Finder:
    def __init__(self, students: Sequence[Student], people: Sequence[RosterEntry], lms: str) -> None:
        self._index = Roster(Path(), people)
        self._lms = lms
        # A kind that fits nobody is another system's, such as a GitHub username, and cannot tell namesakes apart.
        self._shared_kinds = [kind for kind in KINDS if any(self._same(kind, each.person) for each in students)]

    def claim(self, student: Student) -> _Claim:
        person = student.person
        # Moodle numbers a group's hand-in with the group's id, which may well be some participant's too.
        if not person.name.isdigit() and (group := self._index.in_group(person.name)):
            return _Claim(student, group)
        doubt = ""
        for rows in filter(None, self._identified(student)):
            if len({row.person for row in rows}) == 1:  # a student in two sections is listed twice
                return _Claim(student, rows)
            doubt = doubt or _could_be(rows)
        return _Claim(student, doubt=doubt) if doubt else self._named(student)

    def _identified(self, student: Student) -> Iterator[list[RosterEntry]]:
        """The rows that each identifier fits, the surest first."""
        person = student.person
        yield self._index.with_identifier(student.lms_group)
        if student.has_lms_number:
            # Canvas gives a group's name with one member's id, so there the name proves nothing.
            is_sure = student.layout == self._lms == "canvas"
            yield [row for row in self._same("id", person) if is_sure or not _names_differ(person, row.person)]
        for kind in KINDS:
            yield self._same(kind, person)
        for id in filter(None, (person.id, student.listed_id, person.student_id, person.username, person.email)):
            rows = self._index.with_identifier(id)
            if id == person.id and student.has_lms_number:
                yield [row for row in rows if row in self._index.named(person.name)]
            else:
                yield [row for row in rows if not (id.isdigit() and self._is_another(student, row.person))]

    def _is_another(self, student: Student, listed: Person) -> bool:
        """Whether the listed person is someone other than this student.

        One system's number for a student may be another system's number for someone else.
        """
        return _names_differ(student.person, listed) or bool(self._other_identifier(student, listed))

    def _same(self, kind: str, person: Person) -> list[RosterEntry]:
        id = getattr(person, kind)
        return [row for row in self._index.with_identifier(id) if _key(getattr(row.person, kind)) == _key(id)]

    def _named(self, student: Student) -> _Claim:
        rows = self._index.named(student.person.name)
        if len(rows) > 1:
            return _Claim(student, doubt=_could_be(rows))
        if rows and (kind := self._other_identifier(student, rows[0].person)):
            return _Claim(student, doubt=f"line {rows[0].line} has this name, but another {kind}")
        if not rows and student.has_lms_number and (others := self._same("id", student.person)):
            return _Claim(student, doubt=f"line {others[0].line} has this number, but is {label_of(others[0].person)}")
        return _Claim(student, rows, Strength.NAME)

    def _other_identifier(self, student: Student, listed: Person) -> str:
        if student.has_lms_number and student.layout == self._lms and listed.id:
            return "id"
        differing = (kind for kind in self._shared_kinds if getattr(student.person, kind) and getattr(listed, kind))
        return KINDS.get(next(differing, ""), "")


def _could_be(rows: Sequence[RosterEntry]) -> str:
    return f"could be line {' or '.join(str(row.line) for row in rows)}"


def _key(identifier: str) -> str:
    return identifier.lstrip("0") if identifier.isdigit() else identifier.casefold()


def _names_differ(ours: Person, listed: Person) -> bool:
    """Whether both have a name, with no word in common. Canvas runs a name's words together."""
    if ours.name in (ours.id, ours.username, ours.student_id, ours.email) or not listed.name:
        return False
    words = [folded(word) for word in re.split(r"[\s,_-]+", listed.name)]
    return not any(word in folded(ours.name) for word in words if len(word) > 1 or not word.isascii())
