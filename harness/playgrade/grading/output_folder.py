"""Refuses an output folder where grading would overwrite a person's file, or misapply their marks."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path

from playgrade.downloads.roster_match import RosterMatch
from playgrade.errors import UsageError
from playgrade.results.json import valid_text
from playgrade.rubric.model import Assignment
from playgrade.store.mark_log import MarkLog
from playgrade.store.read_class import marked_ids
from playgrade.store.saved_results import LOCK_NAME, STORE_NAME
from playgrade.store.snapshot import FILES_FOLDER, SNAPSHOT_NAME, Origin, SnapshotReader, digest_of
from playgrade.text.spreadsheet import folded

REPORTS = ("results.json", "gradebook.csv", "index.html")
FOLDERS = (FILES_FOLDER, "feedback")


def is_written_by_playgrade(path: Path, out: Path) -> bool:
    """Whether `path` is one of the files that playgrade keeps in this output folder, or lies in one of its folders."""
    real = Path(os.path.realpath(path))
    files = [*out.glob("*.sqlite*"), *(out / name for name in REPORTS)]
    return any(_is_same(real, file) for file in files) or any(
        _is_same(each, out / name) for each in (real, *real.parents) for name in FOLDERS
    )


def protect_files(out: Path, inputs: Iterable[Path]) -> None:
    """Refuse a folder where the reports would replace an input, or a file that playgrade did not write."""
    for path in inputs:
        if is_written_by_playgrade(path, out):
            raise UsageError(f"{path} is where the reports in {out} go. Move it, or choose another --out.")
    if not any((out / name).exists() for name in (LOCK_NAME, STORE_NAME, SNAPSHOT_NAME)):
        for path in filter(Path.is_file, (out / name for name in REPORTS)):
            raise UsageError(f"{path} would be replaced by a report of that name. Move it, or choose another --out.")


def origin_of(assignment: Assignment, argument: str, out: Path) -> Origin:
    """Return an assignment's origin. `argument` named it, and may be a bundle, which is unpacked anew each time."""
    location = Path(argument) if os.path.isfile(argument) and not argument.endswith(".toml") else assignment.folder
    return Origin(valid_text(os.path.relpath(location.resolve(), out.resolve())), assignment.rubric.entries)


def protect_marks(out: Path, assignment: Assignment, origin: Origin, matches: Sequence[RosterMatch]) -> None:
    """Refuse a folder whose marks were given on another assignment, or to other people with the same ids."""
    marked = marked_ids(out)
    if marked and (difference := _difference(out, assignment, origin, matches, marked)):
        raise UsageError(
            f"{out} holds marks that people gave {difference}. Nothing was changed. Choose another --out or, "
            "if those marks do belong to this assignment and these students, add --keep-marks."
        )


def back_up_marks(out: Path) -> None:
    """Stop if the marks are damaged, and otherwise bring their backup up to date."""
    if (log := MarkLog(out)).edits():
        log.create()


def count_lost_marks(out: Path) -> int:
    """Return how many marks the last reports show, if their log has been taken away since. Otherwise it is 0."""
    if MarkLog(out).edits():
        return 0
    with suppress(OSError), (out / "results.json").open("rb") as report:
        return sum(line.count(b'"mark":{') for line in report)  # in a JSON string, the quotes would be escaped
    return 0


def _difference(
    out: Path, assignment: Assignment, origin: Origin, matches: Sequence[RosterMatch], marked: set[str]
) -> str:
    name = valid_text(assignment.name)
    try:
        with closing(SnapshotReader(out)) as snapshot:
            outline = snapshot.outline
            earlier = {entry.result.id: (entry.result.name, entry.digest) for entry in snapshot.entries()}
    except UsageError:  # it is about to be rebuilt
        reported = _reported_assignment(out)
        return f"on {reported}, and this is {name}" if reported not in ("", name) else ""
    if outline.header.assignment != name:
        return f"on {outline.header.assignment}, and this is {name}"

    def is_unchanged(match: RosterMatch) -> bool:
        files = match.attempt.read().files
        return bool(files) and digest_of(files) == earlier[match.attempt.id][1]

    known = [match for match in matches if match.attempt.id in earlier]
    for match in known:
        id, before = match.attempt.id, earlier[match.attempt.id][0]
        if id in marked and id not in (before, match.name) and _differ(before, match.name) and not is_unchanged(match):
            return f"to {before} ({id}), and here that id is {match.name}'s"
    is_edited = outline.header.title != valid_text(assignment.title) or outline.origin not in (None, origin)
    if is_edited and 2 * sum(map(is_unchanged, known)) < sum(bool(digest) for _, digest in earlier.values()):
        return "on what looks like another assignment: the rubric's title, files or place differ, as do most hand-ins"
    return ""


def _differ(one: str, other: str) -> bool:
    """Whether neither name holds all of the other's words. Canvas runs them together, and a roster may add some."""
    pairs = ((one, other), (other, one))
    return not any(all(folded(word) in folded(b) for word in re.split(r"[\s,_-]+", a)) for a, b in pairs)


def _reported_assignment(out: Path) -> str:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return str(json.loads((out / "results.json").read_bytes())["assignment"])
    return ""


def _is_same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return False
