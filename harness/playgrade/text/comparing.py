"""Compares two texts line by line, or two data files by what they hold."""

import csv
import io
import json
from collections.abc import Collection
from itertools import zip_longest
from typing import Literal

Ignorable = Literal["trailing-blanks", "spacing", "case", "formatting"]
MAX_QUOTED = 200


def first_difference(got: str, wanted: str, ignore: Collection[Ignorable] = (), name: str = "") -> str | None:
    """Describe the first line that differs in a way that is not ignored. `name` is the file that the text is from."""
    ending = name.lower().rpartition(".")[2] if "formatting" in ignore else ""
    if ending == "json":
        got, wanted = _plain_json(got), _plain_json(wanted)
    elif ending == "csv":
        got, wanted = _plain_csv(got), _plain_csv(wanted)
    got_lines, wanted_lines = _lines(got, ignore), _lines(wanted, ignore)
    for position, (due, given) in enumerate(zip_longest(wanted_lines, got_lines), start=1):
        if due is None or given is None or _reduced(due[1], ignore) != _reduced(given[1], ignore):
            return f"line {given[0] if given else position} should be {_quoted(due)}, but is {_quoted(given)}"
    return None


def _quoted(line: tuple[int, str] | None) -> str:
    """Quotes make a stray space visible."""
    if line is None or not line[1]:
        return "absent" if line is None else "blank"
    text = repr(line[1])
    return text if len(text) <= MAX_QUOTED else f"{text[: MAX_QUOTED // 2]} ... {text[-MAX_QUOTED // 2 :]}"


def _lines(text: str, ignore: Collection[Ignorable]) -> list[tuple[int, str]]:
    """Return the lines that count, each with its number. The last line end is always free."""
    if "spacing" in ignore:
        return [(number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]
    text = text.rstrip() if "trailing-blanks" in ignore else text.removesuffix("\n")
    return list(enumerate(text.split("\n"), start=1))


def _reduced(line: str, ignore: Collection[Ignorable]) -> str:
    if "spacing" in ignore:
        line = " ".join(line.split())
    elif "trailing-blanks" in ignore:
        line = line.rstrip()
    return line.casefold() if "case" in ignore else line


def _plain_json(text: str) -> str:
    try:
        return json.dumps(json.loads(text), indent=1, sort_keys=True, ensure_ascii=False)
    except (ValueError, RecursionError):
        return text


def _plain_csv(text: str) -> str:
    plain = io.StringIO()
    try:
        csv.writer(plain, lineterminator="\n").writerows(filter(None, csv.reader(io.StringIO(text))))
    except csv.Error:
        return text
    return plain.getvalue()
