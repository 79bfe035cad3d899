"""Reads expected.toml: the verdicts that each sample student must get."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec
import tomli

from playgrade.errors import UsageError
from playgrade.rubric.model import Check, Rubric
from playgrade.rubric.problems import suggest
from playgrade.verdict import Status


class ExpectedVerdicts(msgspec.Struct, frozen=True):
    """One student's table in expected.toml."""

    about: str = ""
    score: float | None = None
    python: Literal["3", "2.7"] = "3"  # the interpreter without which this student cannot be graded
    checks: dict[str, Status] = {}

    def status_of(self, check: Check) -> Status:
        return self.checks.get(check.id, "review" if check.manual else "pass")


def read_expected(path: Path, rubric: Rubric, students: Collection[str]) -> dict[str, ExpectedVerdicts]:
    tables = _read_toml(path)
    for student in tables:
        _require_known(student, students, f"{path}: there is no student")
    if absent := [student for student in students if student not in tables]:
        raise UsageError(f"{path}: every sample student needs a table, and there is none for {', '.join(absent)}.")
    return {student: _convert(table, rubric, f"{path}: [{student}]") for student, table in tables.items()}


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise UsageError(f"{path} is missing. It says what each sample student beside it must get.") from None
    except (UnicodeDecodeError, tomli.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}") from error


def _convert(table: object, rubric: Rubric, where: str) -> ExpectedVerdicts:
    if not isinstance(table, dict):
        raise UsageError(f"{where} must be a table.")
    for key in table:
        _require_known(key, ExpectedVerdicts.__struct_fields__, f"{where}: there is no key")
    if isinstance(checks := table.get("checks"), dict):
        for id, status in checks.items():
            _require_known(id, [check.id for check in rubric.checks], f"{where}: the rubric has no check")
            _require_known(str(status), get_args(Status), f"{where}: checks.{id}: there is no status")
    try:
        expected = msgspec.convert(table, ExpectedVerdicts)
    except msgspec.ValidationError as error:
        raise UsageError(f"{where}: {str(error).replace('$.', '')}") from error
    if expected.score is not None and not 0 <= expected.score < float("inf"):
        raise UsageError(f"{where}: score must be a number from 0 up.")
    return expected


def _require_known(name: str, known: Collection[str], message: str) -> None:
    if name not in known:
        raise UsageError(f'{message} "{name}". {suggest(name, known)}')
