"""Sends each check to the module for its kind."""

import os
import re
import time
import traceback
from fractions import Fraction
from functools import partial
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from playgrade.analysis.annotations import names_annotated_early
from playgrade.checks.call import judge_call
from playgrade.checks.dates import DEFAULT_DATE, fails_by_the_date
from playgrade.checks.deadline import Overdue, deadline
from playgrade.checks.dialogue.judge import judge_dialogue
from playgrade.checks.manual import judge_manual
from playgrade.checks.own_folder import judge_in_own_folder
from playgrade.checks.player import judge_player
from playgrade.checks.pytest_file import file_under_test, judge_pytest
from playgrade.checks.rule import judge_rule
from playgrade.checks.student_tests.judge import judge_student_tests
from playgrade.play.program import Program
from playgrade.programs.hand_in import Programs
from playgrade.rubric.model import Assignment, Check, file_run_by
from playgrade.rubric.paths import is_safe_path
from playgrade.rubric.provided import provided_files
from playgrade.run.timeout_budget import MAX_TOTAL_LIMITS
from playgrade.verdict import DOCKED, Decided, Verdict

# Wall time is only a backstop. What it stops is an `error`, so that the next `grade` tries again.
MIN_HAND_IN_SECONDS = 1800
WALL_FACTOR = 3
OUT_OF_TIME = Verdict("error", "The time for grading one hand-in ran out before this check was decided.")


def judge(check: Check, assignment: Assignment, programs: Programs) -> Verdict:
    """Run one check and return its verdict. Whatever goes wrong in one check stays in that check."""
    allowed = max(MIN_HAND_IN_SECONDS, WALL_FACTOR * MAX_TOTAL_LIMITS * assignment.rubric.limits.seconds)
    seconds_left = programs.opened_at + allowed - time.monotonic()
    if seconds_left <= 0 and check.kind != "manual":
        return OUT_OF_TIME
    try:
        with deadline(max(seconds_left, 0.1), "wall", OUT_OF_TIME):
            verdict = _judge_once(check, assignment, programs)
            again = partial(_judge_once, check, assignment, programs)
            if verdict.status in DOCKED and fails_by_the_date(check, verdict, programs.runner, again):
                message = f"The answer depends on the date, which is {DEFAULT_DATE} unless the rubric sets `today`."
                return replace(
                    verdict, status="review", share=Fraction(0), message=f"{message} {verdict.message}", hint=""
                )
    except (Decided, Overdue) as decided:
        verdict = decided.verdict
    except (Exception, SystemExit) as error:
        return _error_verdict(error)
    rests_on_a_run = check.kind != "rule" and verdict.cause != "file"
    if verdict.status in DOCKED and rests_on_a_run and (refusal := programs.runner.refusal):
        return replace(verdict, status="review", share=Fraction(0), message=f"{refusal} {verdict.message}", hint="")
    if verdict.status in DOCKED and (name := _file_not_provided(assignment, verdict)):
        message = f"The check needs {name}, which is beside the rubric but not in its `provide`. {verdict.message}"
        return replace(verdict, status="review", share=Fraction(0), message=message, hint="")
    if verdict.status in DOCKED and rests_on_a_run and (name := _class_annotated_early(verdict, programs)):
        message = f"An annotation names `{name}` before that class is defined, which needs Python 3.14."
        return replace(verdict, status="review", share=Fraction(0), message=f"{message} {verdict.message}", hint="")
    if verdict.status in DOCKED and rests_on_a_run and (faults := programs.hand_in.broken_cells):
        message = f"{verdict.message} A cell was left out, for a {faults[0].note} at {faults[0].place}."
        hint = "If the program needs that cell, mend it first."
        verdict = replace(verdict, message=message, hint=hint, lines=(*verdict.lines, faults[0]))
    if check.all_or_nothing and verdict.status == "partial":
        return replace(verdict, status="fail", share=Fraction(0))
    return verdict


def program_for(check: Check, assignment: Assignment, programs: Programs) -> Program:
    """Return the program that a check runs, with the check's command line and provided files."""
    name = file_under_test(check, assignment) if check.pytest else file_run_by(check, assignment.rubric)
    return programs.program(name).given(check.arguments, provided_files(check.provide, assignment.folder))


def _file_not_provided(assignment: Assignment, verdict: Verdict) -> str | None:
    """Return the file that a run crashed for want of, if it lies beside the rubric and nobody is to supply it."""
    missing, rubric = re.search(r"No such file or directory: '([^']+)'", verdict.message), assignment.rubric
    supplied = {*chain(*rubric.entries, *(check.provide for check in rubric.checks))}
    if not missing or missing[1] in supplied or not is_safe_path(missing[1]):
        return None
    return missing[1] if os.path.isfile(assignment.folder / missing[1]) else None


def _class_annotated_early(verdict: Verdict, programs: Programs) -> str | None:
    """Return the class that a crash did not know, if an annotation names it before it is defined."""
    runner = programs.runner
    passed_over = (ending.message for ending in runner.import_crashes.values())
    if not (unknown := set(re.findall(r"name '(\w+)' is not defined", " ".join([verdict.message, *passed_over])))):
        return None
    early = {name for source in runner.sources.values() if source.tree for name in names_annotated_early(source.tree)}
    return min(unknown & early, default=None)


def _judge_once(check: Check, assignment: Assignment, programs: Programs) -> Verdict:
    if check.kind == "manual":
        return judge_manual(check, programs)
    if check.kind == "rule":
        return judge_rule(check, assignment.rubric, programs)
    return judge_in_own_folder(
        check, program_for(check, assignment, programs), partial(_judge_by_kind, check, assignment)
    )


def _judge_by_kind(check: Check, assignment: Assignment, program: Program) -> Verdict:
    match check.kind:
        case "compare":
            from playgrade.compare.judging.judge import judge_compare

            return judge_compare(check, program)
        case "dialogue":
            return judge_dialogue(check, program)
        case "call":
            return judge_call(check, program)
        case "doctest":
            from playgrade.checks.doctest_session import judge_doctest

            return judge_doctest(check, program)
        case "student_tests":
            return judge_student_tests(check, program)
        case "pytest":
            return judge_pytest(check, program, assignment.folder)
        case "player":
            return judge_player(check, program, assignment.folder)
        case "manual" | "rule":
            raise ValueError(f"A {check.kind} check runs no program.")


def _error_verdict(error: BaseException) -> Verdict:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    cause = f"{type(error).__name__}: {str(error)[:300]} ({Path(frame.filename).name}, line {frame.lineno})"
    return Verdict("error", f"The grader could not finish this check, which is not the student's fault. {cause}")
