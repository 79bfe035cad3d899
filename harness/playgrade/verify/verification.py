"""Tests a rubric: its reference must earn every automated point, and its sample class the expected verdicts."""

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from playgrade.compare.cases.solutions import with_other_file
from playgrade.errors import UsageError
from playgrade.grading.job import Job, error_result, run_job
from playgrade.intake.folders import EXPECTED_VERDICTS, list_class, read_submission, submission_id
from playgrade.intake.submission import Submission
from playgrade.process.confinement import Confinement
from playgrade.process.interpreters import find_interpreter, find_python2
from playgrade.programs.hand_in import open_programs
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.results.scoring import rounded
from playgrade.rubric.model import Assignment, Rubric, file_run_by
from playgrade.scratch.installation import NOT_INSTALLED
from playgrade.verify.expected import ExpectedVerdicts, read_expected
from playgrade.workers.tasks import ExecutorFactory, run_tasks


@dataclass(frozen=True, eq=False)
class VerifyCase:
    """One hand-in, and what it must get."""

    label: str
    path: Path
    job: Job
    expected: ExpectedVerdicts


@dataclass(frozen=True)
class Mismatch:
    message: str
    check: CheckResult | None = None


@dataclass(frozen=True)
class VerifyResult:
    """What one hand-in got, and how that differs from what it must get."""

    case: VerifyCase
    graded: SubmissionResult | None  # None where it needs Python 2.7 and there is none
    mismatches: tuple[Mismatch, ...] = ()

    @property
    def has_error(self) -> bool:
        return any(mismatch.check and mismatch.check.status == "error" for mismatch in self.mismatches)


def plan_cases(assignment: Assignment) -> list[VerifyCase]:
    """List the hand-ins to grade: each variant of the reference, the solutions in `also`, then the sample class."""
    return [*_reference_cases(assignment), *_other_solutions(assignment), *_sample_cases(assignment)]


def run_cases(
    cases: list[VerifyCase], new_executor: ExecutorFactory, workers: int
) -> Generator[VerifyResult, None, None]:
    """Grade the cases, and yield each result as it is ready."""
    runnable = {case.job: case for case in cases if case.expected.python != "2.7" or find_python2()}
    yield from (VerifyResult(case, None) for case in cases if case.job not in runnable)
    with closing(run_tasks(run_job, runnable, new_executor, workers)) as finished:
        for job, graded in finished:
            result = (graded or error_result(job)).result
            yield VerifyResult(runnable[job], result, tuple(_mismatches(runnable[job], result)))


def _reference_cases(assignment: Assignment) -> Iterator[VerifyCase]:
    if not assignment.reference.is_dir():
        raise UsageError(
            f"{assignment.name} cannot be verified without its reference solution, in {assignment.reference}. "
            "Built-in assignments have theirs only in a clone of playgrade."
        )
    for names, submission in _variants(assignment.rubric, read_submission(assignment.reference, "reference")):
        accepted = assignment.rubric.python
        versions = [each for each in accepted if _suits(each, assignment.rubric, submission)] or accepted[:1]
        for version in versions:
            details = [*names, *([f"Python {version}"] if len(versions) > 1 else [])]
            label = f"reference ({', '.join(details)})" if details else "reference"
            pinned = replace(assignment, rubric=msgspec.structs.replace(assignment.rubric, python=[version]))
            job = Job(pinned, submission.id, submission, Confinement.BEST)
            yield VerifyCase(label, assignment.reference, job, ExpectedVerdicts(python=version))


def _other_solutions(assignment: Assignment) -> Iterator[VerifyCase]:
    """Yield the reference with each file that `also` names in place of the compared one."""
    reference = read_submission(assignment.reference, "reference")
    named = {
        (name, file_run_by(each, assignment.rubric)): each for each in assignment.rubric.checks for name in each.also
    }
    for (name, _), check in named.items():
        job = Job(assignment, reference.id, with_other_file(check, reference, name), Confinement.BEST)
        yield VerifyCase(f"also ({name})", assignment.reference / name, job, ExpectedVerdicts())


def _suits(version: str, rubric: Rubric, reference: Submission) -> bool:
    """Whether the reference runs under this version.

    A rubric may accept a version that its reference is not written for.
    """
    if len(rubric.python) == 1 or not find_interpreter(version):
        return True
    preferring = msgspec.structs.replace(rubric, python=sorted(rubric.python, key=lambda each: each != version))
    with open_programs(preferring, reference) as programs:
        handed_in = (name for name in rubric.programs if name in programs.hand_in.found)
        return all(programs.read(name).source.python == version for name in handed_in)


def _variants(rubric: Rubric, reference: Submission) -> Iterator[tuple[list[str], Submission]]:
    """Yield the reference with one of a file's alternatives at a time, where it holds several."""
    held = [[name for name in names if name in reference.files] for names in rubric.entries]
    choices = [names for names in held if len(names) > 1]
    for variant in range(max(map(len, choices), default=1)):
        chosen = [names[variant % len(names)] for names in choices]
        others = {name for names in choices for name in names} - set(chosen)
        yield chosen, replace(reference, files={k: v for k, v in reference.files.items() if k not in others})


def _sample_cases(assignment: Assignment) -> Iterator[VerifyCase]:
    if not assignment.samples.is_dir():
        return
    paths = {submission_id(path): path for path in list_class(assignment.samples)}
    expected = read_expected(assignment.samples / EXPECTED_VERDICTS, assignment.rubric, paths)
    for id, path in paths.items():
        yield VerifyCase(id, path, Job(assignment, id, path, Confinement.BEST), expected[id])


def _untried(rubric: Rubric, result: SubmissionResult) -> set[str]:
    """The checks that wait for Scratch's engine, and those that need them."""
    waiting = {check.id for check in result.checks if check.message == NOT_INSTALLED}
    return waiting | {check.id for check in rubric.checks if waiting.intersection(check.needs)}


def _mismatches(case: VerifyCase, result: SubmissionResult) -> Iterator[Mismatch]:
    wanted = {check.id: case.expected.status_of(check) for check in case.job.assignment.rubric.checks}
    untried = _untried(case.job.assignment.rubric, result)
    for check in result.checks:
        if check.status != wanted[check.id] and check.id not in untried:
            yield Mismatch(f"{check.id}: expected {wanted[check.id]}, got {check.status}", check)
    if not untried and case.expected.score is not None and rounded(case.expected.score) != result.score:
        yield Mismatch(f"score: expected {rounded(case.expected.score)}, got {result.score}")
