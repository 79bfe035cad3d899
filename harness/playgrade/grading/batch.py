"""Grades a class, reusing what the store already holds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from playgrade.downloads.attempt import Attempt
from playgrade.grading.backends import Backend
from playgrade.grading.fingerprint import Fingerprints, fingerprint_submission
from playgrade.grading.grader import ReusableResults
from playgrade.grading.job import Job, JobResult, error_result
from playgrade.intake.submission import Submission
from playgrade.process.confinement import Confinement
from playgrade.rubric.model import Assignment
from playgrade.store.saved_results import ResultStore, Stamp


def grade_class(
    assignment: Assignment,
    hand_ins: Sequence[Attempt],
    store: ResultStore,
    *,
    fingerprints: Fingerprints,
    confinement: Confinement,
    backend: Backend,
    on_read: Callable[[Submission], None] = lambda _: None,
    on_done: Callable[[], None] = lambda: None,
) -> int:
    """Bring the store up to date. Return how many results were reused whole."""
    reused = 0

    def jobs() -> Iterator[Job]:
        nonlocal reused
        for attempt in hand_ins:
            submission = attempt.read()
            on_read(submission)
            stamp = store.stamp(submission.id)
            if stamp.hand_in != fingerprint_submission(submission):
                yield Job(assignment, submission.id, attempt, confinement)
            elif stamp.whole != fingerprints.whole:
                checks = store.load(submission.id).checks
                current = {id for id, key in stamp.checks.items() if fingerprints.checks.get(id) == key}
                reusable = {check.id: check for check in checks if check.id in current}
                time_outs = stamp.time_outs if reusable else 0
                yield Job(
                    assignment, submission.id, attempt, confinement, ReusableResults(reusable, time_outs), stamp.hand_in
                )
            else:
                reused += 1
                on_done()

    with closing(backend.run(jobs())) as finished:
        for job, graded in finished:
            graded = graded or error_result(job)
            store.save(graded.result, _stamp(graded, fingerprints))
            on_done()
    return reused


def _stamp(graded: JobResult, fingerprints: Fingerprints) -> Stamp:
    has_error = any(check.status == "error" for check in graded.result.checks)
    checks = {id: fingerprints.checks[id] for id in graded.reusable_ids}
    return Stamp(graded.fingerprint, "" if has_error else fingerprints.whole, checks, graded.time_outs)
