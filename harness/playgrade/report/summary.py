"""The class's figures, for the terminal, the class page and the review page. It keeps none of the evidence."""

import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal

from playgrade.report.feedback import sort_feedback, title_of
from playgrade.report.late_notes import flagged_marks, late_notes
from playgrade.results.behaviour import behaviour_of
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.results.scoring import ZERO, rounded
from playgrade.text.display import clipped, counted, name_order, punctuated
from playgrade.verdict import DOCKED, PENDING, Status

BINS = 10
MAX_EXAMPLE_LENGTH = 200
# Where this many were decided and under this share passed, the check is likelier to be wrong than the class.
SUSPECT_DECIDED, SUSPECT_PASS_RATE = 5, 0.25
# What differs between two students of whom the grader has the same doubt: their words, numbers and lines.
_DETAILS = re.compile(r"""(?<!\w)'[^']*'|"[^"]*"|`[^`]*`|“[^”]*”|\d+(\.\d+)?""")


@dataclass(frozen=True)
class StudentRow:
    id: str
    name: str
    page: str
    score: Decimal
    pending: Decimal
    statuses: tuple[Status, ...]  # in the order of ClassSummary.checks
    notes: tuple[str, ...]
    members: tuple[str, ...] = ()  # of a group
    remarks: tuple[str, ...] = ()
    marked: int = 0  # how many checks a person decided

    @property
    def waiting(self) -> int:
        return sum(status in PENDING for status in self.statuses)


@dataclass
class CheckTally:
    """How many students got each status on one check."""

    title: str
    is_manual: bool
    hidden: bool
    is_bonus: bool
    statuses: Counter[Status] = field(default_factory=Counter)

    @property
    def passed(self) -> int:
        return self.statuses["pass"]

    @property
    def docked(self) -> int:
        return sum(self.statuses[status] for status in DOCKED)

    @property
    def waiting(self) -> int:
        return sum(self.statuses[status] for status in PENDING)

    @property
    def decided(self) -> int:
        return self.passed + self.docked

    @property
    def pass_percent(self) -> int | None:
        """The pass rate among the decided, if any are. It is 100 only if all passed, and 0 only if none did."""
        if self.is_manual and self.waiting and not self.passed:
            return None  # those decided so far may only be the ones whose file is missing
        if not (self.passed and self.docked):
            return 100 * bool(self.passed) if self.decided else None
        return min(99, max(1, math.floor(100 * self.passed / self.decided + 0.5)))

    @property
    def is_suspect(self) -> bool:
        is_hard = self.decided >= SUSPECT_DECIDED and self.passed < SUSPECT_PASS_RATE * self.decided
        return is_hard and not (self.is_manual or self.is_bonus)


@dataclass
class MessageGroup:
    """Students who went wrong alike on a check, or left the grader in much the same doubt.

    The message is the first one's.
    """

    title: str
    message: str
    check: str  # its id
    students: list[StudentRow] = field(default_factory=list)


@dataclass(frozen=True)
class Bin:
    label: str
    count: int


@dataclass
class ClassSummary:
    max: Decimal = ZERO
    students: list[StudentRow] = field(default_factory=list)
    missing: list[StudentRow] = field(default_factory=list)  # they handed in nothing, and count only in what waits
    checks: dict[str, CheckTally] = field(default_factory=dict)
    _failures: dict[object, MessageGroup] = field(default_factory=dict)
    _doubts: dict[object, MessageGroup] = field(default_factory=dict)
    _errors: dict[object, MessageGroup] = field(default_factory=dict)

    def add(self, result: SubmissionResult, page: str) -> None:
        row = _row(result, page)
        self.max = result.max
        if result.missing:
            self.missing.append(row)
            return
        self.students.append(row)
        for check in result.checks:
            tally = CheckTally(title_of(check), check.kind == "manual", check.hidden, check.adjustment > 0)
            self.checks.setdefault(check.id, tally).statuses[check.status] += 1
        feedback = sort_feedback(result)
        kinds = (self._failures, feedback.problems), (self._doubts, feedback.unsure), (self._errors, feedback.errors)
        for groups, findings in kinds:
            for check in (check for finding in findings for check in finding.checks):
                if check.message or not check.mark:  # a marker's own judgement is no common failure
                    _group_for(check, groups).students.append(row)

    @property
    def failures(self) -> list[MessageGroup]:
        """The groups that went wrong alike. One fault of the same students, such as a missing file, is listed once."""
        same: dict[object, list[MessageGroup]] = defaultdict(list)
        for group in _commonest_first(self._failures):
            same[group.message, tuple(row.id for row in group.students)].append(group)
        return [
            replace(first, title=f"{first.title}, and {counted(len(rest), 'other check')}") if rest else first
            for first, *rest in same.values()
        ]

    @property
    def doubts(self) -> list[MessageGroup]:
        return _commonest_first(self._doubts)

    @property
    def errors(self) -> list[MessageGroup]:
        return _commonest_first(self._errors)

    @property
    def automated(self) -> list[CheckTally]:
        return [tally for tally in self.checks.values() if not tally.is_manual]

    @property
    def manual(self) -> list[CheckTally]:
        return [tally for tally in self.checks.values() if tally.is_manual]

    @property
    def scores(self) -> list[Decimal]:
        return [student.score for student in self.students]

    @property
    def mean(self) -> Decimal:
        return rounded(statistics.mean(self.scores or [ZERO]))

    @property
    def median(self) -> Decimal:
        return rounded(statistics.median(self.scores or [ZERO]))

    @property
    def waiting(self) -> int:
        """How many students have no final mark yet."""
        return sum(student.waiting > 0 for student in (*self.students, *self.missing))

    @property
    def waiting_items(self) -> int:
        return sum(student.waiting for student in (*self.students, *self.missing))

    @property
    def distribution(self) -> list[Bin]:
        """Scores in ranges of a round width. Each range holds its lower end, and the last one all above it."""
        width = _round_width(self.max)
        last = max(0, math.ceil(self.max / width) - 1)
        counts = Counter(min(int(score // width), last) for score in self.scores)
        top = max([self.max, *self.scores])
        return [
            Bin(f"{rounded(n * width)}-{top if n == last else rounded((n + 1) * width)}", counts[n])
            for n in range(last + 1)
        ]


def by_name(students: Iterable[StudentRow]) -> list[StudentRow]:
    return sorted(students, key=lambda student: name_order(student.name))


def _row(result: SubmissionResult, page: str) -> StudentRow:
    return StudentRow(
        result.id,
        result.name,
        page,
        result.score,
        result.pending,
        tuple(check.status for check in result.checks),
        result.notes,
        members=tuple(member.name for member in result.members) if len(result.members) > 1 else (),
        remarks=(*late_notes(result, for_staff=True), *flagged_marks(result)),
        marked=sum(check.mark is not None for check in result.checks),
    )


def _round_width(most: Decimal) -> Decimal:
    widths = (step * Decimal(10) ** power for power in range(-1, 12) for step in (1, 2, 5))
    return next(width for width in widths if width * BINS >= most)


def _group_for(check: CheckResult, groups: dict[object, MessageGroup]) -> MessageGroup:
    if check.status in PENDING:
        key = _DETAILS.sub("", check.message[:MAX_EXAMPLE_LENGTH]).partition(". ")[0]
    else:
        key = behaviour_of(check)
    group = MessageGroup(title_of(check), punctuated(_example(check.message)), check.id)
    return groups.setdefault((check.id, key), group)


def _example(message: str) -> str:
    """Shorten a long message to its first sentences, or else by its middle."""
    sentences, stop, _ = message[:MAX_EXAMPLE_LENGTH].rpartition(". ")
    return f"{sentences}. [...]" if stop and len(message) > MAX_EXAMPLE_LENGTH else clipped(message, MAX_EXAMPLE_LENGTH)


def _commonest_first(groups: dict[object, MessageGroup]) -> list[MessageGroup]:
    return sorted(groups.values(), key=lambda group: -len(group.students))
