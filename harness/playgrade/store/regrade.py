"""Compares a newly graded class with the snapshot that it is about to replace."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.results.json import valid_text
from playgrade.results.regrade import Regrade, move_between
from playgrade.store.apply_marks import apply_marks
from playgrade.store.read_class import latest_values
from playgrade.store.snapshot import SnapshotEntry, SnapshotReader


def find_regrade(
    folder: Path, assignment: str, entries: Iterable[SnapshotEntry], needs: Mapping[str, Sequence[str]]
) -> Regrade | None:
    """Return what moved, the greatest fall first. It is None where the folder held no readable grading of this work."""
    saved, moves = latest_values(folder), []
    try:
        with closing(SnapshotReader(folder)) as earlier:
            if earlier.outline.header.assignment != valid_text(assignment):
                return None
            known = earlier.ids()
            for new in (entry for entry in entries if entry.result.id in known):
                old, marks = earlier.entry(new.result.id), saved[new.result.id].values()
                before, after = apply_marks(old, marks, earlier.outline.needs), apply_marks(new, marks, needs)
                if move := move_between(before, after, has_new_files=not new.is_current(old.digest)):
                    moves.append(move)
    except UsageError:
        return None
    at = datetime.now().astimezone().isoformat(timespec="seconds")
    return Regrade(at, tuple(sorted(moves, key=lambda move: move.change)))
