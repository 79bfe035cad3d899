"""Reads a date and a time as people and spreadsheets write them, and refuses to guess."""

import re
from collections.abc import Iterable
from datetime import datetime, time, timedelta, timezone, tzinfo

END_OF_DAY = time(23, 59)
ADVICE = "Write it as 2026-10-01 23:59."
_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d{1,2})([/.-])(\d{1,2})\2(\d{4}|\d\d)(?![\d:])")
_SERIAL_NUMBER = re.compile(r"[4-6]\d{4}(?:[.,]\d+)?")  # a spreadsheet's count of days, from 2009 to 2091
_SERIAL_START = datetime(1899, 12, 30)


class UnclearTime(ValueError):
    """A time that cannot be read without guessing. The message quotes the text, and says how to write it."""


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """Whether the day comes first, going by dates such as 13/10/2026. None where they show nothing, or disagree."""
    dates = [(int(match[1]), int(match[3])) for text in texts if (match := _NUMERIC_DATE.search(text))]
    orders = {first > 12 for first, second in dates if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def parse_time(
    text: str, zone: tzinfo | None = None, *, day_first: bool | None = None, at: time = time.min
) -> datetime:
    """Parse a date and time, or raise UnclearTime.

    The result has a zone only if the text has one. `zone` explains a name such as EDT; `at` completes a date.
    """
    text = " ".join(text.split())
    if _SERIAL_NUMBER.fullmatch(text):
        days = float(text.replace(",", "."))
        moment = _SERIAL_START + timedelta(seconds=round(days * 86400))
        return datetime.combine(moment, at) if days.is_integer() else moment
    plain = _NUMERIC_DATE.sub(lambda match: _iso_date(match, text, day_first), text)
    # dateutil would read "UTC-4" as POSIX does, four hours ahead.
    plain = re.sub(r"(?:UTC|GMT)(?=[+-]\d)", "", plain)
    try:
        moment, name = _parse(plain, datetime(2000, 1, 1, 0))
        other, _ = _parse(plain, datetime(2004, 3, 2, 1))
        moment.utcoffset()
    except (ValueError, ArithmeticError):
        raise UnclearTime(f'"{text}" is not a date and time. {ADVICE}') from None
    if moment.date() != other.date():
        raise UnclearTime(f'"{text}" lacks its day, its month or its year. {ADVICE}')
    if not 1990 <= moment.year <= 2200:
        raise UnclearTime(f'"{text}" is in the year {moment.year}. {ADVICE}')
    if moment.hour != other.hour:
        moment = datetime.combine(moment, at, moment.tzinfo)
    return _in_named_zone(moment, name, zone, text) if name else moment


def _iso_date(match: re.Match[str], text: str, day_first: bool | None) -> str:
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    if max(first, second) > 12:
        day_first = first > 12
    elif day_first is None and match[2] == ".":
        day_first = True  # nobody who writes dots puts the month first
    if day_first is None and first != second:
        raise UnclearTime(f'"{text}" could have the day or the month first. {ADVICE}')
    day, month = (first, second) if day_first else (second, first)
    return f"{year if year > 99 else 2000 + year}-{month:02}-{day:02}"


def _parse(text: str, default: datetime) -> tuple[datetime, str]:
    """The time, and the name of its zone where that gives no offset."""
    from dateutil import parser

    names = [""]

    def find_zone(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return timezone(timedelta(seconds=offset))
        names.append(name or "")
        return None

    return parser.parse(text, default=default, tzinfos=find_zone), names[-1]


def _in_named_zone(moment: datetime, name: str, zone: tzinfo | None, text: str) -> datetime:
    for fold in (0, 1):
        if (candidate := moment.replace(tzinfo=zone, fold=fold)).tzname() == name:
            return candidate
    raise UnclearTime(
        f'"{text}": {name} is not the rubric\'s zone on that day. Leave it out, or write one like -04:00.'
    )
