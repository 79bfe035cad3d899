"""Reads a CSV file however a spreadsheet saved it, and writes it back with only some cells changed."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.text.encoding import decode

MAX_BYTES = 64 * 1024 * 1024
ROWS_SEARCHED = 30  # for the headings, below any title
_DELIMITERS = ",;\t|"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?[,;\t]*[\r\n]', re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]  # without the spaces around them
    line: int  # where it starts in the file, from 1
    text: str  # as it was written, with its line end

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """A CSV file's rows, and how it was saved."""

    rows: tuple[Row, ...]  # all of them, with titles and blank ones
    heading: int  # which row holds the headings
    delimiter: str
    encoding: str
    has_bom: bool

    @property
    def headings(self) -> tuple[str, ...]:
        return self.rows[self.heading].cells

    @property
    def body(self) -> list[Row]:
        """The rows below the headings, less those that are blank or repeat the headings."""
        return [row for row in self.rows[self.heading + 1 :] if any(row.cells) and row.cells != self.headings]

    def column(self, *names: str) -> int | None:
        """The column with the first of these headings, whatever its letter case, accents and punctuation."""
        headings = [folded(heading) for heading in self.headings]
        return next((headings.index(name) for name in map(folded, names) if name in headings), None)

    def edited(self, changes: Mapping[tuple[int, int], str]) -> bytes:
        """The file with new text in each (row's `line`, column). Every other byte stays as it was."""
        texts = {row.line: row.text for row in self.rows}
        for (line, column), value in changes.items():
            texts[line] = _with_cell(texts[line], column, value, self.delimiter)
        return ("\ufeff" * self.has_bom + "".join(texts.values())).encode(self.encoding, "replace")


def folded(text: str) -> str:
    """Only the letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def read_sheet(path: Path, is_heading: Callable[[str], bool]) -> Sheet:
    """Read a CSV file, and find its headings.

    `is_heading` knows some of the headings. The row with most of them heads the table, or else the first row.
    """
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise UsageError(f"{path} is larger than {MAX_BYTES >> 20} MB, so it is not a class list.")
    return parse_sheet(data, str(path), is_heading)


def parse_sheet(data: bytes, name: str, is_heading: Callable[[str], bool]) -> Sheet:
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise UsageError(f"{name} is a workbook or a zip, not CSV. Open it in the spreadsheet, and save it as CSV.")
    decoded = decode(data)
    text = decoded.exact
    if "\0" in text:
        raise UsageError(f"{name} is not text. Save it from the spreadsheet as CSV.")
    if not text.strip():
        raise UsageError(f"{name} is empty.")
    lines = io.StringIO(text, newline="").readlines()
    delimiters = hint[1] if (hint := _EXCEL_HINT.match(text)) else _DELIMITERS
    try:
        delimiter = max(delimiters, key=lambda sign: _best_heading(_rows(lines[:ROWS_SEARCHED], sign), is_heading)[0])
        rows = _rows(lines, delimiter)
    except csv.Error as error:
        raise UsageError(f"{name} cannot be read as CSV: {error}. A quotation mark may be left open.") from error
    if _is_left_open(rows[-1], delimiter):
        raise UsageError(f"{name}, line {rows[-1].line}: a quotation mark is opened and never closed.")
    return Sheet(rows, _best_heading(rows[:ROWS_SEARCHED], is_heading)[1], delimiter, decoded.codec, decoded.has_bom)


def _rows(lines: list[str], delimiter: str) -> tuple[Row, ...]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, start = [], 0
    for cells in reader:
        rows.append(Row(tuple(cell.strip() for cell in cells), start + 1, "".join(lines[start : reader.line_num])))
        start = reader.line_num
    return tuple(rows)


def _is_left_open(last: Row, delimiter: str) -> bool:
    """Whether the last row opens a quotation and never closes it.

    An open quotation swallows the rest of the file, and would swallow one more line.
    """
    return len(_rows([last.text, "end"], delimiter)) == 1


def _best_heading(rows: Sequence[Row], is_heading: Callable[[str], bool]) -> tuple[tuple[int, int], int]:
    """How much the likeliest row looks like headings, and its index."""
    known = [sum(map(is_heading, row.cells)) for row in rows]
    filled = [sum(map(bool, row.cells)) for row in rows]
    best = max(range(len(rows)), key=lambda index: (known[index], filled[index] > 1, filled[index] > 0))
    return (known[best], filled[best]), best


def _with_cell(row: str, column: int, value: str, delimiter: str) -> str:
    content = row.rstrip("\r\n")
    sign = re.escape(delimiter)
    cells = re.findall(rf'((?: *"(?:[^"]|"")*")?[^{sign}]*){sign}', content + delimiter)
    cells += [""] * (column + 1 - len(cells))
    was_quoted = cells[column].lstrip().startswith('"')
    needs_quotes = any(character in value for character in f'{delimiter}"\r\n')
    cells[column] = '"{}"'.format(value.replace('"', '""')) if was_quoted or needs_quotes else value
    return delimiter.join(cells) + row[len(content) :]
