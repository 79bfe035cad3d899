"""Each person who gets a mark, with all that the download and the roster say about who they are."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.download import Download
from playgrade.downloads.roster import Roster, group_key, identifiers_of
from playgrade.downloads.roster_match import Seat, seat_class
from playgrade.errors import UsageError
from playgrade.export.summary import ExportSummary
from playgrade.results.model import SubmissionResult
from playgrade.results.scoring import ZERO
from playgrade.student import Member

NUMBERING = ("canvas", "moodle", "brightspace")  # their downloads name people by a number of their own


@dataclass(frozen=True, eq=False)
class Student:
    member: Member
    result: SubmissionResult  # a group's members share one
    layout: str  # of the download
    listed_id: str = ""  # the roster's id, where it is not the download's

    @property
    def label(self) -> str:
        return label_of(self.member)

    @property
    def has_lms_number(self) -> bool:
        """Whether the id is surely the LMS's own number, and did not come from a roster."""
        id = self.member.id
        return self.layout in NUMBERING and id.isdigit() and id == self.result.id and not self.result.missing

    @property
    def lms_group(self) -> str:
        """The group's own id, where the LMS has one hand-in for the whole group."""
        result = self.result
        is_a_members = any(result.id in identifiers_of(member) for member in result.members)
        return result.id if self.layout == "sakai" and result.group and not is_a_members else ""

    @property
    def is_absent(self) -> bool:
        """Handed in nothing, and nobody has given them points for it."""
        return self.result.missing and not self.result.score and not self.result.pending

    def number_in(self, lms: str) -> str:
        return self.member.id if self.layout == lms and self.member.id.isdigit() else ""


def label_of(member: Member) -> str:
    id = next(iter(identifiers_of(member)), member.name)
    return f"{member.name} ({id})" if member.name not in ("", id) else id


def list_students(
    results: Sequence[SubmissionResult], layout: str, roster: Roster | None, outcome: ExportSummary
) -> list[Student]:
    if roster is None:
        return [Student(member, result, layout) for result in results for member in _members(result)]
    if any(entry.extension or entry.handed_in for entry in roster.entries):
        outcome.notes.append("The roster's extensions and times count only when it is given to `playgrade grade`.")
    by_id = {result.id: result for result in results}
    # Groups are joined below: `grade` chooses among a group's hand-ins by their files, and those are not here.
    ungrouped = Roster(roster.path, [replace(entry, group="") for entry in roster.entries])
    seats = seat_class(Download(layout, [_attempt(result, roster) for result in results]), ungrouped)
    shared = _shared_marks(seats, roster)
    nothing = SubmissionResult("", "", ZERO, ZERO, results[0].max, (), missing=True)
    students = []
    for seat in seats:
        result = by_id.get(shared.get(seat.attempt.id, seat.attempt.id), nothing)
        if seat.doubt and result is nothing:
            outcome.name("No mark, since it is not sure which hand-in is theirs", label_of(seat.members[0]))
            continue
        listed = Roster(roster.path, seat.entries)
        for member in seat.members:
            entry = seat.entries[0] if len(seat.members) == len(seat.entries) == 1 else listed.find(member)
            students.append(Student(member, result, layout, entry.member.id if entry else ""))
            if not entry:
                outcome.name("Not on the roster", label_of(member))
    return students


def _members(result: SubmissionResult) -> tuple[Member, ...]:
    return result.members or (Member(result.name, result.id),)


def _attempt(result: SubmissionResult, roster: Roster) -> Attempt:
    members = _members(result)
    if len(members) == 1 and not result.name.isdigit() and (group := roster.in_group(result.name)):
        members = tuple(entry.member for entry in group)
    return Attempt(result.id, result.name, members=members, missing=result.missing)


def _shared_marks(seats: Sequence[Seat], roster: Roster) -> dict[str, str]:
    """For each member of a roster's group, the id of the group's hand-in."""
    names = {entry.line: entry.group for entry in roster.entries}
    groups = defaultdict(list)
    for seat in seats:
        if name := next(filter(None, (names[entry.line] for entry in seat.entries)), ""):
            groups[group_key(name)].append((name, seat.attempt))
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
