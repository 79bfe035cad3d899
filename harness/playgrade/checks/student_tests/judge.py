"""Gives the verdict of a `student_tests` check.

The tests run beside the reference, so a verdict holds no text from the run: only lines of the student's own file.
"""

import re
from fractions import Fraction

import msgspec

from playgrade.checks.student_tests.trial import Trial, Versions, run_trial
from playgrade.play.program import Program
from playgrade.play.verdicts import failed, partial, passed, review
from playgrade.rubric.model import Check
from playgrade.verdict import Verdict

MAX_NAMED = 5
_MAY_BE_THE_MACHINE = re.compile(r"No module named|not allowed during grading")


def judge_student_tests(check: Check, tests: Program) -> Verdict:
    if tests.source.python != "3":
        return review(f"{tests.source.name} is Python 2, and pytest needs Python 3.")
    versions, tested = msgspec.json.decode(check.expected, type=Versions), check.tests_of or ""
    if verdict := problem_on_reference(run_trial(check, tests, versions.right), tests, tested):
        return verdict
    missed = [
        fault.description
        for fault in versions.faults
        if not run_trial(check, tests, versions.right | {tested: fault.text}).objects
    ]
    if not missed:
        return passed()
    total, kinds = len(versions.faults), list(dict.fromkeys(missed))
    named = "; ".join(kinds[:MAX_NAMED]) + ("; and more" if kinds[MAX_NAMED:] else "")
    message = f"The tests catch {total - len(missed)} of {total} faulty versions of {tested}. They miss: {named}."
    hint = check.hint or "For each, add a test whose result would be wrong if the code had that bug."
    share = 1 - Fraction(len(missed), total)
    return partial(share, message, hint=hint) if share else failed(message, hint=hint)


def problem_on_reference(trial: Trial, tests: Program, tested: str) -> Verdict | None:
    """Return the verdict on tests that do not pass on the right version."""
    source = tests.source
    doubtful = trial.is_inconclusive or any(_MAY_BE_THE_MACHINE.search(each.message) for each in trial.failures)
    frames = [frame for report in trial.failures[:1] for frame in report.stack if frame[0] == source.name]
    lines = [source.quote(line) for _, line, _ in frames[-1:] if 0 < line <= len(source.lines)]
    if trial.objects and doubtful:
        return review(f"{source.name} needs a module or a permission that grading does not have.", lines=lines)
    if not trial.finished:
        hint = "A test must not wait for input, end the program or loop for ever."
        return failed(f"The tests in {source.name} do not finish on a correct {tested}.", hint=hint)
    if trial.failures:
        name = trial.failures[0].name.partition("[")[0].rpartition("::")[2]
        is_defined = name in re.findall(r"\bdef (\w+)", source.text)
        what = f"`{name}` fails" if is_defined else "A test fails" if name else f"{source.name} cannot be loaded"
        hint = f"Test only what the handout asks for: the tests run on the staff's {tested}, and not on yours."
        return failed(f"{what} with a correct {tested}.", lines=lines, hint=hint)
    if not any(report.outcome == "passed" for report in trial.reports):
        return failed(
            f"{source.name} has no test that runs.", hint="A test is a function whose name starts with test_."
        )
    return None
