"""An LMS's own export: which column is the assignment's, and whose each row is."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from playgrade.downloads.roster import HEADINGS, RosterEntry, group_key
from playgrade.errors import UsageError
from playgrade.export.numbers import decimal_sign_of
from playgrade.student import Person
from playgrade.text.spreadsheet import Row, Sheet, folded

MAX_COLUMNS_SHOWN = 40
IDENTIFIERS = ("id", "username", "student_id", "email")
NAMES = ("name", "first", "last")
Fields = Mapping[str, int | None]  # a key of the roster's HEADINGS, and its column

# Brightspace puts "#" first, and a spreadsheet keeps zeros with ' or ="...", or adds decimals.
_WRAPPED = re.compile(r"""[#'](.*)|="(.*)"|(\d+)[.,]0+""")


@dataclass(frozen=True)
class WantedColumn:
    """The assignment's column, as `--column` or the rubric names it."""

    given: str | None
    defaults: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.given or self.defaults[0]


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    title: str  # the heading, less what the LMS adds to it
    id: str = ""
    maximum: Decimal | None = None


@dataclass(frozen=True)
class Template:
    """A gradebook's export, with the column that takes the marks and the person of each row."""

    name: str
    sheet: Sheet
    column: Column
    people: tuple[RosterEntry, ...]  # each by the line of its row
    locked: Mapping[int, str] = field(default_factory=dict)  # lines whose grade the LMS will not change, and why

    @property
    def decimal_sign(self) -> str:
        rows = self.sheet.body
        cells = [*(row.cell(self.column.index) for row in rows), *(cell for row in rows for cell in row.cells)]
        return decimal_sign_of(cells, self.sheet.delimiter)


def fields_of(sheet: Sheet) -> dict[str, int | None]:
    return {key: sheet.column(*HEADINGS[key]) for key in (*IDENTIFIERS, *NAMES, "group")}


def people_in(name: str, sheet: Sheet, rows: Sequence[Row], fields: Fields) -> tuple[RosterEntry, ...]:
    if all(fields.get(key) is None for key in (*IDENTIFIERS, *NAMES)):
        raise UsageError(
            f"{name} has no column that says who a student is, such as ID, Username or Name. "
            f"Line {sheet.rows[sheet.heading].line} has: {', '.join(sheet.headings)[:200]}"
        )
    for row in rows:
        if any(row.cells[len(sheet.headings) :]):
            raise UsageError(
                f"{name}, line {row.line}: there are more cells than headings, so a mark could land in the wrong "
                f'column. Put quotation marks around a cell that holds "{sheet.delimiter}", or export the file again.'
            )
    entries = (_entry(row, fields) for row in rows)
    people = tuple(entry for entry in entries if entry.person.name or entry.identifiers)
    if not people:
        raise UsageError(f"{name} lists nobody below its headings.")
    return people


def _entry(row: Row, fields: Fields) -> RosterEntry:
    def cell(key: str) -> str:
        text = " ".join(re.sub("[\u200b-\u200f\ufeff]", "", row.cell(fields.get(key))).split())
        return "" if text.casefold() in ("-", "n/a", "#n/a", "null") else text

    whole, first, last = map(cell, NAMES)
    # Beside a column of surnames, "Name" may hold the first name.
    name = whole if whole and folded(last) in folded(whole) else f"{first or whole} {last}".strip()
    id, username, student_id, email = (_unwrapped(cell(key)) for key in IDENTIFIERS)
    email = email or (username if "@" in username else "")  # many schools log in by address
    return RosterEntry(Person(name, id, username, student_id, email), row.line, cell("group"))


def _unwrapped(identifier: str) -> str:
    match = _WRAPPED.fullmatch(identifier)
    return next(filter(None, match.groups()), "") if match else identifier


def matching_columns(columns: Sequence[Column], wanted: WantedColumn) -> list[Column]:
    """Return the columns with the wanted name. A similar name never counts: Lab 1's marks must not land in Lab 10."""
    for name in [wanted.given.strip()] if wanted.given else wanted.defaults:
        for found in (
            [column for column in columns if name == column.title],
            [column for column in columns if name in (column.heading, column.id)],
            [column for column in columns if group_key(name) in map(group_key, (column.title, column.heading))],
        ):
            if found:
                return found
    return []


def choose_column(name: str, columns: Sequence[Column], wanted: WantedColumn) -> Column:
    found = matching_columns(columns, wanted)
    if len(found) == 1:
        return found[0]
    if not columns:
        raise UsageError(f"{name} has no column for marks. Create the assignment there, and export the file again.")
    if found and len({column.heading for column in found}) == 1:
        raise UsageError(f'{name} has {len(found)} columns headed "{found[0].heading}". Rename all but one.')
    problem = f"{len(found)} columns" if found else "no column"
    choices = [f"  --column {shlex.quote(column.heading)}" for column in found or columns]
    if len(choices) > MAX_COLUMNS_SHOWN:
        choices[MAX_COLUMNS_SHOWN:] = [f"  and {len(choices) - MAX_COLUMNS_SHOWN} more"]
    raise UsageError("\n".join([f'{name} has {problem} for "{wanted.title}". Say which takes the marks:', *choices]))
