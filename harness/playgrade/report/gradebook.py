"""The rows of gradebook.csv."""

from collections.abc import Iterator
from decimal import Decimal

from playgrade.report.feedback import title_of
from playgrade.report.late_notes import flagged_marks, late_notes
from playgrade.results.model import SubmissionResult
from playgrade.text.display import one_line
from playgrade.verdict import PENDING

ENCODING = "utf-8-sig"  # without the byte order mark, Excel garbles accented names
LAST_COLUMNS = ("penalty", "score_before_penalty", "group", "remarks", "comments")
FORMULA_SIGNS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def heading_row(result: SubmissionResult) -> list[str]:
    # The prefix keeps a check called "name" or "score" apart from the other columns.
    checks = (f"check:{check.id}" for check in result.checks)
    return ["id", "name", "score", "pending", "max", *checks, *LAST_COLUMNS]


def student_rows(result: SubmissionResult) -> list[list[str | Decimal]]:
    """A row for each person who shares the mark. A check that waits for a person is blank, never 0."""
    points: list[str | Decimal] = ["" if check.status in PENDING else check.points for check in result.checks]
    before = result.score if result.score_before_penalty is None else result.score_before_penalty
    remarks = " ".join([*late_notes(result, for_staff=True), *flagged_marks(result)])
    words = map(text_cell, (result.group, remarks, " ".join(" | ".join(labelled_comments(result)).split())))
    shared = [result.score, result.pending, result.max, *points, result.penalty, before, *words]
    return [[text_cell(id), text_cell(name), *shared] for id, name in _people(result)]


def _people(result: SubmissionResult) -> list[tuple[str, str]]:
    if len(result.members) < 2:
        return [(result.id, result.name)]
    return [(one.id or one.username or one.student_id or one.email or result.id, one.name) for one in result.members]


def labelled_comments(result: SubmissionResult) -> Iterator[str]:
    topics = [(f"{title_of(check)}{' (hidden)' * check.hidden}", check.comments) for check in result.checks]
    for topic, comments in [("", result.comments), *topics]:
        for comment in comments:
            line = comment.line
            place = f"{line.file}, {line.place or f'line {line.line}'}" if line else ""
            yield ": ".join(filter(None, (topic, place, comment.text)))


def text_cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits cells at semicolons or tabs."""
    parts = one_line(text).replace("\t", "\\t").split(";")
    return ";".join(f"'{part}" if part.lstrip().lstrip('"').startswith(FORMULA_SIGNS) else part for part in parts)
