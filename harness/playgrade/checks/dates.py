"""Tells a failure that the grader's fixed date causes from one that the program does."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date

from playgrade.play.contrast import numbers
from playgrade.rubric.model import Check
from playgrade.run.runner import Runner
from playgrade.verdict import Decided, Verdict

DEFAULT_DATE = date(2023, 11, 15)
# Between them: twelve years, every month and every day of the week. The first is a Saturday.
OTHER_DATES = [date(2031, 4, 5), *(date(2024 + n, (5 + n) % 12 + 1, 1 + 2 * n) for n in range(12))]
_READS_THE_DATE = re.compile(r"\b(?:today|now|utcnow|localtime|gmtime|ctime|asctime|strftime)\b")


def fails_by_the_date(check: Check, verdict: Verdict, runner: Runner, judge: Callable[[], Verdict]) -> bool:
    """Whether an expectation that a person wrote may hold on the day when they wrote it.

    That is so if the check passes on another date, or if the program works out other numbers there.
    """
    is_hand_written = check.kind not in ("rule", "player", "compare", "student_tests") and not check.from_reference
    if runner.today or verdict.cause or not is_hand_written:
        return False
    if not any(_READS_THE_DATE.search(source.text) for source in runner.sources.values()):
        return False
    try:
        for day in (*OTHER_DATES, *_dates_in(check)):
            runner.today = day
            try:
                other = judge()
            except Decided as decided:
                other = decided.verdict
            if other.share > verdict.share or _worked_out(other, day) != _worked_out(verdict, day):
                return True
    finally:
        runner.today = None
    return False


def _worked_out(verdict: Verdict, day: date) -> list[float]:
    """Return the numbers in a verdict's evidence, less those that only show the date on either day."""
    shown = {part for each in (day, DEFAULT_DATE) for part in (each.year, each.year % 100, each.month, each.day)}
    transcript = verdict.transcript
    text = " ".join([*(each.printed for each in transcript.exchanges), transcript.ending]) if transcript else ""
    return [round(number, 2) for number in numbers(text or verdict.message) if number not in shown]


def _dates_in(check: Check) -> Iterator[date]:
    for text in sorted(set(re.findall(r"\b20\d\d-\d\d-\d\d\b", repr(check))))[:5]:
        with suppress(ValueError):
            yield date.fromisoformat(text)
