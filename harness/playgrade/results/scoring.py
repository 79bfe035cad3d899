"""Exact score arithmetic: each check is rounded once, and totals are sums of those."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from msgspec.structs import replace

from playgrade.results.behaviour import digest_of_facts
from playgrade.results.model import BandResult, CheckResult, SectionResult, SubmissionResult
from playgrade.rubric.model import Band, Check, Rubric
from playgrade.verdict import PENDING, Verdict

ZERO = Decimal(0)


def rounded(amount: Fraction | Decimal | float) -> Decimal:
    """Round half up to two decimals, with no trailing zeros. A float counts as the number that was written."""
    exact = Fraction(str(amount)) if isinstance(amount, float) else Fraction(amount)
    cents = math.floor(abs(exact) * 100 + Fraction(1, 2))
    return Decimal(cents if exact >= 0 else -cents) / 100


def score_check(check: Check, verdict: Verdict, title: str) -> CheckResult:
    worth = Fraction(str(check.points))
    is_adjustment = check.bonus or worth < 0
    if verdict.status in PENDING:
        points = Fraction(0)
    elif worth < 0:
        # What blocked a deduction has already cost its own points.
        points = Fraction(0) if verdict.status == "blocked" else worth * (1 - verdict.share)
    else:
        points = worth * verdict.share
    return CheckResult(
        id=check.id,
        status=verdict.status,
        points=rounded(points),
        max=ZERO if is_adjustment else rounded(worth),
        message=verdict.message,
        title=title,
        kind=check.kind,
        section=check.section,
        hidden=check.hidden,
        adjustment=rounded(worth) if is_adjustment else ZERO,
        caps_score_at=_optional(check.caps_score_at),
        hint="" if verdict.status == "pass" else verdict.hint or check.hint,
        cause=verdict.cause,
        bands=tuple(_band(band) for band in check.bands),
        lines=verdict.lines,
        transcript=verdict.transcript,
        contrast=verdict.contrast,
        table=verdict.table,
        behaviour=digest_of_facts(check.kind, verdict.behaviour) if verdict.behaviour else "",
    )


def score_submission(
    rubric: Rubric, id: str, name: str, checks: Sequence[CheckResult], notes: Iterable[str] = ()
) -> SubmissionResult:
    sections = [SectionResult(s.id, s.title or s.id, ZERO, ZERO, ZERO, _optional(s.cap)) for s in rubric.sections]
    sections.append(SectionResult("", "Other" if sections else "", ZERO, ZERO, ZERO))
    untotalled = SubmissionResult(
        id, name, ZERO, ZERO, ZERO, tuple(checks), tuple(sections), _optional(rubric.cap), tuple(notes)
    )
    return retotal(untotalled)


def student_view(result: SubmissionResult) -> SubmissionResult:
    """Leave out the hidden checks, from the totals too. Everything that a student sees goes through here."""
    return retotal(replace(result, checks=tuple(check for check in result.checks if not check.hidden)))


def retotal(result: SubmissionResult) -> SubmissionResult:
    """Work out the sections, the totals and the late penalty afresh, from the checks."""
    sections = tuple(
        _section_totals(section, members)
        for section in result.sections
        if (members := [check for check in result.checks if check.section == section.id])
    )
    caps = [result.cap, *(check.caps_score_at for check in result.checks if check.status == "fail")]
    score = _total((section.score for section in sections), *caps)
    reachable = _total((section.score + section.pending for section in sections), *caps)
    most = _total((section.max for section in sections), result.cap)
    cost = rounded(result.late.points + result.late.percent * most / 100) if result.late else ZERO
    penalty = min(cost, score)
    return replace(
        result,
        sections=sections,
        score=rounded(score - penalty),
        pending=rounded(max(ZERO, reachable - cost) - (score - penalty)),
        max=most,
        penalty=penalty,
        score_before_penalty=score if result.late else None,
    )


def _section_totals(section: SectionResult, checks: Sequence[CheckResult]) -> SectionResult:
    score = _total((check.points for check in checks), section.cap)
    reachable = _total((check.max if check.status in PENDING else check.points for check in checks), section.cap)
    most = _total((check.max for check in checks), section.cap)
    return replace(section, score=score, pending=rounded(reachable - score), max=most)


def _total(amounts: Iterable[Decimal], *caps: Decimal | None) -> Decimal:
    return rounded(min([max(ZERO, sum(amounts, ZERO)), *(cap for cap in caps if cap is not None)]))


def _optional(amount: float | None) -> Decimal | None:
    return None if amount is None else rounded(amount)


def _band(band: Band) -> BandResult:
    least, most = sorted(band.points) if isinstance(band.points, tuple) else (band.points, band.points)
    return BandResult(rounded(least), rounded(most), band.description)
