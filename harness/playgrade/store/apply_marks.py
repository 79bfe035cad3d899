"""Lays people's marks and comments over the grader's result."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from msgspec.structs import replace

from playgrade.results.model import CheckResult, Comment, Mark, SubmissionResult
from playgrade.results.scoring import ZERO, retotal, rounded
from playgrade.store.mark_log import EditValue, SavedComment, SavedMark
from playgrade.store.snapshot import SnapshotEntry
from playgrade.verdict import DOCKED, PENDING, Status

HAND_IN_CHANGED = "The hand-in has changed since."


def apply_marks(
    entry: SnapshotEntry, values: Iterable[EditValue], needs: Mapping[str, Sequence[str]]
) -> SubmissionResult:
    """Return the entry's result with people's marks and comments applied.

    What refers to a check that has left the rubric is left out: that check may have been a hidden one.
    """
    saved = [value for value in values if value]
    if not saved:
        return entry.result
    marks = {value.check: value for value in saved if isinstance(value, SavedMark)}
    comments: dict[str, tuple[Comment, ...]] = {
        mark.check: (Comment(mark.reason, mark.by, mark.at, stale=_staleness(entry, mark.digest)),)
        for mark in marks.values()
        if mark.reason
    }
    for value in saved:
        if isinstance(value, SavedComment):
            comment = Comment(value.text, value.by, value.at, value.line, _staleness(entry, value.digest))
            comments[value.check] = (*comments.get(value.check, ()), comment)
    checks = tuple(
        replace(check, comments=comments[check.id]) if check.id in comments else check
        for check in _decide_all(entry, marks, needs)
    )
    return retotal(replace(entry.result, checks=checks, comments=comments.get("", ())))


def worth_of(check: CheckResult) -> Decimal:
    """Return the points at stake in a check, which are negative for a deduction."""
    return check.adjustment or check.max


def _staleness(entry: SnapshotEntry, digest: str) -> str:
    return "" if entry.is_current(digest) else HAND_IN_CHANGED


def _decide_all(
    entry: SnapshotEntry, marks: Mapping[str, SavedMark], needs: Mapping[str, Sequence[str]]
) -> list[CheckResult]:
    graded = {check.id: check for check in entry.result.checks}
    decided: dict[str, CheckResult] = {}

    def decide(id: str) -> CheckResult:
        if id not in decided:
            check = graded[id]
            if id in marks:
                check = _marked(check, marks[id], entry)
            elif check.cause == "prerequisite":
                needed = [decide(other) for other in needs.get(id, ())]
                if any(other.status != graded[other.id].status for other in needed):
                    check = _after_prerequisites(check, needed)
            decided[id] = check
        return decided[id]

    return [decide(id) for id in graded]


def _marked(check: CheckResult, saved: SavedMark, entry: SnapshotEntry) -> CheckResult:
    worth = worth_of(check)
    worst, best = sorted((ZERO, worth))
    points = rounded(min(max(saved.points, worst), best))
    status: Status = "partial"
    if points == best:
        status = "fail" if saved.failed and not worth else "pass"
    elif points == worst:
        status = "fail"
    changes = [] if entry.is_current(saved.digest) else [HAND_IN_CHANGED]
    if saved.worth != worth:
        changes.append(f"It was marked {saved.points} when the item was worth {saved.worth}, not {worth}.")
    mark = Mark(saved.by, saved.at, check.status, check.points, " ".join(changes), saved.reason)
    marked = replace(check, status=status, points=points, mark=mark)
    if status == "pass":
        return replace(marked.without_runs(), message="", hint="", cause="", lines=(), behaviour="")
    if check.status in ("fail", "partial"):
        return marked
    # The grader's words were about its own doubts, or about a pass.
    return replace(marked if check.status == "review" else marked.without_runs(), message="", cause="")


def _after_prerequisites(check: CheckResult, needed: Sequence[CheckResult]) -> CheckResult:
    """Update a check whose prerequisite a person has marked.

    The grader never ran this check, so a mark on a prerequisite can block it or free it, but not pass it.
    """
    for other in needed:
        if other.status in PENDING:
            return replace(check, status="review", message=f"This waits for {_named(other)} to be decided.")
    for other in needed:
        if other.status in DOCKED and not (other.mark and other.status == "partial"):
            return replace(check, status="blocked", message=f"This cannot be tried until {_named(other)} passes.")
    names = " and ".join(_named(other) for other in needed)
    return replace(check, status="review", message=f"This needed {names}, and was not run. A person decides it.")


def _named(check: CheckResult) -> str:
    return f'"{check.title or check.id}" ({check.id})'
