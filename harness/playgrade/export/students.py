"""Each person who gets a mark, with all that the download and the roster say about who they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.download import Download
from playgrade.downloads.roster import Roster, group_key, identifiers_of
from playgrade.downloads.roster_match import RosterMatch, match_roster
from playgrade.errors import UsageError
from playgrade.export.summary import ExportSummary
from playgrade.results.model import SubmissionResult
from playgrade.results.scoring import ZERO
from playgrade.student import Person

NUMBERED_LAYOUTS = ("canvas", "moodle", "brightspace")  # their downloads name people by a number of their own


@dataclass(frozen=True, eq=False)
class Student:
    """One person, and the result that gives their mark."""

    person: Person
    result: SubmissionResult  # a group's members share one
    layout: str  # of the download
    listed_id: str = ""  # the roster's id, where it is not the download's
    group: str = ""

    @property
    def label(self) -> str:
        return label_of(self.person)

    @property
    def has_lms_number(self) -> bool:
        """Whether the id is surely the LMS's own number, and did not come from a roster."""
        id = self.person.id
        return self.layout in NUMBERED_LAYOUTS and id.isdigit() and id == self.result.id and not self.result.missing

    @property
    def lms_group(self) -> str:
        """The group's own id, where the LMS has one hand-in for the whole group."""
        result = self.result
        is_a_members = any(result.id in identifiers_of(person) for person in result.members)
        return result.id if self.layout == "sakai" and result.group and not is_a_members else ""

    @property
    def is_absent(self) -> bool:
        """Whether the student handed in nothing, and nobody has given them points for it."""
        return self.result.missing and not self.result.score and not self.result.pending

    def lms_number(self, lms: str) -> str:
        return self.person.id if self.layout == lms and self.person.id.isdigit() else ""


def label_of(person: Person) -> str:
    id = next(iter(identifiers_of(person)), person.name)
    return f"{person.name} ({id})" if person.name not in ("", id) else id


def list_students(
    results: Sequence[SubmissionResult], layout: str, roster: Roster | None, summary: ExportSummary
) -> list[Student]:
    if roster is None:
        return [
            Student(person, result, layout, person.roster_id, result.group)
            for result in results
            for person in _members(result)
        ]
    if any(entry.extension or entry.handed_in for entry in roster.entries):
        summary.notes.append("The roster's extensions and times count only when it is given to `playgrade grade`.")
    by_id = {result.id: result for result in results}
    # Groups are joined below: `grade` chooses among a group's hand-ins by their files, and those are not here.
    ungrouped = Roster(roster.path, [replace(entry, group="") for entry in roster.entries])
    matches = match_roster(Download(layout, [_attempt(result, roster) for result in results]), ungrouped)
    shared = _shared_marks(matches, roster)
    nothing = SubmissionResult("", "", ZERO, ZERO, results[0].max, (), missing=True)
    groups = {entry.line: entry.group for entry in roster.entries}
    students = []
    for match in matches:
        result = by_id.get(shared.get(match.attempt.id, match.attempt.id), nothing)
        if match.doubt and result is nothing:
            summary.add_name("No mark, since it is not sure which hand-in is theirs", label_of(match.members[0]))
            continue
        listed = Roster(roster.path, match.entries)
        for person in match.members:
            entry = match.entries[0] if len(match.members) == len(match.entries) == 1 else listed.find(person)
            listed_id, group = (entry.person.id, groups[entry.line]) if entry else (person.roster_id, "")
            students.append(Student(person, result, layout, listed_id, group or result.group))
            if not entry:
                summary.add_name("Not on the roster", label_of(person))
    return students


def _members(result: SubmissionResult) -> tuple[Person, ...]:
    return result.members or (Person(result.name, result.id),)


def _attempt(result: SubmissionResult, roster: Roster) -> Attempt:
    members = _members(result)
    if len(members) == 1 and not result.name.isdigit() and (group := roster.in_group(result.name)):
        members = tuple(entry.person for entry in group)
    return Attempt(result.id, result.name, members=members, missing=result.missing)


def _shared_marks(matches: Sequence[RosterMatch], roster: Roster) -> dict[str, str]:
    """For each member of a roster's group, the id of the group's hand-in."""
    names = {entry.line: entry.group for entry in roster.entries}
    groups = defaultdict(list)
    for match in matches:
        if name := next(filter(None, (names[entry.line] for entry in match.entries)), ""):
            groups[group_key(name)].append((name, match.attempt))
    shared: dict[str, str] = {}
    for group in groups.values():
        handed_in = [attempt.id for _, attempt in group if not attempt.missing]
        if len(handed_in) > 1:
            raise UsageError(
                f"{roster.path} puts {' and '.join(handed_in)} in the group {group[0][0]}, but they were graded apart. "
                "Give this roster to `playgrade grade` too, so that the group gets one mark."
            )
        shared |= {attempt.id: id for _, attempt in group for id in handed_in}
    return shared
