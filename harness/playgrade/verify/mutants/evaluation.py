"""Grades changed copies of the reference, doing no more work than it takes to know each one's status."""

import io
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal

import msgspec

from playgrade.checks.judge import judge
from playgrade.compare.expected import read_expected
from playgrade.intake.submission import HandIn
from playgrade.mutation.changes import Change
from playgrade.process.confinement import Confinement
from playgrade.programs.hand_in import Programs
from playgrade.rubric.model import Assignment, Check, file_run_by
from playgrade.run.connection import Connection
from playgrade.run.run_spec import RunSpec
from playgrade.run.runner import Runner
from playgrade.scratch_project import is_project
from playgrade.source import Source
from playgrade.verdict import DOCKED, Verdict
from playgrade.verify.mutants.behaviour import Difference, Recording, find_difference, record, record_reference

MutantStatus = Literal["caught", "unchanged", "also", "survived", "rule-only", "review", "unharmed", "docked", "error"]


@dataclass(frozen=True)
class MutantResult:
    """How the rubric judged one change."""

    change: Change
    status: MutantStatus
    verdicts: tuple[tuple[Check, Verdict], ...] = ()  # those that did not pass
    difference: Difference | None = None


@dataclass(frozen=True)
class Baseline:
    """What the unchanged reference does."""

    assignment: Assignment
    hand_in: HandIn
    checks: Sequence[Check]  # the automated ones that carry points, cheapest first
    recordings: Sequence[Recording]


@dataclass(frozen=True, eq=False)
class Batch:
    """Neighbouring changes. The check that caught one is tried first on the next."""

    baseline: Baseline
    changes: Sequence[Change]


class _CountingRunner(Runner):
    runs = 0

    def connect(self, interpreter: str, job: dict[str, Any], time_share: float) -> Connection:
        self.runs += 1
        return super().connect(interpreter, job, time_share)


def measure_baseline(assignment: Assignment, hand_in: HandIn) -> Baseline:
    """Grade and record the unchanged reference, counting the runs that each check costs."""
    rubric = assignment.rubric
    needed = {id for check in rubric.checks for id in check.needs}
    costs = []
    with _open_programs(assignment, hand_in) as (programs, runner):
        # No change to a Python file reaches a Scratch project.
        for check in (check for check in rubric.checks if not is_project(check.run or "")):
            if check.kind != "manual" and (check.points or check.caps_score_at is not None or check.id in needed):
                before = runner.runs
                if _judge(check, assignment, programs).status == "pass":
                    costs.append((runner.runs - before, check))
        recordings = record_reference(programs, assignment)
    return Baseline(assignment, hand_in, [check for _, check in sorted(costs, key=lambda pair: pair[0])], recordings)


def try_batch(batch: Batch) -> list[MutantResult]:
    """Grade each change of a batch."""
    baseline = batch.baseline
    assignment, results = baseline.assignment, []
    checks = list(baseline.checks)
    with _open_programs(assignment, baseline.hand_in) as (reference, _):
        for change in batch.changes:
            with _open_programs(assignment, _with_source(baseline.hand_in, change.source)) as (changed, _):
                mutant = _Mutant(baseline, change, reference, changed)
                results.append(
                    result := mutant.judge_as_harmless() if change.is_harmless else mutant.judge_as_bug(checks)
                )
            if result.status == "caught":
                checks.insert(0, checks.pop(checks.index(result.verdicts[0][0])))
    return results


@dataclass(frozen=True)
class _Mutant:
    """One change, with the programs before and after it."""

    baseline: Baseline
    change: Change
    reference: Programs
    changed: Programs

    def judge_as_bug(self, checks: Sequence[Check]) -> MutantResult:
        """Try these checks in order until one docks the bug, and otherwise look for a change in behaviour."""
        played = sorted((check for check in checks if check.kind != "rule"), key=self._runs_another_file)
        error_result = []
        for check, verdict in self._not_passing(played):
            if verdict.status in DOCKED:
                # A player may judge the source alone, so its verdict is no proof of a change in behaviour.
                is_shown = check.kind != "player" or self._difference([verdict])
                return MutantResult(self.change, "caught" if is_shown else "unchanged", ((check, verdict),))
            error_result.append((check, verdict))
        difference = self._difference([verdict for _, verdict in error_result])
        if any(verdict.status == "error" for _, verdict in error_result):
            return MutantResult(self.change, "error", tuple(error_result), difference)
        if not difference:
            return MutantResult(self.change, "unchanged")
        if error_result:
            return MutantResult(self.change, "review", tuple(error_result), difference)
        if self._is_other_solution(played):
            return MutantResult(self.change, "also", (), difference)
        rules = tuple(self._not_passing([check for check in checks if check.kind == "rule"]))
        return MutantResult(self.change, "rule-only" if rules else "survived", rules, difference)

    def judge_as_harmless(self) -> MutantResult:
        verdicts = tuple(self._not_passing(self.baseline.checks))
        statuses = {verdict.status for _, verdict in verdicts}
        if "error" in statuses:
            return MutantResult(self.change, "error", verdicts)
        return MutantResult(
            self.change, "docked" if statuses & DOCKED else "review" if statuses else "unharmed", verdicts
        )

    def _is_other_solution(self, passed: Sequence[Check]) -> bool:
        """Whether one of these checks passes only because the change agrees with its `also` or `vary`."""
        for check in (check for check in passed if check.also or check.vary):
            expected = read_expected(check.expected)
            first = msgspec.structs.replace(expected, solutions=expected.solutions[:1])
            alone = msgspec.structs.replace(check, expected=first.encode(), also=[], vary={})
            if _judge(alone, self.baseline.assignment, self.changed).status in DOCKED:
                return True
        return False

    def _runs_another_file(self, check: Check) -> bool:
        name = file_run_by(check, self.baseline.assignment.rubric)
        return self.baseline.hand_in.found.get(name) != self.change.source.name

    def _not_passing(self, checks: Sequence[Check]) -> Iterator[tuple[Check, Verdict]]:
        """Run the checks, and yield each that does not pass with its verdict.

        As in grading, a check is not tried while one that it needs has fallen short.
        """
        by_id = {check.id: check for check in checks}
        passes: dict[str, bool] = {}

        def attempt(check: Check) -> Iterator[tuple[Check, Verdict]]:
            if check.id in passes:
                return
            passes[check.id] = False
            needs = [by_id[id] for id in check.needs if id in by_id]
            for need in needs:
                yield from attempt(need)
            if all(passes[need.id] for need in needs):
                verdict = _judge(check, self.baseline.assignment, self.changed)
                passes[check.id] = verdict.status == "pass"
                if verdict.status != "pass":
                    yield check, verdict

        for check in checks:
            yield from attempt(check)

    def _difference(self, verdicts: Sequence[Verdict]) -> Difference | None:
        """Find a run in which the change shows, trying first those in which the checks saw something amiss."""
        specs = [RunSpec.decode(each.transcript.game) for each in verdicts if each.transcript and each.transcript.game]
        folder = self.baseline.assignment.folder
        recordings = [recording for spec in specs for recording in record(self.reference, spec, folder)]
        lines = {(self.change.source.name, line) for line in self.change.lines}
        # Loading a file for a call is not traced, so any call may depend on any line.
        recordings += [each for each in self.baseline.recordings if each.game.call or each.lines & lines]
        # Time-outs during grading must not cut this search short.
        with _open_programs(self.baseline.assignment, self.changed.hand_in) as (changed, _):
            return find_difference(self.reference, changed, recordings)


def _judge(check: Check, assignment: Assignment, programs: Programs) -> Verdict:
    verdict = judge(check, assignment, programs)
    programs.runner.end_runs()
    return verdict


@contextmanager
def _open_programs(assignment: Assignment, hand_in: HandIn) -> Iterator[tuple[Programs, _CountingRunner]]:
    confinement = Confinement.BEST.hiding(assignment.folder, assignment.reference)
    rubric = assignment.rubric
    runner = _CountingRunner(
        hand_in.folder, hand_in.sources, rubric.limits, confinement, hand_in.unusable, rubric.today
    )
    with runner:
        yield Programs(hand_in, rubric.python, runner), runner


def _with_source(hand_in: HandIn, source: Source) -> HandIn:
    encoding, _ = tokenize.detect_encoding(io.BytesIO(hand_in.folder[source.name]).readline)
    folder = hand_in.folder | {source.name: source.text.encode(encoding)}
    return replace(hand_in, folder=folder, sources=hand_in.sources | {source.name: source})
