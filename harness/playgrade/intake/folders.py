"""Reads a class, or one hand-in, from disk."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.intake import disk
from playgrade.intake.archives import add_file
from playgrade.intake.collecting import Collector, Refused, is_clutter, printable_name, safe_path
from playgrade.intake.names import is_program
from playgrade.intake.submission import Submission
from playgrade.intake.workspace import files_used_beside, pick_files
from playgrade.rubric.model import Rubric

EXPECTED_VERDICTS = "expected.toml"


def list_class(source: Path) -> list[Path]:
    """List one path for each student, in order of id.

    A stray file counts as a hand-in, so that nobody is dropped unseen.
    """
    try:
        names = os.listdir(source)
    except FileNotFoundError:
        raise UsageError(f"There is no folder {source}.") from None
    except NotADirectoryError:
        is_packed = source.suffix.lower() in (".zip", ".tar", ".gz", ".tgz", ".7z", ".rar")
        advice = "Unpack it first." if is_packed else "For one hand-in, use playgrade check."
        raise UsageError(f"{source} is a file, not a folder with one subfolder a student. {advice}") from None
    except OSError as error:
        raise UsageError(f"{source} cannot be read: {error.strerror}.") from error
    paths = [source / name for name in names if name != EXPECTED_VERDICTS and not is_clutter(name)]
    if not paths:
        raise UsageError(f"{source} holds no hand-ins. It needs one subfolder, zip or Python file a student.")
    by_id: dict[str, Path] = {}
    uses = count_stems(names)
    for path in paths:
        other = by_id.setdefault(entry_id(path.name, os.path.isdir(path), uses), path)
        if other != path:
            raise UsageError(f"{source}: {other.name!a} and {path.name!a} would have the same id. Rename one.")
    return [by_id[id] for id in sorted(by_id)]


def submission_id(path: Path) -> str:
    """Return a hand-in's id: a folder's name, or a file's name less its ending unless a neighbour shares that."""
    path = Path(os.path.abspath(path))
    try:
        neighbours = [] if os.path.isdir(path) else os.listdir(path.parent)
    except OSError:
        neighbours = []
    return entry_id(path.name, os.path.isdir(path), count_stems(neighbours))


def read_submission(path: Path, id: str | None = None, wanted: Rubric | None = None) -> Submission:
    """Read a folder, a single file or a zip.

    Give `wanted` for a student's own workspace: only what matters for that rubric is then read, however
    much else is there, and `path` itself may be a link.
    """
    if not (os.path.exists(path) if wanted else os.path.lexists(path)):
        raise UsageError(f"There is no file or folder {path}.")
    id = submission_id(path) if id is None else id
    collector = Collector()
    try:
        collect(path.resolve() if wanted else path, wanted, collector)
    except Refused as refusal:
        return Submission(id, id, {}, refusal=str(refusal))
    return Submission(id, id, dict(sorted(collector.files.items())), tuple(collector.notes))


def count_stems(names: Iterable[str]) -> Counter[str]:
    """How many entries go by each name, with or without their ending."""
    return Counter(form for name in names for form in {name, os.path.splitext(name)[0]})


def entry_id(name: str, is_folder: bool, uses: Counter[str]) -> str:
    stem = os.path.splitext(name)[0]
    return printable_name(name if is_folder or uses[stem] > 1 else stem) or "hand-in"


def collect(path: Path, wanted: Rubric | None, collector: Collector) -> None:
    if os.path.islink(path) or not os.path.isdir(path):
        _collect_single_file(path, wanted, collector)
        return
    if not os.access(path, os.R_OK | os.X_OK):
        raise Refused("The hand-in's folder cannot be read.")
    for file in pick_files(path, wanted) if wanted else disk.walk(path, collector):
        if (data := disk.read(file, collector)) is not None:
            add_file(collector, file.path, data)


def add_single_file(collector: Collector, name: str, data: bytes) -> None:
    """Keep a file that is the whole hand-in."""
    if not is_program(name) and not name.lower().endswith(".zip"):
        collector.note(f"{name} is not a folder, a zip or a Python file, but was taken to be a hand-in.")
    add_file(collector, name, data, folder="")


def _collect_single_file(path: Path, wanted: Rubric | None, collector: Collector) -> None:
    file = disk.describe(safe_path(path.name), path)
    data = disk.read(file, collector)
    if data is None:
        raise Refused(collector.notes[-1])
    add_single_file(collector, file.path, data)
    if wanted and is_program(file.path):
        for name, content in files_used_beside(path, data, collector):
            collector.add(name, content)
