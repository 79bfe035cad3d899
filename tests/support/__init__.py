"""Helpers that write scratch rubrics and classes, and grade them."""

from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import pytest

from playgrade.checks.oracle import resolve_oracles
from playgrade.grading.grader import grade_submission
from playgrade.intake.submission import Submission
from playgrade.process.interpreters import find_python2, how_to_get_python2
from playgrade.process.limits import Limits
from playgrade.programs.hand_in import open_programs
from playgrade.rubric.locate import find_assignment
from playgrade.rubric.model import Rubric

PROJECT = Path(__file__).resolve().parents[2]

needs_python2 = pytest.mark.skipif(not find_python2(), reason=f"Python 2.7 was not found. {how_to_get_python2()}")


def as_bytes(content):
    return content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()


def write_files(folder, files):
    """Write {relative path: text or bytes}. Text is dedented."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
    return Path(folder)


def with_edits(source, edits):
    """Apply {old: new}. Each must find something to replace."""
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    return source


def submission_of(files, id="ada"):
    return Submission(id, id, {name: as_bytes(content) for name, content in files.items()})


def grade(assignment, files, **options):
    """Grade {name: text} against an assignment's name or folder."""
    return grade_submission(_resolved(find_assignment(str(assignment))), submission_of(files), **options)


_last_resolved = {}


def _resolved(assignment):
    """Choosing cases takes seconds, and a test often grades several programs against the same files."""
    if not any(check.compare for check in assignment.rubric.checks):
        return resolve_oracles(assignment)
    files = (path for folder in (assignment.folder, assignment.reference) for path in sorted(folder.rglob("*")))
    key = tuple((path, path.read_bytes()) for path in files if path.is_file())
    if key not in _last_resolved:
        _last_resolved.clear()
        _last_resolved[key] = resolve_oracles(assignment)
    return _last_resolved[key]


def checks_of(result):
    return {check.id: check for check in result.checks}


def statuses(result):
    return {check.id: check.status for check in result.checks}


@contextmanager
def program_of(text, *, python=("3",), files=None, **limits):
    """A `Program` for this source, named main.py."""
    rubric = Rubric(format=1, files=["main.py"], python=list(python), limits=Limits(**limits))
    with open_programs(rubric, submission_of({"main.py": text, **(files or {})})) as programs:
        yield programs.program("main.py")
