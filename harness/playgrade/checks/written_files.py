"""Judges the files that a run wrote, and turns the reference's into expectations."""

import posixpath
import re

from playgrade.checks.comparing import first_difference, is_close, matches, tolerance_of
from playgrade.compare.tokens import literal_words
from playgrade.play.contrast import numbers
from playgrade.play.verdicts import review
from playgrade.rubric.model import Check, Step
from playgrade.run.session import Session
from playgrade.text.encoding import to_text
from playgrade.text.printed_numbers import read_figures
from playgrade.verdict import Decided

MAX_EXPECTED = 50  # numbers and words of one file


def written_text(session: Session, name: str) -> str | None:
    """Return what a file holds now, or None if the run has not written it."""
    files = {path.casefold(): data for path, data in session.last.files.items()} | session.last.files
    beside_program = posixpath.join(posixpath.dirname(session.spec.file), name)
    key = next((each for each in (name, name.casefold(), beside_program.casefold()) if each in files), None)
    if key is None:
        return None
    if (data := files[key]) is None:
        raise Decided(review(f"The program wrote {name}, which is too large for the grader to read.", session))
    # `csv.writer` ends a line with \r\n, to which Windows adds another \r.
    return to_text(data.replace(b"\r\r\n", b"\n"))


def file_problem(step: Step, check: Check, session: Session) -> str | None:
    """Say what is wrong with the file that a step names, if anything."""
    name = step.wrote or ""
    text = written_text(session, name)
    if text is None:
        others = ", ".join(sorted(session.last.files)[:3])
        return f"{name} has not been written" + (f", only {others}" if others else "")
    if step.expect is not None and not matches(step.expect, text):
        return f"{name} holds nothing that matches `{step.expect}`"
    if step.reject is not None and matches(step.reject, text):
        return f"{name} holds something that matches `{step.reject}`, and should not"
    ignore = check.ignore if step.ignore is None else step.ignore
    if step.text is not None and (difference := first_difference(text, step.text, ignore, name)):
        return f"in {name}, {difference}"
    if step.number is not None:
        found = _numbers_in(name, text)
        figures = () if name.lower().endswith(".csv") else read_figures(text)
        readings = [*found, *(number for figure in figures for number in figure.sure)]
        if not any(is_close(each, step.number, tolerance_of(step.tolerance, check.tolerance)) for each in readings):
            shown = ", ".join(f"{number:.12g}" for number in found[:8]) or "no number"
            return f"{name} should hold {step.number:.12g}, but holds {shown}"
    return None


def _numbers_in(name: str, text: str) -> list[float]:
    """In a CSV file, a comma parts two numbers and is never inside one."""
    return numbers(text.replace(",", " ") if name.lower().endswith(".csv") else text)


def file_expectations(session: Session, *, exact: bool) -> list[Step]:
    """Return the steps that expect the reference's files, once it has ended. One that is not text need only exist."""
    steps = []
    for name, data in sorted(session.last.files.items()) if session.ending else ():
        text = None if data is None else written_text(session, name)
        steps += [Step(wrote=name)] if text is None or "\0" in text else _expecting(name, text, session, exact)
    return steps


def _expecting(name: str, text: str, session: Session, exact: bool) -> list[Step]:
    """Expect the whole text, unless it is a report in the reference's own words. Then only its values are owed."""
    if exact:
        return [Step(wrote=name, text=text)]
    words = list(dict.fromkeys(re.findall(r"[^\W\d_]+", text.casefold())))
    given = " ".join([*session.typed, *session.spec.arguments, *map(to_text, session.runner.provided.values())])
    wording = literal_words(session.runner.sources.values()) - set(re.findall(r"[^\W\d_]+", given.casefold()))
    values = [
        *(Step(wrote=name, number=number) for number in dict.fromkeys(numbers(text))),
        *(Step(wrote=name, expect=f"(?i){re.escape(word)}") for word in words if word not in wording),
    ]
    if name.lower().endswith((".csv", ".json")) or wording.isdisjoint(words):
        return [Step(wrote=name, text=text, ignore=["trailing-blanks", "formatting"])]
    return values[:MAX_EXPECTED] or [Step(wrote=name)]
