"""Sends each check to the module for its kind."""

import traceback
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from playgrade.checks.call import judge_call
from playgrade.checks.dialogue.judge import judge_dialogue
from playgrade.checks.manual import judge_manual
from playgrade.checks.player import judge_player
from playgrade.checks.pytest_file import judge_pytest
from playgrade.checks.rule import judge_rule
from playgrade.programs.hand_in import Programs
from playgrade.rubric.model import Assignment, Check, Rubric, split_target
from playgrade.verdict import DOCKED, Decided, Verdict


def judge(check: Check, assignment: Assignment, programs: Programs) -> Verdict:
    """Run one check and return its verdict. Whatever goes wrong in one check stays in that check."""
    try:
        verdict = _judge_by_kind(check, assignment, programs)
    except Decided as decided:
        verdict = decided.verdict
    except (Exception, SystemExit) as error:
        return _error_verdict(error)
    rests_on_a_run = check.kind != "rule" and verdict.cause != "file"
    if verdict.status in DOCKED and rests_on_a_run and (refusal := programs.runner.refusal):
        return replace(verdict, status="review", share=Fraction(0), message=f"{refusal} {verdict.message}", hint="")
    if check.all_or_nothing and verdict.status == "partial":
        return replace(verdict, status="fail", share=Fraction(0))
    return verdict


def file_run_by(check: Check, rubric: Rubric) -> str:
    """Return the rubric's name for the file that a check runs."""
    target = check.call or check.compare
    return split_target(target)[0] if target else check.run or rubric.programs[0]


def _judge_by_kind(check: Check, assignment: Assignment, programs: Programs) -> Verdict:
    if check.kind == "manual":
        return judge_manual(check, programs)
    if check.kind == "rule":
        return judge_rule(check, assignment.rubric, programs)
    program = programs.program(file_run_by(check, assignment.rubric))
    match check.kind:
        case "compare":
            from playgrade.compare.judging.judge import judge_compare

            return judge_compare(check, program)
        case "dialogue":
            return judge_dialogue(check, program)
        case "call":
            return judge_call(check, program)
        case "pytest":
            return judge_pytest(check, program, assignment.folder)
        case "player":
            return judge_player(check, program, assignment.folder)


def _error_verdict(error: BaseException) -> Verdict:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__}: {str(error)[:300]} ({Path(frame.filename).name}, line {frame.lineno})"
    return Verdict("error", f"The grader could not finish this check, which is not the student's fault. {cause}")
