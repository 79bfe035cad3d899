"""Sorts one student's checks into what to fix, what waits and what passed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum

from playgrade.grading.results import CheckResult, SubmissionResult
from playgrade.grading.scoring import ZERO, rounded

# How the ending of a transcript begins when the program did not survive.
CRASHES = ("crashed", "ran out of memory", "loops forever", "prints without end", "stopped responding", "was stopped")


class Urgency(IntEnum):
    """Each of these hides the ones after it, so it is the order in which to fix them."""

    UNUSABLE_FILE = 0
    CRASH = 1
    BEHAVIOUR = 2
    STYLE = 3
    BONUS = 4


@dataclass(frozen=True)
class Finding:
    """Checks that came to the same thing. The first one's evidence is shown."""

    checks: Sequence[CheckResult]

    @property
    def first(self) -> CheckResult:
        return self.checks[0]

    @property
    def others(self) -> Sequence[CheckResult]:
        return self.checks[1:]


@dataclass(frozen=True)
class Feedback:
    problems: list[Finding]  # the most useful first
    blocked: list[Finding]
    errors: list[Finding]
    unsure: list[Finding]
    manual: list[CheckResult]
    passed: list[CheckResult]


def sort_feedback(result: SubmissionResult) -> Feedback:
    def having(*statuses: str) -> list[CheckResult]:
        return [check for check in result.checks if check.status in statuses]

    return Feedback(
        problems=_grouped(sorted(having("fail", "partial"), key=_urgency)),
        blocked=_grouped(having("blocked")),
        errors=_grouped(having("error")),
        unsure=_grouped(check for check in having("review") if check.kind != "manual"),
        manual=[check for check in having("review") if check.kind == "manual"],
        passed=having("pass"),
    )


def points_lost(result: SubmissionResult) -> Decimal:
    return rounded(max(ZERO, result.max - result.score - result.pending))


def title_of(check: CheckResult) -> str:
    return check.title or check.id


def worth(check: CheckResult) -> str:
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
        groups.setdefault((check.message, check.lines) if check.message else check.id, []).append(check)
    return [Finding(members) for members in groups.values()]


def _urgency(check: CheckResult) -> Urgency:
    if check.adjustment > 0:
        return Urgency.BONUS
    if check.kind == "rule":
        return Urgency.STYLE
    if check.transcript is None:
        return Urgency.UNUSABLE_FILE
    return Urgency.CRASH if check.transcript.ending.startswith(CRASHES) else Urgency.BEHAVIOUR
