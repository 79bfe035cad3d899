"""Gives the verdict of a `student_tests` check.

The tests run beside the reference, so a verdict holds no text from the run: only lines of the student's own file.
"""

import re
from fractions import Fraction

import msgspec
from msgspec.structs import replace

from playgrade.checks.pytest_failures import explain
from playgrade.checks.student_tests.trial import Trial, Versions, run_trial
from playgrade.play.program import Program
from playgrade.play.verdicts import failed, partial, passed, review
from playgrade.rubric.model import Check
from playgrade.verdict import Verdict

MAX_NAMED = 5
_MUST_FINISH = "A test must not wait for input, end the program or loop for ever."
_REFUSED = re.compile(r"No module named|not allowed during grading")


def judge_student_tests(check: Check, tests: Program) -> Verdict:
    if tests.source.python != "3":
        return review(f"{tests.source.name} is Python 2, and pytest needs Python 3.")
    if check.own_code:
        return _judge_on_own_code(check, tests)
    versions, tested = msgspec.json.decode(check.expected, type=Versions), check.tests_of or ""
    if verdict := problem_on_reference(run_trial(check, tests, versions.right), tests, check):
        return verdict
    missed = [
        fault.description
        for fault in versions.faults
        if not run_trial(check, tests, versions.right | {tested: fault.text}).finds_fault
    ]
    if not missed:
        return passed()
    total, kinds = len(versions.faults), list(dict.fromkeys(missed))
    named = "; ".join(kinds[:MAX_NAMED]) + ("; and more" if kinds[MAX_NAMED:] else "")
    message = f"The tests catch {total - len(missed)} of {total} faulty versions of {tested}. They miss: {named}."
    hint = check.hint or "For each, add a test whose result would be wrong if the code had that bug."
    share = 1 - Fraction(len(missed), total)
    return partial(share, message, hint=hint) if share else failed(message, hint=hint)


def _judge_on_own_code(check: Check, tests: Program) -> Verdict:
    """Nothing here is secret, so a failure is told in full."""
    source = tests.source
    tested = tests.sibling(check.tests_of or "").source.name
    trial = run_trial(replace(check, tests_of=tested), tests, {})
    if _may_be_the_machine(trial):
        return review(f"{source.name} needs a module or a permission that grading does not have.")
    if not trial.finished:
        return failed(f"The tests in {source.name} do not finish.", hint=_MUST_FINISH)
    for report in trial.failures[:1]:
        lines = [tests.sources[file].quote(line) for file, line, _ in report.stack[-1:] if file in tests.sources]
        inside = replace(report, stack=[frame for frame in report.stack if frame[0] != source.name])
        what = f"`{report.name}` fails" if report.name else f"{source.name} cannot be loaded"
        return failed(f"{what}: {explain(inside, source, tests.sources)}", lines=lines)
    return _too_few(trial, tests, check) or passed()


def _may_be_the_machine(trial: Trial) -> bool:
    was_refused = any(_REFUSED.search(each.message) for each in trial.failures)
    return trial.finds_fault and (trial.is_inconclusive or was_refused)


def _too_few(trial: Trial, tests: Program, check: Check) -> Verdict | None:
    if sum(report.outcome == "passed" for report in trial.reports) >= check.min_tests:
        return None
    found = "no test that runs" if check.min_tests == 1 else f"fewer than {check.min_tests} tests that run"
    return failed(f"{tests.source.name} has {found}.", hint="A test is a function whose name starts with test_.")


def problem_on_reference(trial: Trial, tests: Program, check: Check) -> Verdict | None:
    """Return the verdict on tests that do not pass on the right version."""
    source, tested = tests.source, check.tests_of
    frames = [frame for report in trial.failures[:1] for frame in report.stack if frame[0] == source.name]
    lines = [source.quote(line) for _, line, _ in frames[-1:] if 0 < line <= len(source.lines)]
    if _may_be_the_machine(trial):
        return review(f"{source.name} needs a module or a permission that grading does not have.", lines=lines)
    if not trial.finished:
        return failed(f"The tests in {source.name} do not finish on a correct {tested}.", hint=_MUST_FINISH)
    if trial.failures:
        name = trial.failures[0].name.partition("[")[0].rpartition("::")[2]
        is_defined = name in re.findall(r"\bdef (\w+)", source.text)
        what = f"`{name}` fails" if is_defined else "A test fails" if name else f"{source.name} cannot be loaded"
        hint = f"Test only what the handout asks for: the tests run on the staff's {tested}, and not on yours."
        return failed(f"{what} with a correct {tested}.", lines=lines, hint=hint)
    return _too_few(trial, tests, check)
