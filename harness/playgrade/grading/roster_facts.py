"""Adds to a graded hand-in what the download, the roster and the late policy say. None of it needs a regrade."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from playgrade.downloads.roster import Roster, RosterEntry
from playgrade.downloads.roster_match import RosterMatch
from playgrade.errors import UsageError
from playgrade.grading.grader import title_of
from playgrade.results.model import Lateness, SubmissionResult
from playgrade.results.scoring import ZERO, retotal, rounded, score_check, score_submission
from playgrade.rubric.late import days_late, deadline_in, due_time, hand_in_time_in, zone_of
from playgrade.rubric.model import Late, Rubric
from playgrade.store.saved_results import ResultStore
from playgrade.text.times import END_OF_DAY, UnclearTime, day_comes_first, parse_time
from playgrade.verdict import Verdict

NOTHING_HANDED_IN = "Nothing was handed in."
_LENGTH = re.compile(r"\+? ?(\d{1,3}(?:[.,]\d+)?(?:e[+-]0?[01])?) ?(|d|days?|h|hrs?|hours?|w|weeks?)", re.IGNORECASE)
_HOURS = {"": 24, "d": 24, "h": 1, "w": 7 * 24}
_NO_TIME = {"", "no", "none", "yes", "true", "false"}  # a column headed "Submitted" may say only whether


@dataclass(frozen=True)
class RosterFacts:
    """Whose a hand-in is, when it came, and how late that was."""

    match: RosterMatch
    handed_in_at: datetime | None
    late: Lateness | None

    def applied_to(self, result: SubmissionResult) -> SubmissionResult:
        match = self.match
        return retotal(
            replace(
                result,
                name=match.name,
                notes=(*result.notes, *match.notes),
                members=match.members,
                group=match.group,
                missing=match.attempt.missing,
                unknown=match.unknown,
                handed_in_at=self.handed_in_at.isoformat(timespec="seconds") if self.handed_in_at else "",
                late=self.late,
                download_names=match.download_names,
                commit=match.attempt.commit,
            )
        )


def roster_facts(matches: Sequence[RosterMatch], roster: Roster | None, policy: Late | None) -> list[RosterFacts]:
    """Work out each hand-in's time and lateness.

    Raises UsageError for an unclear time in the roster, so call it before grading.
    """
    dues, times = _roster_times(roster, policy) if roster and policy else ({}, {})
    result = []
    for match in matches:
        attempt = match.attempt
        at = attempt.at and (hand_in_time_in(zone_of(policy), attempt.at) if policy else attempt.at)
        at = max((times[entry] for entry in match.entries if entry in times), key=datetime.timestamp, default=at)
        due = policy and max((dues[entry] for entry in match.entries if entry in dues), default=due_time(policy))
        if attempt.missing:
            at, late = None, None
        elif policy and due and at:
            late = _lateness(policy, due, at)
        else:
            late = Lateness(0, due.isoformat() if due else "") if attempt.marked_late else None
        result.append(RosterFacts(match, at, late))
    return result


def final_results(everyone: Sequence[RosterFacts], store: ResultStore, rubric: Rubric) -> Iterator[SubmissionResult]:
    for facts in everyone:
        match = facts.match
        yield facts.applied_to(
            _nothing_handed_in(rubric, match) if match.attempt.missing else store.load(match.attempt.id)
        )


def _nothing_handed_in(rubric: Rubric, match: RosterMatch) -> SubmissionResult:
    verdict = Verdict("review", match.doubt) if match.doubt else Verdict("fail", NOTHING_HANDED_IN)
    checks = [replace(score_check(check, verdict, title_of(check)), points=ZERO, hint="") for check in rubric.checks]
    return score_submission(rubric, match.attempt.id, match.name, checks, match.attempt.notes)


def _lateness(policy: Late, due: datetime, at: datetime) -> Lateness | None:
    days = days_late(policy, due, at)
    if not days:
        return None

    def cost(per_day: float | None) -> Decimal:
        amount = Fraction(str(per_day or 0)) * days
        return rounded(amount if policy.cap is None else min(amount, Fraction(str(policy.cap))))

    return Lateness(days, due.isoformat(), cost(policy.points_per_day), min(cost(policy.percent_per_day), Decimal(100)))


def _roster_times(roster: Roster, policy: Late) -> tuple[dict[RosterEntry, datetime], dict[RosterEntry, datetime]]:
    """Each student's own due time, and the time of their hand-in."""
    zone = zone_of(policy)
    # One column may be typed and the other pasted, so neither says anything of the other's order.
    extension_order = day_comes_first(entry.extension for entry in roster.entries)
    hand_in_order = day_comes_first(entry.handed_in for entry in roster.entries)
    dues, times = {}, {}
    for entry in roster.entries:
        if entry.extension.casefold() not in ("", "no", "none"):
            with _naming_the_row(roster, entry, "extension", " An extension may also be a length, such as 2 days."):
                dues[entry] = _extended(policy, entry.extension, extension_order)
        if entry.handed_in.casefold() not in _NO_TIME:
            with _naming_the_row(roster, entry, "hand-in time"):
                times[entry] = hand_in_time_in(zone, parse_time(entry.handed_in, zone, day_first=hand_in_order))
    return dues, times


def _extended(policy: Late, text: str, day_first: bool | None) -> datetime:
    zone, due = zone_of(policy), due_time(policy)
    if length := _LENGTH.fullmatch(text):
        hours = float(length[1].replace(",", ".")) * _HOURS[length[2][:1].lower()]
        return deadline_in(zone, due.replace(tzinfo=None) + timedelta(hours=hours))
    extended = deadline_in(zone, parse_time(text, zone, day_first=day_first, at=END_OF_DAY))
    if extended < due.replace(second=0):
        raise UnclearTime(f'"{text}" is before the rubric\'s due time, {due:%Y-%m-%d %H:%M}.')
    return extended


@contextmanager
def _naming_the_row(roster: Roster, entry: RosterEntry, what: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except UnclearTime as error:
        raise UsageError(f"{roster.path}, line {entry.line}: the {what} {error}{advice}") from error
