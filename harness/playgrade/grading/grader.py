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
    return verdicts


def _held_up_by(needed: Sequence[tuple[Check, Verdict]]) -> Verdict | None:
    for check, verdict in needed:
        if verdict.status in PENDING:
            return Verdict("review", f'This waits for "{title_of(check)}" ({check.id}) to be decided.')
    for check, verdict in needed:
        if verdict.status in DOCKED:
            return Verdict("blocked", f'This cannot be tried until "{title_of(check)}" ({check.id}) passes.')
    return None
