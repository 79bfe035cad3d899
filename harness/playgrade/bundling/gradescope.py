"""The zip that Gradescope builds an autograder from."""

import os
import zipfile
from pathlib import Path

from playgrade.bundling.archive import template, zipped
from playgrade.bundling.installation_kit import installation_kit
from playgrade.bundling.tools import tool_scripts
from playgrade.checks.oracle import resolve_oracles
from playgrade.errors import UsageError
from playgrade.intake.collecting import is_clutter
from playgrade.rubric.bundle import MAX_BYTES, is_member_name, pack_bundle, unpack_bundle
from playgrade.rubric.model import Assignment
from playgrade.text.atomic import replace_bytes

PYTHON = "3.10.12"  # Ubuntu 22.04's, which is the default image
ASSIGNMENT = "assignment.playgrade"


def write_autograder(assignment: Assignment, out: Path, *, release_hidden: bool = False) -> list[str]:
    """Write the autograder's zip, and return the names of the libraries that could not be pinned."""
    kit = installation_kit(assignment.folder, PYTHON)
    scripts = {
        "setup.sh": template("setup.sh", python2="yes" if "2.7" in assignment.rubric.python else "no"),
        "run_autograder": template("run_autograder", hidden="--include-hidden" + " --release-hidden" * release_hidden),
    }
    files = {**scripts, ASSIGNMENT: _whole_assignment(assignment, out), **kit.files, **tool_scripts(assignment.rubric)}
    replace_bytes(out, zipped(files, executable=scripts))
    return kit.unpinned


def is_autograder(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return {ASSIGNMENT, "run_autograder"} <= set(archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def _whole_assignment(assignment: Assignment, out: Path) -> bytes:
    """Pack the assignment with its hidden checks.

    Expected values are computed here, so the reference solution stays behind.
    """
    paths = _spec_files(assignment.folder, leave_out={path.resolve() for path in (out, assignment.reference)})
    if sum(path.stat().st_size for path in paths.values()) > MAX_BYTES // 2:
        raise UsageError(
            f"No bundle was written: {assignment.folder} holds more than {MAX_BYTES >> 21} MB. "
            "Keep the rubric in a folder with only what its checks need."
        )
    files = {name: path.read_bytes() for name, path in paths.items()}
    data = pack_bundle(assignment.name, resolve_oracles(assignment).rubric, files)
    try:
        unpack_bundle(data, "It")
    except UsageError as error:
        raise UsageError(
            f"No bundle was written, since it would not load. {str(error).splitlines()[0]}\n"
            "Keep every file that a player reads in the rubric's folder."
        ) from error
    return data


def _spec_files(folder: Path, leave_out: set[Path]) -> dict[str, Path]:
    found = {}
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [
            name for name in folders if not is_clutter(name) and Path(parent, name).resolve() not in leave_out
        ]
        for path in (Path(parent, name) for name in names if not is_clutter(name)):
            name = path.relative_to(folder).as_posix()
            if not is_member_name(name):
                raise UsageError(f"No bundle was written: {name!r} is not a name that every system allows. Rename it.")
            if path.is_file() and path.resolve() not in leave_out:
                found[name] = path
    return found
