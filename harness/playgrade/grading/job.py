"""One hand-in's grading, as a worker receives it."""

import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from playgrade.downloads.attempt import Attempt
from playgrade.grading.fingerprint import fingerprint_submission
from playgrade.grading.grader import ReusableResults, grade_checks, title_of
from playgrade.intake.folders import read_submission
from playgrade.intake.submission import Submission
from playgrade.process.confinement import Confinement
from playgrade.results.json import encodable
from playgrade.results.model import SubmissionResult
from playgrade.results.scoring import score_check, score_submission
from playgrade.rubric.model import Assignment
from playgrade.verdict import Verdict

WORKER_DIED = "The grader's own process died each time that it tried this hand-in, so nothing was decided."
DISK_FULL = "The disk with the grader's temporary folder was full, so nothing was decided."
MIN_FREE_BYTES = 2**20  # with less, a correct program that saves a file may have crashed for want of room


@dataclass(frozen=True, eq=False)
class Job:
    assignment: Assignment
    id: str
    hand_in: Path | Attempt | Submission  # the worker reads the files, so that a queue of jobs takes little memory
    confinement: Confinement
    reusable: ReusableResults = field(default_factory=ReusableResults)
    reusable_for: str = ""  # the fingerprint of the hand-in that earned those results

    def read(self) -> Submission:
        if isinstance(self.hand_in, Path):
            return read_submission(self.hand_in, self.id)
        return self.hand_in.read() if isinstance(self.hand_in, Attempt) else self.hand_in


@dataclass(frozen=True)
class JobResult:
    """What a worker sends back for one job."""

    result: SubmissionResult
    fingerprint: str = ""  # of the hand-in as it was graded; empty where it never was
    reusable_ids: tuple[str, ...] = ()
    time_outs: int = 0


def run_job(job: Job) -> JobResult:
    try:
        submission = job.read()
        fingerprint = fingerprint_submission(submission)
        reusable = job.reusable if fingerprint == job.reusable_for else ReusableResults()
        grading = grade_checks(job.assignment.rubric.checks, job.assignment, submission, job.confinement, reusable)
        if shutil.disk_usage(tempfile.gettempdir()).free < MIN_FREE_BYTES:
            return error_result(job, DISK_FULL)
        return JobResult(encodable(grading.result), fingerprint, grading.reusable_ids, grading.time_outs)
    except Exception as error:
        return error_result(job, f"The grader broke on this hand-in: {type(error).__name__}: {error}")


def error_result(job: Job, reason: str = WORKER_DIED) -> JobResult:
    """A result with `error` for every automated check."""
    rubric = job.assignment.rubric
    checks = [
        score_check(check, Verdict("review") if check.manual else Verdict("error", reason), title_of(check))
        for check in rubric.checks
    ]
    return JobResult(encodable(score_submission(rubric, job.id, job.id, checks)))
