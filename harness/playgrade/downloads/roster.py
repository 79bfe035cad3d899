"""The class list: who is in the class, in which group, and with what extension."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.intake.collecting import printable_name
from playgrade.student import Person
from playgrade.text.spreadsheet import Row, Sheet, folded, read_sheet

# Our own heading comes first, and then those of the LMSs' exports.
HEADINGS = {
    "id": ("id", "identifier", "user id", "canvas id", "lms id"),
    "username": ("username", "login", "login id", "sis login id", "netid", "display id", "github username", "github"),
    "student_id": ("student id", "student number", "student no", "sis user id", "sid", "id number", "orgdefinedid"),
    "email": ("email", "email address"),
    "name": ("name", "full name", "student", "student name", "last, first"),
    "first": ("first name", "first", "given name", "forename"),
    "last": ("last name", "last", "surname", "family name"),
    "group": ("group", "group name", "team", "team name", "pair"),
    "extension": ("extension", "extension days", "extended to", "due", "due date"),
    "handed_in": (
        "handed in",
        "handed in at",
        "submitted at",
        "submission time",
        "submission date",
        "date submitted",
        "last modified (submission)",
        "submitted",
    ),
}
_KNOWN = {folded(heading) for headings in HEADINGS.values() for heading in headings}
_IDENTIFYING = ("id", "username", "student_id", "email", "name", "first", "last")
# Rows that Canvas or a spreadsheet adds.
_NOBODY = {"pointspossible", "studenttest", "manualposting", "muted", "total", "totals", "average"}
_BLANKS = {"-", "--", "n/a", "#n/a", "no group", "(none)"}
_GROUP_NAME = re.compile(
    r"\d|\b(?:team|group|pair|groupe|gruppe|grupo|gruppo|groep|grupp|grupa|[eé]quipe|equipo|binôme)\b", re.IGNORECASE
)
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class RosterEntry:
    """One row of the roster. Times stay as they were written, since only the late policy gives them a zone."""

    person: Person
    line: int
    group: str = ""
    extension: str = ""
    handed_in: str = ""

    @property
    def identifiers(self) -> list[str]:
        return identifiers_of(self.person)


class Roster:
    """The rows of a roster, indexed by identifier, name and group."""

    def __init__(self, path: Path, entries: Sequence[RosterEntry], unused_headings: Sequence[str] = ()) -> None:
        self.path = path
        self.entries = entries
        self.unused_headings = unused_headings
        self._by_identifier: dict[str, list[RosterEntry]] = defaultdict(list)
        self._by_name: dict[str, list[RosterEntry]] = defaultdict(list)
        self._by_group: dict[str, list[RosterEntry]] = defaultdict(list)
        for entry in entries:
            mailbox = entry.person.email.partition("@")[0]
            for index, keys in (
                (self._by_identifier, map(_key, [*entry.identifiers, mailbox])),
                (self._by_name, _spellings(entry.person.name)),
                (self._by_group, [group_key(entry.group)]),
            ):
                for key in set(keys) - {""}:
                    index[key].append(entry)

    def with_identifier(self, identifier: str) -> list[RosterEntry]:
        return self._by_identifier.get(_key(identifier), [])

    def named(self, name: str) -> list[RosterEntry]:
        return self._by_name.get(folded(name), [])

    def in_group(self, group: str) -> list[RosterEntry]:
        return self._by_group.get(group_key(group), [])

    def identified(self, person: Person) -> list[RosterEntry]:
        for identifier in identifiers_of(person):
            entries = self.with_identifier(identifier)
            if identifier.isdigit() and identifier not in (person.username, person.student_id):
                entries = [entry for entry in entries if not self._is_coincidence(person, entry)]
            if entries:
                return [entry for entry in entries if _key(entry.person.id) == _key(identifier)] or entries
        return []

    def _is_coincidence(self, person: Person, entry: RosterEntry) -> bool:
        """Whether the person's number fits this row only by chance.

        An LMS numbers people in its own way, so its number may well be another person's in the roster.
        """
        listed = entry.person
        if person.name == person.id:
            return False
        if listed.name in entry.identifiers:
            return _key(listed.id) != _key(person.id)
        if namesakes := self.named(person.name):
            return entry not in namesakes
        return not any(word in folded(person.name) for word in _words(listed.name) if len(word) > 1)

    def find(self, person: Person) -> RosterEntry | None:
        """The one row that is this person: by an identifier, or else by name."""
        entries = self.identified(person) or self.named(person.name)
        return entries[0] if len(entries) == 1 else None


def read_roster(path: Path) -> Roster:
    sheet = read_sheet(path, lambda heading: folded(heading) in _KNOWN)
    columns = {field: sheet.column(*headings) for field, headings in HEADINGS.items()}
    if all(columns[field] is None for field in _IDENTIFYING):
        raise UsageError(
            f"{path} has no column that says who a student is. Head one with id, username, student id, email or name. "
            f"Line {sheet.rows[sheet.heading].line} has: {printable_name(', '.join(sheet.headings))[:200]}"
        )
    if sheet.column("identifier") is not None and sheet.column("github username") is not None:
        columns = _classroom_columns(sheet, columns)
    entries = [entry for row in sheet.body if (entry := _entry(path, sheet, row, columns))]
    if not entries:
        raise UsageError(f"{path} lists nobody below its headings.")
    unused = [heading for index, heading in enumerate(sheet.headings) if heading and index not in columns.values()]
    return Roster(path, _without_repeats(path, entries), unused)


def _classroom_columns(sheet: Sheet, columns: dict[str, int | None]) -> dict[str, int | None]:
    """Read a GitHub Classroom roster, where the download's id is the GitHub username.

    Its identifier is whatever the school knows a student by: a number, a name, a login or an address.
    """
    column = sheet.column("identifier")
    cells = [cell for row in sheet.body if (cell := row.cell(column))]
    fields = ["username"]
    if all(cell.isdigit() for cell in cells):
        fields = ["student_id"]
    elif all("@" in cell for cell in cells):
        fields = ["username", "email"]
    elif any(" " in cell for cell in cells):
        fields = ["name"]
    return columns | {"id": sheet.column("github username"), "username": None} | dict.fromkeys(fields, column)


def identifiers_of(person: Person) -> list[str]:
    return list(filter(None, (person.id, person.username, person.student_id, person.email)))


def _entry(path: Path, sheet: Sheet, row: Row, columns: dict[str, int | None]) -> RosterEntry | None:
    if sum(map(bool, row.cells)) == 1 and row.cells[0].startswith(("# ", "```")):
        return None
    if any(row.cells[len(sheet.headings) :]):
        raise UsageError(
            f"{path}, line {row.line}: there are more cells than headings. "
            f'Put quotation marks around a cell that holds "{sheet.delimiter}".'
        )
    cells = {field: _clean(row.cell(column)) for field, column in columns.items()}
    first, last = cells["first"], cells["last"]
    # Beside a column of surnames, "Name" holds the first name.
    given = first or (cells["name"] if last and folded(last) not in folded(cells["name"]) else "")
    name = f"{given} {last}" if given and last else cells["name"] or f"{first} {last}".strip()
    numbers = [_identifier(path, row, cells[field]) for field in ("id", "username", "student_id", "email")]
    if _NOBODY.intersection(map(folded, (name, last + first, row.cells[0]))):
        return None
    if not name and not any(numbers):
        if any(cells.values()):
            raise UsageError(f"{path}, line {row.line}: the row does not say whose it is.")
        return None
    person = Person(name or next(filter(None, numbers)), *numbers)
    return RosterEntry(person, row.line, cells["group"], cells["extension"], cells["handed_in"])


def _clean(cell: str) -> str:
    text = printable_name(" ".join(re.sub("[\u200b-\u200f\ufeff]", "", cell).split()))
    return "" if text.casefold() in _BLANKS else text


def _identifier(path: Path, row: Row, cell: str) -> str:
    if _ROUNDED_NUMBER.fullmatch(cell):
        raise UsageError(f'{path}, line {row.line}: the spreadsheet rounded an id to "{cell}". Format it as text.')
    # Brightspace puts "#" first, Moodle "Participant", and a spreadsheet keeps zeros with ' or ="...".
    match = re.fullmatch(r"""[#'](.*)|="(.*)"|[^\W\d]+ (\d+)|(\d+)[.,]0+""", cell)
    return next((group for group in match.groups() if group), "") if match else cell


def _without_repeats(path: Path, entries: list[RosterEntry]) -> list[RosterEntry]:
    """Drop repeated rows, and refuse two for one student that differ.

    A student in two sections is listed twice, which does no harm while the rows agree.
    """
    seen: dict[tuple[int, str], RosterEntry] = {}
    kept = []
    for entry in entries:
        person = entry.person
        fields = (person.id, person.username, person.student_id, person.email)
        keys = [(index, _key(field)) for index, field in enumerate(fields) if field] or [(-1, folded(person.name))]
        earlier = next((seen[key] for key in keys if key in seen), None)
        if earlier is None:
            seen |= dict.fromkeys(keys, entry)
            kept.append(entry)
        elif replace(earlier, line=entry.line) != entry:
            raise UsageError(
                f"{path}: lines {earlier.line} and {entry.line} are for one student, and differ. Keep one."
            )
    return kept


def _key(identifier: str) -> str:
    """Normalise an identifier for comparing. Leading zeros go, since spreadsheets drop them."""
    return identifier.lstrip("0") or "0" if identifier.isdigit() else identifier.casefold()


def looks_like_group(name: str) -> bool:
    """Whether a name is more likely a group's than a person's, as Team A and Lab 2 Red are."""
    return not name.isdigit() and _GROUP_NAME.search(name) is not None


def group_key(group: str) -> str:
    """Normalise a group's name for comparing.

    Canvas drops a group's spaces. "Team 1.10" and "Team 11.0" still differ.
    """
    return "-".join(map(folded, re.split(r"(?<=\d)\W+(?=\d)", group))) or group


def _words(name: str) -> list[str]:
    return list(filter(None, map(folded, re.split(r"[\s,_]+", name))))


def _spellings(name: str) -> Iterable[str]:
    """Return the name's words, run together, starting from each in turn.

    Jane Doe is also "Doe, Jane" and Canvas's "doejane".
    """
    words = _words(name)
    return ("".join(words[start:] + words[:start]) for start in range(len(words)))
