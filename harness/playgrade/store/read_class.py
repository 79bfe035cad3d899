"""Reads an output folder's class, with people's marks applied."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from playgrade.results.model import Results, SubmissionResult
from playgrade.store.apply_marks import apply_marks
from playgrade.store.mark_log import Marks, Value
from playgrade.store.snapshot import RecordReader


def read_graded(folder: Path) -> tuple[Results, Iterator[SubmissionResult]]:
    """The header, and one result at a time. Grading or marking meanwhile changes neither, so no lock is needed."""
    saved = _latest_values(folder)
    record = RecordReader(folder)

    def results() -> Iterator[SubmissionResult]:
        with closing(record):
            for entry in record.entries():
                yield apply_marks(entry, saved[entry.result.id].values(), record.outline.needs)

    return record.outline.header, results()


def marked_ids(folder: Path) -> set[str]:
    """Everyone who has a mark or a comment, whether or not they are still in the class."""
    return {id for id, values in _latest_values(folder).items() if any(values.values())}


def _latest_values(folder: Path) -> dict[str, dict[str, Value]]:
    saved: dict[str, dict[str, Value]] = defaultdict(dict)
    for edit in Marks(folder).edits():
        saved[edit.student][edit.target] = edit.value
    return saved
