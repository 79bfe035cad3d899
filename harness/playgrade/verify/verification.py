"""Tests a rubric: its reference must earn every automated point, and its sample class the expected verdicts."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from playgrade.errors import UsageError
from playgrade.grading.job import Job, run_job, undecided
from playgrade.intake.folders import EXPECTED_VERDICTS, list_class, read_submission, submission_id
from playgrade.intake.submission import Submission
from playgrade.process.confinement import Confinement
from playgrade.process.interpreters import find_interpreter, find_python2
from playgrade.programs.hand_in import open_programs
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.results.scoring import rounded
from playgrade.rubric.model import Assignment, Rubric
from playgrade.scratch.installation import NOT_INSTALLED
from playgrade.verify.expected import Expected, read_expected
from playgrade.workers.tasks import ExecutorFactory, run_tasks


@dataclass(frozen=True, eq=False)
class Trial:
    """One hand-in, and what it must get."""

    label: str
    path: Path
    job: Job
    expected: Expected


@dataclass(frozen=True)
class Mismatch:
    complaint: str
    check: CheckResult | None = None


@dataclass(frozen=True)
class VerifyResult:
    trial: Trial
    result: SubmissionResult | None  # None where it needs Python 2.7 and there is none
    mismatches: tuple[Mismatch, ...] = ()

    @property
    def has_error(self) -> bool:
        return any(mismatch.check and mismatch.check.status == "error" for mismatch in self.mismatches)


def plan_trials(assignment: Assignment) -> list[Trial]:
    return [*_reference_trials(assignment), *_sample_trials(assignment)]


def run_trials(trials: list[Trial], new_executor: ExecutorFactory, workers: int) -> Generator[VerifyResult, None, None]:
    """Yield an outcome for each trial, as they finish."""
    runnable = {trial.job: trial for trial in trials if trial.expected.python != "2.7" or find_python2()}
    yield from (VerifyResult(trial, None) for trial in trials if trial.job not in runnable)
    with closing(run_tasks(run_job, runnable, new_executor, workers)) as finished:
        for job, graded in finished:
            result = (graded or undecided(job)).result
            yield VerifyResult(runnable[job], result, tuple(_mismatches(runnable[job], result)))


def _reference_trials(assignment: Assignment) -> Iterator[Trial]:
    if not assignment.reference.is_dir():
        raise UsageError(
            f"{assignment.name} cannot be verified without its reference solution, in {assignment.reference}. "
            "Built-in assignments have theirs only in a clone of playgrade."
        )
    for names, submission in _forms(assignment.rubric, read_submission(assignment.reference, "reference")):
        accepted = assignment.rubric.python
        versions = [each for each in accepted if _suits(each, assignment.rubric, submission)] or accepted[:1]
        for version in versions:
            details = [*names, *([f"Python {version}"] if len(versions) > 1 else [])]
            label = f"reference ({', '.join(details)})" if details else "reference"
            pinned = replace(assignment, rubric=msgspec.structs.replace(assignment.rubric, python=[version]))
            job = Job(pinned, submission.id, submission, Confinement.BEST)
            yield Trial(label, assignment.reference, job, Expected(python=version))


def _suits(version: str, rubric: Rubric, reference: Submission) -> bool:
    """A rubric may accept a version that its reference is not written for."""
    if len(rubric.python) == 1 or not find_interpreter(version):
        return True
    preferring = msgspec.structs.replace(rubric, python=sorted(rubric.python, key=lambda each: each != version))
    with open_programs(preferring, reference) as programs:
        handed_in = (name for name in rubric.programs if name in programs.hand_in.found)
        return all(programs.read(name).source.python == version for name in handed_in)


def _forms(rubric: Rubric, reference: Submission) -> Iterator[tuple[list[str], Submission]]:
    """Where the reference holds several of a file's alternatives, yield it with only one of them at a time."""
    held = [[name for name in names if name in reference.files] for names in rubric.entries]
    choices = [names for names in held if len(names) > 1]
    for form in range(max(map(len, choices), default=1)):
        chosen = [names[form % len(names)] for names in choices]
        others = {name for names in choices for name in names} - set(chosen)
        yield chosen, replace(reference, files={k: v for k, v in reference.files.items() if k not in others})


def _sample_trials(assignment: Assignment) -> Iterator[Trial]:
    if not assignment.samples.is_dir():
        return
    paths = {submission_id(path): path for path in list_class(assignment.samples)}
    expected = read_expected(assignment.samples / EXPECTED_VERDICTS, assignment.rubric, paths)
    for id, path in paths.items():
        yield Trial(id, path, Job(assignment, id, path, Confinement.BEST), expected[id])


def _untried(rubric: Rubric, result: SubmissionResult) -> set[str]:
    """The checks that wait for Scratch's engine, and those that need them."""
    waiting = {check.id for check in result.checks if check.message == NOT_INSTALLED}
    return waiting | {check.id for check in rubric.checks if waiting.intersection(check.needs)}


def _mismatches(trial: Trial, result: SubmissionResult) -> Iterator[Mismatch]:
    wanted = {check.id: trial.expected.status_of(check) for check in trial.job.assignment.rubric.checks}
    untried = _untried(trial.job.assignment.rubric, result)
    for check in result.checks:
        if check.status != wanted[check.id] and check.id not in untried:
            yield Mismatch(f"{check.id}: expected {wanted[check.id]}, got {check.status}", check)
    if not untried and trial.expected.score is not None and rounded(trial.expected.score) != result.score:
        yield Mismatch(f"score: expected {rounded(trial.expected.score)}, got {result.score}")
