"""Judges the files that a run wrote, and turns the reference's into expectations."""

import re

from playgrade.checks.comparing import is_close, lacking, offending, tolerance_of
from playgrade.compare.tokens import literal_words
from playgrade.play.written_files import FREE_LAYOUT, given_text, not_written, numbers_in, report_values, written_text
from playgrade.rubric.model import Check, Step
from playgrade.run.session import Session
from playgrade.text.comparing import first_difference
from playgrade.text.printed_numbers import read_figures


def file_problem(step: Step, check: Check, session: Session) -> str | None:
    """Say what is wrong with the file that a step names, if anything."""
    name = step.wrote or ""
    text = written_text(session, name)
    if text is None:
        return not_written(session, name)
    if step.expect is not None and (absent := lacking(step.expect, text)):
        return f"{name} holds {absent}"
    if step.reject is not None and (present := offending(step.reject, text)):
        return f"{name} holds {present}, and should not"
    ignore = check.ignore if step.ignore is None else step.ignore
    if step.text is not None and (difference := first_difference(text, step.text, ignore, name)):
        return f"in {name}, {difference}"
    if step.number is not None:
        found = numbers_in(name, text)
        figures = () if name.lower().endswith(".csv") else read_figures(text)
        readings = [*found, *(number for figure in figures for number in figure.sure)]
        if not any(is_close(each, step.number, tolerance_of(step.tolerance, check.tolerance)) for each in readings):
            shown = ", ".join(f"{number:.12g}" for number in found[:8]) or "no number"
            return f"{name} should hold {step.number:.12g}, but holds {shown}"
    return None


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
    values = report_values(name, text, literal_words(session.runner.sources.values()), given_text(session))
    if values is None:
        return [Step(wrote=name, text=text, ignore=FREE_LAYOUT)]
    return [
        Step(wrote=name),
        *(Step(wrote=name, number=number) for number in values[0]),
        *(Step(wrote=name, expect=f"(?i){re.escape(word)}") for word in values[1]),
    ]
