"""Reads an output folder's class, with people's marks applied."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from playgrade.results.model import Results, SubmissionResult
from playgrade.store.apply_marks import apply_marks
from playgrade.store.mark_log import EditValue, MarkLog
from playgrade.store.snapshot import SnapshotReader


def read_graded(folder: Path) -> tuple[Results, Iterator[SubmissionResult]]:
    """Return the class's header, and an iterator of its results with marks applied.

    Grading or marking meanwhile changes neither, so no lock is needed.
    """
    saved = latest_values(folder)
    snapshot = SnapshotReader(folder)

    def results() -> Iterator[SubmissionResult]:
        with closing(snapshot):
            for entry in snapshot.entries():
                yield apply_marks(entry, saved[entry.result.id].values(), snapshot.outline.needs)

    return snapshot.outline.header, results()


def marked_ids(folder: Path) -> set[str]:
    """Everyone who has a mark or a comment, whether or not they are still in the class."""
    return {id for id, values in latest_values(folder).items() if any(values.values())}


def latest_values(folder: Path) -> dict[str, dict[str, EditValue]]:
    """Return the marks and comments that stand, by student's id and target."""
    saved: dict[str, dict[str, EditValue]] = defaultdict(dict)
    for edit in MarkLog(folder).edits():
        saved[edit.student][edit.target] = edit.value
    return saved
