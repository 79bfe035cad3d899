"""The files beside a rubric that a check puts with the program."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from playgrade.rubric.model import Assignment, Check
from playgrade.rubric.paths import PATH_ADVICE, is_safe_path
from playgrade.rubric.problems import Problem, suggest
from playgrade.text.encoding import to_text

MAX_PROVIDED_MB = 16  # for one check, since each of its runs may need a fresh copy


def provided_files(names: Iterable[str], folder: Path) -> dict[str, bytes]:
    """Read provided files from a spec's folder."""
    return {name: (folder / name).read_bytes() for name in names}


def provided_code(assignment: Assignment) -> dict[str, str]:
    """Return the text of each Python file that any check provides."""
    names = (name for check in assignment.rubric.checks for name in check.provide if name.endswith(".py"))
    return {name: to_text(data) for name, data in provided_files(names, assignment.folder).items()}


def provide_problems(check: Check, folder: Path) -> Iterator[Problem]:
    """Yield each provided file that is missing, unreadable or too large."""
    total = 0
    for index, name in enumerate(check.provide):
        at, path = ("provide", index), folder / name
        if not is_safe_path(name):
            yield Problem(at, f'"{name}" is not a name inside the folder of the rubric. {PATH_ADVICE}')
        elif name == "rubric.toml":
            yield Problem(at, "the rubric holds the answers, so no program may read it.")
        elif "/." in f"/{name}":
            yield Problem(at, f'"{name}" starts with a dot, and such files are left out of bundles. Rename it.')
        elif os.path.isdir(path):
            yield Problem(at, f'"{name}" is a folder. Name each file in it, such as "{name}/words.txt".')
        elif not os.path.isfile(path):
            yield Problem(
                at, f'there is no file "{name}" beside the rubric. {suggest(name, _files_near(path, folder))}'
            )
        elif not os.access(path, os.R_OK):
            yield Problem(at, f'"{name}" cannot be read: permission is denied.')
        elif (total := total + path.stat().st_size) > MAX_PROVIDED_MB * 2**20:
            yield Problem(at, f'"{name}" is too large: one check may provide {MAX_PROVIDED_MB} MB in all.')
            return


def _files_near(path: Path, folder: Path) -> list[str]:
    near = (each for each in path.parent.glob("*") if each.is_file() and each.name != "rubric.toml")
    return sorted(each.relative_to(folder).as_posix() for each in near)
