"""Finds the hand-ins in a source that may also hold reports."""

import os
from dataclasses import replace
from pathlib import Path

from playgrade.downloads.download import Download, read_download
from playgrade.errors import UsageError
from playgrade.intake.collecting import is_clutter
from playgrade.intake.folders import list_class
from playgrade.rubric.model import Rubric
from playgrade.store.saved_results import LOCK_NAME

DEFAULT_OUT = "graded"


def list_hand_ins(source: Path, out: Path) -> tuple[list[Path], list[Path]]:
    """Split what `source` holds into hand-ins, and folders with the reports of other runs."""
    out = Path(os.path.realpath(out))
    paths = list_class(source)
    around_out = [path for path in paths if out.is_relative_to(os.path.realpath(path))]
    if out == source.resolve() or not all(map(_holds_only_reports, around_out)):
        raise UsageError(f"The reports would be mixed up with the hand-ins in {source}. Choose another --out.")
    others = [path for path in paths if path not in around_out]
    reports = [path for path in others if _is_output(path) or (path.name == DEFAULT_OUT and _holds_only_reports(path))]
    hand_ins = [path for path in others if path not in reports]
    if not hand_ins:
        raise UsageError(f"{source} holds reports, and no hand-ins.")
    return hand_ins, reports


def find_hand_ins(source: Path, out: Path, rubric: Rubric, roster: Path | None = None) -> Download:
    """List the class, less any reports or roster that lie among the hand-ins."""
    wanted = [name for names in rubric.entries for name in names]
    if not source.is_dir():
        return read_download(source, wanted)
    paths, reports = list_hand_ins(source, out)
    kept = {path for path in paths if not roster or os.path.realpath(path) != os.path.realpath(roster)}
    download = read_download(source, wanted, leave_out=set(source.iterdir()) - kept)
    warnings = (f"{folder} holds reports, so it is not taken for a hand-in." for folder in reports)
    return replace(download, warnings=(*download.warnings, *warnings))


def _is_output(folder: Path) -> bool:
    return os.path.isfile(folder / LOCK_NAME)


def _holds_only_reports(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    for parent, subfolders, files in os.walk(folder):
        if _is_output(Path(parent)):
            subfolders.clear()
        elif not all(map(is_clutter, files)):
            return False
    return True
