"""One hand-in's grading, as a worker receives it."""

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from playgrade.grading.encoding import encodable
from playgrade.grading.fingerprint import fingerprint_submission
from playgrade.grading.grader import grade_submission, title_of
from playgrade.grading.results import SubmissionResult
from playgrade.grading.scoring import score_check, score_submission
from playgrade.intake.attempt import Attempt
from playgrade.intake.folders import read_submission
from playgrade.intake.submission import Submission
from playgrade.rubric.model import Assignment
from playgrade.run.confinement import Confinement
from playgrade.verdict import Verdict

WORKER_DIED = "The grader's own process died each time that it tried this hand-in, so nothing was decided."
DISK_FULL = "The disk with the grader's temporary folder was full, so nothing was decided."
LEAST_FREE_BYTES = 2**20  # with less, a correct program that saves a file may have crashed for want of room


@dataclass(frozen=True, eq=False)
class Job:
    assignment: Assignment
    id: str
    hand_in: Path | Attempt | Submission  # the worker reads the files, so that a queue of jobs takes little memory
    confinement: Confinement


@dataclass(frozen=True)
class Graded:
    result: SubmissionResult
    fingerprint: str = ""  # of the hand-in as it was graded; empty where it never was


def run_job(job: Job) -> Graded:
    try:
        submission = _read(job)
        result = grade_submission(job.assignment, submission, confinement=job.confinement)
        if shutil.disk_usage(tempfile.gettempdir()).free < LEAST_FREE_BYTES:
            return undecided(job, DISK_FULL)
        return Graded(encodable(result), fingerprint_submission(submission))
    except Exception as error:
        return undecided(job, f"The grader broke on this hand-in: {type(error).__name__}: {error}")


def _read(job: Job) -> Submission:
    if isinstance(job.hand_in, Path):
        return read_submission(job.hand_in, job.id)
    return job.hand_in.read() if isinstance(job.hand_in, Attempt) else job.hand_in


def undecided(job: Job, reason: str = WORKER_DIED) -> Graded:
    """A result with `error` for every automated check."""
    rubric = job.assignment.rubric
    checks = [
        score_check(check, Verdict("review") if check.manual else Verdict("error", reason), title_of(check))
        for check in rubric.checks
    ]
    return Graded(encodable(score_submission(rubric, job.id, job.id, checks)))
