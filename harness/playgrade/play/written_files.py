"""Reads the files that a run wrote, and tells what another program owes of them."""

import posixpath
import re
from collections.abc import Collection

from playgrade.play.contrast import numbers
from playgrade.play.verdicts import review
from playgrade.run.session import Session
from playgrade.text.comparing import Ignorable
from playgrade.text.encoding import to_text
from playgrade.verdict import Decided

FREE_LAYOUT: list[Ignorable] = ["trailing-blanks", "formatting"]
MAX_OWED = 50  # numbers of one report, and as many words


def written_text(session: Session, name: str) -> str | None:
    """Return what a file holds now, or None if the run has not written it."""
    files = {path.casefold(): data for path, data in session.last.files.items()} | session.last.files
    beside_program = posixpath.join(posixpath.dirname(session.spec.file), name)
    key = next((each for each in (name, name.casefold(), beside_program.casefold()) if each in files), None)
    if key is None:
        return None
    if (data := files[key]) is None:
        raise Decided(review(f"The program wrote {name}, which is too large for the grader to read.", session))
    return file_text(data)


def file_text(data: bytes) -> str:
    # `csv.writer` ends a line with \r\n, to which Windows adds another \r.
    return to_text(data.replace(b"\r\r\n", b"\n"))


def not_written(session: Session, name: str) -> str:
    others = ", ".join(sorted(session.last.files)[:3])
    return f"{name} has not been written" + (f", only {others}" if others else "")


def numbers_in(name: str, text: str) -> list[float]:
    """Return a file's numbers. In a CSV file, a comma parts two numbers and is never inside one."""
    return numbers(text.replace(",", " ") if name.lower().endswith(".csv") else text)


def report_values(
    name: str, text: str, spelled_out: Collection[str], given: str
) -> tuple[list[float], list[str]] | None:
    """Return the numbers and worked-out words of a report in the reference's own words. None if it is plain data.

    `spelled_out` is the words of the reference's source, and `given` all the text that the run was given.
    """
    words, known = list(dict.fromkeys(_words(text))), set(_words(given))
    values = [word for word in words if word in known or word not in spelled_out]
    if name.lower().endswith((".csv", ".json")) or values == words:
        return None
    return list(dict.fromkeys(numbers(text)))[:MAX_OWED], values[:MAX_OWED]


def given_text(session: Session) -> str:
    """Return what a run was given: its command line, its provided files and its typed lines."""
    return " ".join([*session.spec.arguments, *map(to_text, session.runner.provided.values()), *session.typed])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.casefold())
