"""Digests of everything that can change a verdict. A saved result is reused only while they match."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from playgrade.grading.digests import digest, folder_contents
from playgrade.grading.machine import Machine
from playgrade.intake.submission import Submission
from playgrade.rubric.model import Assignment, Check


@dataclass(frozen=True)
class Fingerprints:
    """The digests of the rubric, the spec and the machine. A hand-in has its own."""

    checks: dict[str, str]  # of each check's result, by its id
    whole: str  # of those, and of the way that they are added up


def uses_spec_files(check: Check) -> bool:
    return check.kind in ("player", "pytest") or bool(check.provide)


def fingerprint_submission(submission: Submission) -> str:
    facts = [submission.id, submission.name, submission.notes, submission.refusal]
    return digest([*facts, *(part for file in sorted(submission.files.items()) for part in file)])


def fingerprint_grader(assignment: Assignment, machine: Machine, leave_out: Collection[Path] = ()) -> Fingerprints:
    """Return the fingerprints of an assignment on a machine.

    `leave_out` names what is no part of the spec even if it lies there, such as the output.
    """
    rubric = assignment.rubric
    # Naming what cannot change a verdict, rather than what can, keeps a future key on the safe side.
    settings = replace(rubric, checks=[], sections=[], cap=None, title="", late=None, acceptances=[])
    reference = [part for file in folder_contents(assignment.reference, leave_out) for part in file]
    shared = digest([settings, machine.software, sorted(machine.layers.items()), *reference])
    files = folder_contents(assignment.folder, leave_out)
    spec = digest(part for file in files if file[0] != "rubric.toml" for part in file)
    checks = {check.id: digest([shared, check, uses_spec_files(check) and spec]) for check in rubric.checks}
    return Fingerprints(checks, digest([checks, rubric.sections, rubric.cap]))
