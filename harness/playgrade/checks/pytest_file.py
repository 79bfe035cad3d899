"""An instructor's pytest file, run beside the student's code in the confined child."""

import ast
import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from playgrade.checks.pytest_failures import explain
from playgrade.play.hints import hint_for
from playgrade.play.program import Program
from playgrade.play.verdicts import broke, failed, passed, review
from playgrade.rubric.model import Assignment, Check
from playgrade.run.environment_faults import environment_fault
from playgrade.run.messages import TestReport
from playgrade.run.records import Ending, as_stack
from playgrade.run.run_spec import RunSpec
from playgrade.source import Source, imported_names
from playgrade.text.encoding import to_text
from playgrade.verdict import Verdict, share_out


def file_under_test(check: Check, assignment: Assignment) -> str:
    """Return the program to load for a check: the one in `run`, or else the first that its tests import or name."""
    programs = assignment.rubric.programs
    if check.run or len(programs) == 1:
        return check.run or programs[0]
    file, *selected = (check.pytest or "").partition("[")[0].split("::")
    tree = Source(file, to_text((assignment.folder / file).read_bytes())).tree
    own = [node for node in (tree.body if tree else ()) if getattr(node, "name", None) in selected[:1]]
    texts = [ast.unparse(node) for node in (*own, tree) if node]
    for text in texts:
        for names in (imported_names(text), set(re.findall(r"""(\w+)(?:\.py)?['"]""", text))):
            if named := [name for name in programs if PurePosixPath(name).stem in names]:
                # Several folders may each have a file of that name.
                return max(named, key=lambda name: len(names.intersection(PurePosixPath(name).parts)))
    return programs[0]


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
    return share_out((_judge_test(report, program, Source(file, source)) for report in reports), "tests")


def _as_ending(report: TestReport) -> Ending:
    """Return the crash that a failed test stands for.

    pytest catches what would have crashed the program, and the report begins with that exception's class.
    """
    kind, _, message = report.message.partition(": ")
    errors = ("AssertionError" if report.is_assertion else "ImportError" if kind == "ModuleNotFoundError" else kind,)
    return Ending("crashed", f"crashed with {report.message}", errors=errors, message=message)


def _judge_test(report: TestReport, program: Program, tests: Source) -> Verdict:
    if report.outcome == "passed":
        return passed()
    sources = program.sources
    lines = [sources[file].quote(line) for file, line, _ in report.stack[-1:] if file in sources]
    what = f"`{report.name}` failed" if report.name else "The tests could not be loaded"
    hint = hint_for(replace(_as_ending(report), stack=as_stack(report.stack)), sources) if report.stack else ""
    return failed(f"{what}: {explain(report, tests, sources)}", lines=lines, hint=hint)
