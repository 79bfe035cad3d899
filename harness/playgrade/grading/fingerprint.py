"""Digests of everything that can change a verdict. A stored result is reused only while both of them match."""

import hashlib
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path

import playgrade
from playgrade.intake.submission import Submission
from playgrade.rubric.model import Assignment
from playgrade.run.interpreters import find_python2
from playgrade.scratch import is_project
from playgrade.scratch.installation import find_engine

PACKAGE = Path(playgrade.__file__).parent


def fingerprint_submission(submission: Submission) -> str:
    facts = [submission.id, submission.name, submission.notes, submission.refusal]
    return _digest([*facts, *(part for file in sorted(submission.files.items()) for part in file)])


def fingerprint_grader(assignment: Assignment, layers: Mapping[str, bool], leave_out: Collection[Path] = ()) -> str:
    """`leave_out` names folders that are no part of the spec even if they lie in it, such as the output."""
    skipped = {path.resolve() for path in leave_out}
    return _digest(
        [
            assignment.rubric,
            _digest(_contents(assignment.folder, skipped)),
            _digest(_contents(assignment.reference, skipped)),
            _digest(_contents(PACKAGE, {PACKAGE.resolve() / "specs"})),
            sys.version,
            sys.platform,
            _installed_packages(),
            find_python2() if "2.7" in assignment.rubric.python else None,
            find_engine() if any(is_project(check.run or "") for check in assignment.rubric.checks) else None,
            sorted(layers.items()),
        ]
    )


def _installed_packages() -> list[str]:
    """All of them, and not only the tools: whether a student's import is installed decides a verdict too."""
    return sorted({f"{package.name} {package.version}" for package in metadata.distributions()})


def _contents(root: Path, skipped: Collection[Path]) -> Iterator[str | bytes]:
    root = root.resolve()
    for folder, subfolders, files in os.walk(root):
        subfolders[:] = sorted(name for name in subfolders if _matters(name) and Path(folder, name) not in skipped)
        for path in (Path(folder, name) for name in sorted(files) if _matters(name)):
            if path.is_file():
                yield path.relative_to(root).as_posix()
                yield path.read_bytes()


def _matters(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"


def _digest(parts: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        digest.update(b"%d:" % len(data))
        digest.update(data)
    return digest.hexdigest()
