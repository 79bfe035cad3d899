"""Keeps the output folder's reports in step with the marks."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.report.folder import write_reports
from playgrade.store.mark_log import MarkLog
from playgrade.store.read_class import read_graded
from playgrade.store.saved_results import locked

REWRITE_SECONDS = 10.0  # seconds between rewrites; one takes about a second for a large class


class _Busy(Exception):
    """`grade`, or another marker's server, is writing to the folder."""


class ReportWriter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written: int | None = None  # the last edit that the reports show

    def update(self, on_wait: Callable[[], None]) -> None:
        """Rewrite the reports if there are new edits.

        The first call rewrites everything, in case an earlier server was killed.
        """
        edits = MarkLog(self._folder).edits(after=self._written or 0)
        if not edits:
            return
        with locked(self._folder, on_wait):
            changed = None if self._written is None else {edit.student for edit in edits}
            write_reports(self._folder, *read_graded(self._folder), changed=changed)
        self._written = edits[-1].number

    @contextmanager
    def in_background(self, on_error: Callable[[str], None], pause: float = REWRITE_SECONDS) -> Iterator[None]:
        stop = threading.Event()

        def run() -> None:
            complaint = ""
            while not stop.wait(pause):
                try:
                    self.update(on_wait=_raise_busy)
                except _Busy:
                    continue
                except (UsageError, OSError) as error:
                    if complaint != str(error):
                        on_error(complaint := str(error))

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


def _raise_busy() -> None:
    raise _Busy
