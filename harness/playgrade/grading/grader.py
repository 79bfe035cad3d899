"""Grades one submission."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from playgrade.checks.judge import judge
from playgrade.grading.locating.locate import with_source_lines
from playgrade.intake.submission import Submission
from playgrade.process.confinement import Confinement
from playgrade.programs.hand_in import Programs, open_programs
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.results.scoring import score_check, score_submission
from playgrade.rubric.model import Assignment, Check
from playgrade.rules import RULES
from playgrade.run.timeout_budget import MAX_FULL_TIME_OUTS
from playgrade.verdict import DOCKED, PENDING, Verdict


@dataclass(frozen=True)
class ReusableResults:
    """Results of an earlier grading that still hold, by id."""

    checks: Mapping[str, CheckResult] = field(default_factory=dict)
    time_outs: int = 0  # at most this many runs reached the time limit on the way to them


@dataclass(frozen=True)
class GradingResult:
    """A hand-in's result, and what a later regrade may reuse of it."""

    result: SubmissionResult
    reusable_ids: tuple[str, ...] = ()  # the checks whose results depend on no others but those that they need
    time_outs: int = 0


def grade_submission(
    assignment: Assignment,
    submission: Submission,
    *,
    include_hidden: bool = True,
    confinement: Confinement = Confinement.BEST,
) -> SubmissionResult:
    checks = [check for check in assignment.rubric.checks if include_hidden or not check.hidden]
    return grade_checks(checks, assignment, submission, confinement, ReusableResults()).result


def grade_checks(
    checks: Sequence[Check],
    assignment: Assignment,
    submission: Submission,
    confinement: Confinement,
    reusable: ReusableResults,
) -> GradingResult:
    """Run the checks that are not kept, and those that need them. The result is as if all had run."""
    rubric = assignment.rubric
    if submission.refusal:
        refused = [_scored(check, Verdict("review", submission.refusal)) for check in checks]
        return GradingResult(score_submission(rubric, submission.id, submission.name, refused, submission.notes))
    with open_programs(rubric, submission, confinement) as programs:
        results = _judge_all(checks, assignment, programs, reusable.checks)
        time_outs = reusable.time_outs + programs.runner.timeout_budget.full_time_outs
        notes = [
            f"Importing {file} {ending.description.rstrip('.')}. Its definitions were tried all the same."
            for file, ending in sorted(programs.runner.import_crashes.items())
        ]
        # A reused result would not bring its note back.
        is_order_dependent = time_outs >= MAX_FULL_TIME_OUTS or programs.affects_later_checks or bool(notes)
        waived = _waived_deductions(checks, results)
        # Last of all, so that these runs cannot bear on any verdict.
        for id in [id for id, result in results.items() if result is not reusable.checks.get(id)]:
            results[id] = with_source_lines(results[id], assignment, programs)
    if is_order_dependent and reusable.checks:
        return grade_checks(checks, assignment, submission, confinement, ReusableResults())
    final = [waived.get(check.id, results[check.id]) for check in checks]
    reusable_ids = [
        id for id, result in results.items() if not (is_order_dependent or id in waived or result.status == "error")
    ]
    result = score_submission(rubric, submission.id, submission.name, final, (*programs.hand_in.notes, *notes))
    return GradingResult(result, tuple(reusable_ids), time_outs)


def title_of(check: Check) -> str:
    return check.title or (RULES[check.rule].title if check.rule else check.id)


def _scored(check: Check, verdict: Verdict) -> CheckResult:
    return score_check(check, verdict, title_of(check))


def _judge_all(
    checks: Sequence[Check], assignment: Assignment, programs: Programs, reusable: Mapping[str, CheckResult]
) -> dict[str, CheckResult]:
    by_id = {check.id: check for check in checks}
    results: dict[str, CheckResult] = {}

    def result_of(check: Check) -> CheckResult:
        if check.id not in results:
            needed = [result_of(by_id[id]) for id in check.needs]
            if check.id in reusable and all(result is reusable.get(result.id) for result in needed):
                results[check.id] = reusable[check.id]
            else:
                results[check.id] = _scored(check, _prerequisite_verdict(needed) or judge(check, assignment, programs))
                programs.runner.end_runs()
        return results[check.id]

    # Hidden checks go last, so that their time-outs cannot change what a student sees.
    for check in sorted(checks, key=lambda check: check.hidden):
        result_of(check)
    return results


def _waived_deductions(checks: Sequence[Check], results: Mapping[str, CheckResult]) -> dict[str, CheckResult]:
    """Waive each deduction whose file is missing or cannot start, where another check charges for that."""
    failures = [check for check in checks if results[check.id].status == "fail" and check.points and not check.bonus]
    charging = [results[check.id] for check in failures if check.points > 0]
    waived = {}
    for check in sorted((check for check in failures if check.points < 0), key=lambda check: check.hidden):
        result = results[check.id]
        # What a student sees must not depend on a hidden check.
        others = (other for other in charging if check.hidden or not other.hidden)
        if first := next((other for other in others if _is_same_fault(result, other)), None):
            message = f"Nothing more is taken off for the file that already fails {_named(first)}."
            waived[check.id] = _scored(check, Verdict("blocked", message, cause="file"))
        else:
            charging.append(result)
    return waived


def _is_same_fault(result: CheckResult, other: CheckResult) -> bool:
    """Whether both checks failed because of the same file.

    A module that does not compile also crashes the program that imports it, at the same line.
    """
    crashed_there = other.cause == "crash" and bool(result.lines) and result.lines == other.lines
    return result.cause == "file" and (crashed_there or (other.cause == "file" and result.message == other.message))


def _prerequisite_verdict(needed: Sequence[CheckResult]) -> Verdict | None:
    for result in needed:
        if result.status in PENDING:
            return Verdict("review", f"This waits for {_named(result)} to be decided.", cause="prerequisite")
    for result in needed:
        if result.status in DOCKED:
            return Verdict("blocked", f"This cannot be tried until {_named(result)} passes.", cause="prerequisite")
    return None


def _named(result: CheckResult) -> str:
    return f'"{result.title}" ({result.id})'
