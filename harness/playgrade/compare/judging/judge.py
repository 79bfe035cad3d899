"""Gives the verdict of a `compare` check."""

from playgrade.compare.expected import read_expected
from playgrade.compare.judging.function import judge_function
from playgrade.compare.judging.script import judge_script
from playgrade.play.program import Program
from playgrade.play.verdicts import review
from playgrade.rubric.model import Check, split_target
from playgrade.verdict import Verdict


def judge_compare(check: Check, program: Program) -> Verdict:
    expected = read_expected(check.expected)
    if expected.unjudgeable:
        return review(expected.unjudgeable, program.play(()))
    if expected.follow:
        from playgrade.compare.judging.following import judge_following

        return judge_following(check, program, expected.follow, expected.solutions[0])
    judge = judge_function if split_target(check.compare or "")[1] else judge_script
    return judge(check, program, expected.solutions)
