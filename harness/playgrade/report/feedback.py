"""Sorts one student's checks into what to fix, what waits and what passed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum

from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.results.scoring import ZERO, rounded


class Urgency(IntEnum):
    """Kinds of problem, in the order in which to fix them: each hides the ones after it."""

    UNUSABLE_FILE = 0
    CRASH = 1
    BEHAVIOUR = 2
    STYLE = 3
    BONUS = 4


@dataclass(frozen=True)
class Finding:
    """Checks with the same message and source lines. The first one's evidence is shown."""

    checks: Sequence[CheckResult]

    @property
    def first(self) -> CheckResult:
        return self.checks[0]

    @property
    def title(self) -> str:
        return "A file is missing or cannot run" if _is_unusable(self.first) else title_of(self.first)

    @property
    def points_text(self) -> str:
        return "" if _is_unusable(self.first) else points_text(self.first)

    @property
    def others(self) -> Sequence[CheckResult]:
        """The checks that the title does not name."""
        return self.checks if _is_unusable(self.first) else self.checks[1:]


@dataclass(frozen=True)
class Feedback:
    """One student's checks, sorted by what the student can do about them."""

    problems: list[Finding]  # the most useful first
    blocked: list[Finding]
    errors: list[Finding]
    unsure: list[Finding]
    manual: list[Finding]
    passed: list[CheckResult]

    @property
    def is_final(self) -> bool:
        """Whether no check waits for a person.

        A waiting deduction or bonus adds nothing to `pending`, and can still change the mark.
        """
        return not (self.errors or self.unsure or self.manual)


def sort_feedback(result: SubmissionResult) -> Feedback:
    def having(*statuses: str) -> list[CheckResult]:
        return [check for check in result.checks if check.status in statuses]

    return Feedback(
        problems=_grouped(sorted(having("fail", "partial"), key=_urgency)),
        blocked=_grouped(having("blocked")),
        errors=_grouped(having("error")),
        unsure=_grouped(check for check in having("review") if check.kind != "manual"),
        manual=[Finding([check]) for check in having("review") if check.kind == "manual"],
        passed=having("pass"),
    )


def points_lost(result: SubmissionResult) -> Decimal:
    return rounded(max(ZERO, result.max - result.score - result.pending))


def title_of(check: CheckResult) -> str:
    return check.title or check.id


def points_text(check: CheckResult) -> str:
    """A check's points in words, such as "2 of 4" or "no deduction"."""
    waiting = check.status in ("review", "error")
    if check.adjustment < 0:
        if waiting:
            return f"up to {-check.adjustment} off"
        return f"{-check.points} off" if check.points else "no deduction"
    unit = " bonus" if check.adjustment else ""
    most = check.adjustment or check.max
    return f"up to {most}{unit}" if waiting else f"{check.points} of {most}{unit}"


def _grouped(checks: Iterable[CheckResult]) -> list[Finding]:
    groups: dict[object, list[CheckResult]] = {}
    for check in checks:
        stands_alone = not check.message or check.mark or check.comments
        groups.setdefault(check.id if stands_alone else (check.message, check.lines), []).append(check)
    return [Finding(members) for members in groups.values()]


def _is_unusable(check: CheckResult) -> bool:
    if check.mark or check.comments:
        return False  # what a person said is about this check, so it keeps its own title
    return check.status == "fail" and check.cause == "file"


def _urgency(check: CheckResult) -> Urgency:
    if check.adjustment > 0:
        return Urgency.BONUS  # even where its file is missing, since nothing was lost
    if _is_unusable(check):
        return Urgency.UNUSABLE_FILE
    if check.cause == "crash":
        return Urgency.CRASH
    return Urgency.STYLE if check.kind in ("rule", "manual") else Urgency.BEHAVIOUR
