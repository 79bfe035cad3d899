"""Starts the runs of one hand-in, and cleans up after them."""

import os
import tempfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from types import TracebackType
from typing import Any

from msgspec.structs import replace

from playgrade.process.confinement import Confinement, confined_server, refuse_if_required
from playgrade.process.folders import Folder
from playgrade.process.limits import Limits
from playgrade.process.portability import can_fork_onto_pty, is_portable
from playgrade.process.transport import Transport
from playgrade.run.connection import Connection
from playgrade.run.timeout_budget import TimeoutBudget
from playgrade.source import Source

if can_fork_onto_pty():
    from playgrade.process.terminal import Terminal


class Runner:
    """Starts each run of a hand-in in a clean copy of its files, and holds what those runs share."""

    def __init__(
        self,
        files: Mapping[str, bytes],
        sources: Mapping[str, Source],
        limits: Limits,
        confinement: Confinement = Confinement.BEST,
        absent: Collection[str] = (),
    ) -> None:
        self.files = files
        self.sources = dict(sources)
        self.limits = limits
        self.absent = absent  # files that the rubric wants and the hand-in lacks
        self.timeout_budget = TimeoutBudget()
        self.confinement = confinement
        self._portable = is_portable()
        self._refusal: str | None = None
        self._spare_folders: list[Folder] = []
        self._open_runs: dict[Connection, Folder] = {}
        self._bytecode: dict[tuple[str, str], str] = {}  # a temporary file, by interpreter and source

    @property
    def refusal(self) -> str | None:
        """Why a failure may not be the program's fault: in some run so far, it was refused something."""
        return self._refusal or next((each.refusal for each in self._open_runs if each.refusal), None)

    @property
    def affects_later_checks(self) -> bool:
        """Whether a run so far has changed how those after it are judged."""
        return self.refusal is not None or self.timeout_budget.share < 1

    def connect(self, interpreter: str, job: dict[str, Any], time_share: float) -> Connection:
        """Start a run of this job, with this share of the time limit."""
        compiled = (interpreter, job["file"])
        if job["mode"] == "compile" and compiled not in self._bytecode:
            descriptor, self._bytecode[compiled] = tempfile.mkstemp(prefix="playgrade-")
            os.close(descriptor)
        folder = self._spare_folders.pop() if self._spare_folders else Folder(self.files)
        limits = replace(self.limits, seconds=self.limits.seconds * time_share)
        job = {
            **job,
            "folder": str(folder.work),
            "scratch": str(folder.scratch),
            "bytecode": self._bytecode.get(compiled),
            "seconds": limits.seconds,
            "memory_mb": limits.memory_mb,
        }
        try:
            connection = Connection(self._start(interpreter, folder, limits), job, limits)
        except BaseException:
            folder.remove()
            raise
        self._open_runs[connection] = folder
        return connection

    def _start(self, interpreter: str, folder: Folder, limits: Limits) -> Transport:
        if self._portable:
            from playgrade.process.pipes import Pipes

            refuse_if_required(self.confinement)
            return Pipes(interpreter, folder, limits)
        return Terminal(confined_server(interpreter, self.confinement), folder, limits)

    def release(self, connection: Connection) -> None:
        """End a run, and keep its folder for the next if it wrote nothing."""
        if folder := self._open_runs.pop(connection, None):
            self._refusal = self._refusal or connection.refusal
            try:
                connection.close()
            finally:
                if folder.untouched:
                    self._spare_folders.append(folder)
                else:
                    folder.remove()

    def end_runs(self) -> None:
        for connection in list(self._open_runs):
            self.release(connection)

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        try:
            self.end_runs()
        finally:
            for folder in (*self._spare_folders, *self._open_runs.values()):
                folder.remove()
            for path in self._bytecode.values():
                with suppress(OSError):
                    os.unlink(path)
