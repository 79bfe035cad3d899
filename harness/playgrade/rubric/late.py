"""What the rubric's [late] table means: when work is due, and how many days late a hand-in is."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from playgrade.rubric.model import Late
from playgrade.rubric.problems import Problem, suggest
from playgrade.text.times import END_OF_DAY, UnclearTime, parse_time

_ZONE_ADVICE = 'Name the place, such as zone = "America/Toronto".'
# These are in the zone database, but keep one offset all year, which those who write them seldom mean.
_WITHOUT_SUMMER_TIME = {"EST", "MST"}


def late_problems(late: Late) -> Iterator[Problem]:
    if late.points_per_day is not None and late.percent_per_day is not None:
        yield Problem((), "give points_per_day or percent_per_day, not both.")
    elif late.cap is not None and late.points_per_day is None and late.percent_per_day is None:
        yield Problem(("cap",), "there is no penalty to cap. Add points_per_day or percent_per_day.")
    if late.zone and not _zone_named(late.zone):
        yield Problem(("zone",), f'"{late.zone}" does not name a place\'s time zone. {_zone_advice(late.zone)}')
        return
    try:
        written = _written_due(late)
    except UnclearTime as error:
        yield Problem(("due",), str(error))
        return
    if not late.zone and not written.tzinfo:
        yield Problem((), f"the due time has no zone. {_ZONE_ADVICE}")
    elif not written.tzinfo and _utc(due_time(late)).astimezone(zone_of(late)).replace(tzinfo=None) != written:
        yield Problem(("due",), f"there is no {written:%H:%M} on that day in {late.zone}: the clocks go forward.")


def zone_of(late: Late) -> tzinfo:
    return _zone_named(late.zone) or _written_due(late).tzinfo or timezone.utc


def due_time(late: Late) -> datetime:
    return deadline_in(zone_of(late), _written_due(late))


def deadline_in(zone: tzinfo, moment: datetime) -> datetime:
    """Place a deadline in a zone.

    A time that comes twice as the clocks go back is read in the student's favour: here, as the later.
    """
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone, fold=1)


def hand_in_time_in(zone: tzinfo, moment: datetime) -> datetime:
    """Place a hand-in's time in a zone. A time that comes twice is read as the earlier."""
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone, fold=0)


def days_late(late: Late, due: datetime, handed_in: datetime) -> int:
    """Return how many days late a hand-in is.

    Each day that was begun counts. A day ends at the due time on the clock, so it may have 23 or 25 hours.
    """
    # All of 23:59 is in time for 23:59.
    moment = _utc(handed_in).replace(second=0, microsecond=0) - timedelta(minutes=late.grace_minutes)
    days = max(0, (moment - _utc(due)).days - 1)
    while moment > _utc((due + timedelta(days=days)).replace(fold=1) if days else due):
        days += 1
    return days


def _utc(moment: datetime) -> datetime:
    """Convert to UTC for comparing.

    Python compares two times of one zone by the clock, which is wrong when the clocks change.
    """
    return moment.astimezone(timezone.utc)


def _written_due(late: Late) -> datetime:
    if not isinstance(late.due, str | date):
        raise UnclearTime("must be a date and time, such as 2026-10-01T23:59:00.")
    return parse_time(str(late.due), _zone_named(late.zone), at=END_OF_DAY)


@cache
def _zone_named(name: str) -> ZoneInfo | None:
    if not name:
        return None
    zones = {zone.casefold(): zone for zone in available_timezones() - _WITHOUT_SUMMER_TIME - {"localtime"}}
    zone = zones.get(name.strip().replace(" ", "_").casefold())
    return ZoneInfo(zone) if zone else None


def _zone_advice(name: str) -> str:
    places = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    same_city = [zone for zone in places if zone.casefold().endswith(f"/{name.replace(' ', '_').casefold()}")]
    advice = suggest(same_city[0] if same_city else name, places)
    return advice if advice.startswith("Did") else _ZONE_ADVICE
