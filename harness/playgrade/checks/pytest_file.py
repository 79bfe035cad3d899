"""An instructor's pytest file, run beside the student's code in the confined child."""

from pathlib import Path

from playgrade.play.program import Program
from playgrade.play.verdicts import broke, failed, passed, review
from playgrade.rubric.model import Check
from playgrade.run.environment_faults import environment_fault
from playgrade.run.messages import TestReport
from playgrade.run.records import Ending
from playgrade.run.run_spec import RunSpec
from playgrade.verdict import Verdict, share_out


def judge_pytest(check: Check, program: Program, spec_folder: Path) -> Verdict:
    if program.source.python != "3":
        return review(f"{program.source.name} is Python 2, and pytest needs Python 3.")
    file, separator, selector = (check.pytest or "").partition("::")
    source = (spec_folder / file).read_text(encoding="utf-8-sig")
    tests = {"name": Path(file).name, "source": source, "selector": separator + selector}
    with program.open(RunSpec(program.source.name, mode="pytest"), tests=tests) as session:
        if session.broke:
            return broke(session)
        if not session.ending or session.ending.how != "returned":
            return failed(f"The program {session.transcript().ending} in the middle of the tests.", session)
    reports = [report for report in session.test_reports if report.outcome != "skipped"]
    if not reports:
        return Verdict("error", f"{check.pytest} ran no test.")
    failures = [_as_ending(report) for report in reports if report.outcome == "failed"]
    for failure in (*failures, session.loading.failure) if failures else ():
        if failure and (reason := environment_fault(failure, program.runner.absent)):
            return review(reason)
    return share_out((_judge_test(report, program) for report in reports), "tests")


def _as_ending(report: TestReport) -> Ending:
    """Return the crash that a failed test stands for.

    pytest catches what would have crashed the program, and the report begins with that exception's class.
    """
    kind, _, message = report.message.partition(": ")
    errors = ("ImportError" if kind == "ModuleNotFoundError" else kind,)
    return Ending("crashed", f"crashed with {report.message}", errors=errors, message=message)


def _judge_test(report: TestReport, program: Program) -> Verdict:
    if report.outcome == "passed":
        return passed()
    sources = program.sources
    lines = [sources[file].quote(line) for file, line, _ in report.stack[-1:] if file in sources]
    what = f"`{report.name}` failed" if report.name else "The tests could not be loaded"
    return failed(f"{what}: {report.message.strip() or 'it was expected to'}", lines=lines)
