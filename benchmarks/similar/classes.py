"""Reads real programs, and writes classes as `grade` would leave them, without running anything."""

from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

from playgrade.intake.names import is_notebook, is_program
from playgrade.intake.notebook import read_notebook
from playgrade.intake.scripts import decode_script
from playgrade.intake.submission import Submission
from playgrade.results.model import FORMAT, Results, SubmissionResult
from playgrade.rubric.model import Rubric
from playgrade.store.snapshot import SnapshotWriter


def read_programs(folder: Path) -> dict[str, str]:
    """Return the Python of each student's subfolder, as one script."""
    students = sorted(student for student in folder.iterdir() if student.is_dir())
    scripts = {
        student.name: "\n".join(as_script(path) for path in sorted(student.iterdir()) if is_program(path.name))
        for student in students
    }
    return {name: script for name, script in scripts.items() if script}


def as_script(path: Path) -> str:
    data = path.read_bytes()
    return read_notebook(data).script if is_notebook(path.name) else decode_script(data).text


def file_name(text: str) -> str:
    return "program.ipynb" if text.startswith('{"nbformat"') else "program.py"


def write_graded(folder: Path, programs: Iterable[tuple[str, str]]) -> Path:
    folder.mkdir()
    snapshot = SnapshotWriter(folder, Rubric(1, [["program.py", "program.ipynb"]]))
    results = []
    for id, text in programs:
        snapshot.keep(Submission(id, id, {file_name(text): text.encode()}))
        results.append(SubmissionResult(id, id, Decimal(0), Decimal(0), Decimal(0), ()))
    snapshot.save(Results(FORMAT, "benchmark", ()), results)
    return folder
