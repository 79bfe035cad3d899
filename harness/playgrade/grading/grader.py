"""Grades one submission."""

from collections.abc import Sequence

from playgrade.checks.judge import judge
from playgrade.checks.programs import Programs, open_programs
from playgrade.grading.results import SubmissionResult
from playgrade.grading.scoring import score_check, score_submission
from playgrade.intake.submission import Submission
from playgrade.rubric.model import Assignment, Check
from playgrade.rules import RULES
from playgrade.run.confinement import Confinement
from playgrade.verdict import DOCKED, PENDING, Verdict


def grade_submission(
    assignment: Assignment,
    submission: Submission,
    *,
    include_hidden: bool = True,
    confinement: Confinement = Confinement.BEST,
) -> SubmissionResult:
    rubric = assignment.rubric
    checks = [check for check in rubric.checks if include_hidden or not check.hidden]
    if submission.refusal:
        verdicts = {check.id: Verdict("review", submission.refusal) for check in checks}
        notes = submission.notes
    else:
        with open_programs(rubric, submission, confinement) as programs:
            verdicts = _judge_all(checks, assignment, programs)
            notes = programs.hand_in.notes
    results = [score_check(check, verdicts[check.id], title_of(check)) for check in checks]
    return score_submission(rubric, submission.id, submission.name, results, notes)


def title_of(check: Check) -> str:
    return check.title or (RULES[check.rule].title if check.rule else check.id)


def _judge_all(checks: Sequence[Check], assignment: Assignment, programs: Programs) -> dict[str, Verdict]:
    by_id = {check.id: check for check in checks}
    verdicts: dict[str, Verdict] = {}

    def verdict_of(check: Check) -> Verdict:
        if check.id not in verdicts:
            needed = [(by_id[id], verdict_of(by_id[id])) for id in check.needs]
            verdicts[check.id] = _held_up_by(needed) or judge(check, assignment, programs)
            programs.runner.end_runs()
        return verdicts[check.id]

    # Hidden checks go last, so that their time-outs cannot change what a student sees.
    for check in sorted(checks, key=lambda check: check.hidden):
        verdict_of(check)
    return _charging_each_file_once(checks, verdicts)


def _charging_each_file_once(checks: Sequence[Check], verdicts: dict[str, Verdict]) -> dict[str, Verdict]:
    """Waive a deduction whose file is missing or cannot start, where another check charges for that."""
    failures = [check for check in checks if verdicts[check.id].status == "fail" and check.points and not check.bonus]
    charging = [check for check in failures if check.points > 0]
    waived = {}
    for check in sorted((check for check in failures if check.points < 0), key=lambda check: check.hidden):
        verdict = verdicts[check.id]
        # What a student sees must not depend on a hidden check.
        others = (other for other in charging if check.hidden or not other.hidden)
        if first := next((other for other in others if _is_same_fault(verdict, verdicts[other.id])), None):
            message = f"Nothing more is taken off for the file that already fails {_named(first)}."
            waived[check.id] = Verdict("blocked", message, cause="file")
        else:
            charging.append(check)
    return verdicts | waived


def _is_same_fault(verdict: Verdict, other: Verdict) -> bool:
    """A module that does not compile also crashes the program that imports it, at the same line."""
    crashed_there = other.cause == "crash" and bool(verdict.lines) and verdict.lines == other.lines
    return verdict.cause == "file" and (crashed_there or (other.cause == "file" and verdict.message == other.message))


def _held_up_by(needed: Sequence[tuple[Check, Verdict]]) -> Verdict | None:
    for check, verdict in needed:
        if verdict.status in PENDING:
            return Verdict("review", f"This waits for {_named(check)} to be decided.", cause="prerequisite")
    for check, verdict in needed:
        if verdict.status in DOCKED:
            return Verdict("blocked", f"This cannot be tried until {_named(check)} passes.", cause="prerequisite")
    return None


def _named(check: Check) -> str:
    return f'"{title_of(check)}" ({check.id})'
