"""Grades one hand-in on the course's own machine, where its code must not reach the rubric or the results."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from playgrade.grading.job import Job, error_result, run_job
from playgrade.intake.submission import Submission
from playgrade.process.confinement import Confinement, missing_protection, with_layers_required
from playgrade.process.fork_server import fork_server
from playgrade.process.interpreters import find_interpreter
from playgrade.process.portability import is_portable
from playgrade.results.model import SubmissionResult
from playgrade.rubric.model import Assignment


@dataclass(frozen=True)
class _Unprivileged(Confinement):
    """Confinement that may fall back on an unprivileged user.

    Only Python is tried as the unprivileged user, so another language runs fully confined or not at all.
    """

    def __post_init__(self) -> None:
        object.__setattr__(self, "required", bool(self.host))


def grade_untrusted(
    assignment: Assignment, submission: Submission, private: Iterable[Path]
) -> tuple[SubmissionResult, Confinement]:
    """Grade a hand-in only where that is safe, and return the result with the confinement used.

    Programs are confined or, failing that, run as a user to whom `private` is closed. Otherwise nothing runs.
    """
    secrets = [assignment.folder, *(path for path in (assignment.reference, assignment.samples) if path.exists())]
    best = _Unprivileged().hiding(*secrets, *private)
    if missing_protection(best) is None:
        required = with_layers_required(Confinement.REQUIRED.hiding(*secrets, *private))
        return run_job(Job(assignment, submission.id, submission, required)).result, required
    job = Job(assignment, submission.id, submission, best)
    interpreters = filter(None, map(find_interpreter, assignment.rubric.python))
    if danger := next(filter(None, (_safety_problem(interpreter, best) for interpreter in interpreters)), None):
        reason = f"The program was not run, since this machine cannot run students' programs safely: {danger}."
        return replace(error_result(job, reason).result, name=submission.name), best
    return run_job(job).result, best


def _safety_problem(interpreter: str, confinement: Confinement) -> str | None:
    missing = missing_protection(confinement, interpreter)
    if missing is None or is_portable():
        return missing
    server = fork_server(interpreter, confinement)
    problem = server.problems.get("unprivileged-user")
    if problem is None or server.problems["limits"]:
        return missing
    if problem:
        return f"they cannot be confined, and {problem}"
    if server.exposed:
        return f"they cannot be confined, and every user can reach {', '.join(server.exposed)} (chmod 700 closes it)"
    return None
