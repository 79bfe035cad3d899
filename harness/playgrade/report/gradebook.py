"""The rows of gradebook.csv."""

from decimal import Decimal

from playgrade.grading.results import SubmissionResult
from playgrade.report.text import one_line
from playgrade.verdict import PENDING

ENCODING = "utf-8-sig"  # without the byte order mark, Excel garbles accented names
FORMULA_SIGNS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def heading_row(result: SubmissionResult) -> list[str]:
    # The prefix keeps a check called "name" or "score" apart from the columns before it.
    return ["id", "name", "score", "pending", "max", *(f"check:{check.id}" for check in result.checks)]


def student_row(result: SubmissionResult) -> list[str | Decimal]:
    """A check that waits for a person is blank, never 0."""
    points: list[str | Decimal] = ["" if check.status in PENDING else check.points for check in result.checks]
    return [text_cell(result.id), text_cell(result.name), result.score, result.pending, result.max, *points]


def text_cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits cells at semicolons or tabs."""
    parts = one_line(text).replace("\t", "\\t").split(";")
    return ";".join(f"'{part}" if part.lstrip().lstrip('"').startswith(FORMULA_SIGNS) else part for part in parts)
