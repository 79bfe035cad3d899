"""Puts a new assignment's two folders in place, both or neither."""

import dataclasses
import os
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec.structs import replace

from playgrade.authoring.draft import Draft
from playgrade.authoring.drafting import draft_rubric
from playgrade.authoring.solution import read_solution
from playgrade.checks.judge import judge
from playgrade.checks.oracle import resolve_oracles
from playgrade.errors import UsageError
from playgrade.grading.trivial import trivial_passes
from playgrade.intake.folders import read_submission
from playgrade.programs.hand_in import open_programs
from playgrade.rubric.locate import RUBRIC_FILE, find_assignment
from playgrade.rubric.model import Wording
from playgrade.rubric.schema import SCHEMA_FILE, schema_text

_NAME = re.compile(r"\w[\w.-]{0,99}")


def create_assignment(
    name: str, solution: Path | None, course: Path, wording: Wording = "free", examples: Sequence[str] = ()
) -> Draft:
    if not _NAME.fullmatch(name):
        raise UsageError(f'"{name}" cannot name an assignment. Use letters, digits, "-" and "_", such as "lab-3".')
    folders = [Path("specs", name), Path("reference", name)]
    _require_absent([course / folder for folder in folders])
    files = read_solution(solution, examples)
    draft = draft_rubric(name, files, wording, examples)
    with tempfile.TemporaryDirectory(prefix=".playgrade-new-", dir=course) as scratch:
        stage = Path(scratch)
        _write(stage / folders[0], draft.provided)
        _write(stage / folders[0], {RUBRIC_FILE: draft.text.encode(), SCHEMA_FILE: schema_text().encode()})
        _write(stage / folders[1], files.code | files.data)
        _prove(stage / folders[0], draft)
        _move_all({stage / folder: course / folder for folder in folders})
    return draft


def _require_absent(folders: list[Path]) -> None:
    for folder in folders:
        if os.path.lexists(folder):
            raise UsageError(f"{folder} already exists, and `new` overwrites nothing. Move it, or use another name.")
        if os.path.lexists(folder.parent) and not folder.parent.is_dir():
            raise UsageError(f"{folder.parent} is not a folder, so {folder} cannot be made.")


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _prove(spec: Path, draft: Draft) -> None:
    """Read the rubric back as `verify` will, grade the reference with it, and note if an idle program passes."""
    assignment, cases = find_assignment(str(spec)), {check.id: check.expected for check in draft.checks}
    checks = [replace(check, expected=cases[check.id]) for check in assignment.rubric.checks]
    assignment = resolve_oracles(dataclasses.replace(assignment, rubric=replace(assignment.rubric, checks=checks)))
    with open_programs(assignment.rubric, read_submission(assignment.reference)) as programs:
        for check in assignment.rubric.checks:
            verdict = judge(check, assignment, programs)
            if verdict.status != "pass":
                raise UsageError(f"Nothing was written: the solution does not behave the same twice. {verdict.message}")
    draft.warnings += [each.message for each in trivial_passes(assignment)]


def _move_all(moves: Mapping[Path, Path]) -> None:
    _require_absent(list(moves.values()))
    with ExitStack() as undo:
        for source, target in moves.items():
            if not target.parent.is_dir():
                target.parent.mkdir()
                undo.callback(_remove_if_empty, target.parent)
            # Making the folder claims its name, even against another `new` at the same moment.
            target.mkdir()
            undo.callback(shutil.rmtree, target, ignore_errors=True)
            for entry in list(source.iterdir()):
                shutil.move(entry, target)
        undo.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
