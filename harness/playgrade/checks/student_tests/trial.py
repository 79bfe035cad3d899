"""Runs a test file on one version of the code that it tests."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec import Struct

from playgrade.play.program import Program
from playgrade.process.interpreters import find_interpreter
from playgrade.rubric.model import Check
from playgrade.run.messages import TestReport
from playgrade.run.run_spec import RunSpec
from playgrade.run.runner import Runner
from playgrade.source import Source
from playgrade.verdict import Decided


class Fault(Struct, frozen=True):
    """A faulty version of the tested file."""

    description: str  # for the student, so it holds none of the code
    text: str


class Versions(Struct, frozen=True):
    """All that the judge knows of the reference. The autograder's bundle stores this, so fields are only ever added."""

    right: dict[str, str]  # the tested file and the modules that it imports, by name
    faults: list[Fault]


@dataclass(frozen=True)
class Trial:
    """What came of one run. Its reports hold text from the child, which may have read the reference."""

    reports: list[TestReport]
    finished: bool = True
    is_inconclusive: bool = False  # the grading machine, and not the tests, may be at fault

    @property
    def failures(self) -> list[TestReport]:
        return [report for report in self.reports if report.outcome == "failed"]

    @property
    def finds_fault(self) -> bool:
        """Whether the tests fail, or never finish."""
        return bool(self.failures) or not self.finished


def run_trial(check: Check, tests: Program, modules: Mapping[str, str]) -> Trial:
    """Run the tests with these modules in place of the hand-in's own.

    Each trial has a runner to itself, so that a faulty version's endless loop costs the hand-in's other checks no time.
    """
    outer, tested = tests.runner, check.tests_of or ""
    # The tests may also reach the student's own copy by its package's name, or in another letter case.
    ending = f"/{tested}".casefold()
    copies = {path: modules[tested] for path in outer.files if f"/{path}".casefold().endswith(ending) and modules}
    files = {**outer.files, **{name: text.encode() for name, text in {**copies, **modules}.items()}}
    sources = {**outer.sources, **{name: Source(name, text) for name, text in modules.items()}}
    with Runner(files, sources, outer.limits, outer.confinement, today=outer.today) as runner:
        program = Program(sources[tested], runner, find_interpreter("3") or "", tests.sibling)
        try:
            session = program.open(RunSpec(tested, mode="pytest"), tests={"path": tests.source.name})
        except Decided:
            return Trial([], finished=False, is_inconclusive=True)
        finished = session.ending is not None and session.ending.how == "returned"
        return Trial(session.test_reports, finished, runner.refusal is not None)
