"""Finds out whether a program that does nothing, or only repeats its input, passes a rubric's checks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playgrade.checks.judge import judge
from playgrade.compare.expected import read_expected
from playgrade.intake.submission import Submission
from playgrade.programs.hand_in import open_programs
from playgrade.rubric.model import Assignment, Check, file_run_by, split_target

_COMPARE_ADVICE = (
    "Widen its `inputs` or add `examples`, so that the solution gives several different answers. If the words "
    'themselves are the answer, add wording = "fixed".'
)
_FUNCTION_ADVICE = "Widen its `inputs` or add `examples`, so that the function gives several different results."
_RUBRIC_ADVICE = "Add a `compare` check, or `number` and `expect` steps for what the program must say."


class TrivialPass(NamedTuple):
    message: str  # what passes, and what to add
    is_compare: bool


def trivial_passes(assignment: Assignment) -> list[TrivialPass]:
    """Return each `compare` check that such a program passes, or else the rubric if it passes all that run code."""
    checks = [check for check in assignment.rubric.checks if check.kind not in ("rule", "manual") and check.points > 0]
    found = []
    for check in (each for each in checks if each.compare):
        if how := _passed_by(assignment, [check]):
            advice = _FUNCTION_ADVICE if split_target(check.compare or "")[1] else _COMPARE_ADVICE
            found.append(TrivialPass(f"A program that {how} passes `{check.id}`. {advice}", is_compare=True))
    if checks and not any(check.compare for check in checks) and (how := _passed_by(assignment, checks)):
        message = f"A program that {how} passes every check of behaviour. {_RUBRIC_ADVICE}"
        found.append(TrivialPass(message, is_compare=False))
    return found


def _passed_by(assignment: Assignment, checks: Sequence[Check]) -> str:
    """Say which idle program passes all of these checks, if any does."""
    rubric = assignment.rubric
    names = {*rubric.programs[:1], *(file_run_by(check, rubric) for check in checks)}
    for how, text in _idle_programs(checks):
        files = {name.replace(".ipynb", ".py"): text.encode() for name in names if name.endswith((".py", ".ipynb"))}
        with open_programs(rubric, Submission("idle", "idle", files)) as programs:
            if all(judge(check, assignment, programs).status == "pass" for check in checks):
                return how
    return ""


def _idle_programs(checks: Sequence[Check]) -> Iterator[tuple[str, str]]:
    """Yield what each does, and its source, which runs on Python 2.7 too. They read as many lines as are typed."""
    functions = {split_target(check.call or check.compare or "")[1] for check in checks} - {""}
    counts = {count for check in checks for count in _lines_typed(check)} or {0}
    for how, result, action in (("does nothing", "None", "{}"), ("only repeats its input", "first", "print({})")):
        for count in sorted({min(counts), *[10_000] * (len(counts) > 1)}):
            yield (
                how,
                "\n".join(
                    [
                        *(
                            f"def {name}(first=None, *others, **named):\n    return {result}"
                            for name in sorted(functions)
                        ),
                        "read = getattr(__builtins__, 'raw_input', input)",
                        "try:",
                        f"    for _ in range({count} if __name__ == '__main__' else 0):",
                        f"        {action.format('read()')}",
                        "except EOFError:",
                        "    pass\n",
                    ]
                ),
            )


def _lines_typed(check: Check) -> list[int]:
    if check.compare:
        return [len(case.typed) for solution in read_expected(check.expected).solutions for case in solution.cases]
    return [sum(bool(step.types) for step in check.dialogue)] if check.dialogue else []
