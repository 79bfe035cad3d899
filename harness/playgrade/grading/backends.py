"""Where a class is graded: on this machine, or on others that share no files with it."""

import platform
import tempfile
from collections.abc import Collection, Generator, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Protocol

from playgrade.errors import UsageError
from playgrade.grading.digests import folder_contents
from playgrade.grading.fingerprint import uses_spec_files
from playgrade.grading.job import Job, JobResult, run_job
from playgrade.grading.machine import Machine, describe_machine, fingerprint_playgrade
from playgrade.process.confinement import Confinement
from playgrade.rubric.model import Assignment
from playgrade.workers.pool import LocalPool
from playgrade.workers.tasks import ExecutorFactory, run_tasks

Finished = Generator[tuple[Job, JobResult | None], None, None]
SpecFiles = tuple[tuple[str, bytes], ...]

_this_machine: list[Machine] = []  # in a worker's process, which serves one class


class Backend(Protocol):
    """Something that runs jobs: this machine or a cluster."""

    @property
    def machine(self) -> Machine: ...

    def run(self, jobs: Iterator[Job]) -> Finished:
        """Yield each job with its outcome, which is None if it keeps killing its worker."""


@dataclass(frozen=True)
class LocalBackend:
    """Runs jobs in worker processes on this machine."""

    machine: Machine
    workers: int

    def run(self, jobs: Iterator[Job]) -> Finished:
        return run_tasks(run_job, jobs, LocalPool, self.workers)


class RemoteBackend:
    """Runs jobs on other machines.

    Each job travels with the hand-in and the spec's files. The reference solution stays here.
    """

    def __init__(
        self,
        assignment: Assignment,
        confinement: Confinement,
        new_executor: ExecutorFactory,
        workers: int,
        leave_out: Collection[Path],
    ) -> None:
        self._new_executor, self._workers = new_executor, workers
        uses_files = any(map(uses_spec_files, assignment.rubric.checks))
        self._spec = tuple(folder_contents(assignment.folder, leave_out)) if uses_files else ()
        with new_executor(1) as executor:
            if executor.submit(fingerprint_playgrade).result() != fingerprint_playgrade():
                raise UsageError("The workers have another version of playgrade. Install this one on them.")
            self.machine = executor.submit(describe_machine, assignment.rubric, confinement).result()

    def run(self, jobs: Iterator[Job]) -> Finished:
        packed = (replace(job, hand_in=job.read()) for job in jobs)
        work = partial(_run_sent_job, self.machine, self._spec)
        return run_tasks(work, packed, self._new_executor, self._workers)


def _run_sent_job(expected: Machine, spec: SpecFiles, job: Job) -> JobResult:
    if not _this_machine:
        _this_machine.append(describe_machine(job.assignment.rubric, job.confinement))
    if differences := expected.differences(_this_machine[0]):
        raise UsageError(
            f"The worker on {platform.node()} differs from another in {' and '.join(differences)}, so marks could "
            "depend on which one grades. Make them alike. Results saved so far are kept."
        )
    return run_job(replace(job, assignment=replace(job.assignment, folder=_unpack(spec))))


@cache
def _unpack(spec: SpecFiles) -> Path:
    """Write the spec's files into the worker's temporary folder, and return where.

    No program may read that folder, and it goes when the worker does.
    """
    folder = Path(tempfile.mkdtemp(prefix="spec-"))
    for name, content in spec:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder
