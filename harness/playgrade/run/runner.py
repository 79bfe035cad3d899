"""Starts the runs of one hand-in, and cleans up after them."""

import copy
import os
import tempfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import date
from itertools import chain
from types import TracebackType
from typing import Any

from msgspec.structs import replace

from playgrade.process.confinement import Confinement, refuse_if_required
from playgrade.process.folders import Folder
from playgrade.process.launch import Launch, Place
from playgrade.process.limits import Limits
from playgrade.process.portability import can_fork_onto_pty, is_portable
from playgrade.process.preloading import helpers_to_compile, modules_to_preload
from playgrade.process.transport import Transport
from playgrade.process.warm_parent import WarmParents
from playgrade.run.connection import Connection
from playgrade.run.paths import place_files, start_folder
from playgrade.run.records import Ending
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
        today: date | None = None,
    ) -> None:
        self.files = files
        self.sources = dict(sources)
        self.limits = limits
        self.absent = absent  # files that the rubric wants and the hand-in lacks
        self.today = today
        self.provided: Mapping[str, bytes] = {}
        self.import_crashes: dict[str, Ending] = {}  # passed over to reach a file's definitions
        self.timeout_budget = TimeoutBudget()
        self.confinement = confinement
        self._portable = is_portable()
        self._launches: dict[tuple[object, ...], Launch] = {}
        self._parents = WarmParents(confinement)
        self._refusals: list[str] = []
        self._spare_folders: dict[object, list[Folder]] = {}  # by the provided files that they hold
        self._open_runs: dict[Connection, tuple[Folder, list[Folder]]] = {}  # its folder, and the spares that it joins
        self._start_folders: dict[object, str] = {}
        self._bytecode: dict[tuple[str, str], str] = {}  # a temporary file, by interpreter and source

    @property
    def refusal(self) -> str | None:
        """Why a failure may not be the program's fault: in some run so far, it was refused something."""
        return next(filter(None, (*self._refusals, *(each.refusal for each in self._open_runs))), None)

    @property
    def affects_later_checks(self) -> bool:
        """Whether a run so far has changed how those after it are judged."""
        return self.refusal is not None or self.timeout_budget.share < 1 or self.timeout_budget.is_spent

    def providing(self, provided: Mapping[str, bytes], program: str) -> "Runner":
        """Return a runner whose folders also hold these files, beside this program. All else is shared."""
        placed = place_files(provided, program, self.files, self.sources)
        other = copy.copy(self)
        other.provided, other.files = provided, placed
        other.sources = {name: each for name, each in self.sources.items() if placed.get(name) is self.files.get(name)}
        return other

    def connect(self, interpreter: str, job: dict[str, Any], time_share: float) -> Connection:
        """Start a run of this job, with this share of the time limit."""
        compiled = (interpreter, job["file"])
        if job["mode"] == "compile" and compiled not in self._bytecode:
            descriptor, self._bytecode[compiled] = tempfile.mkstemp(prefix="playgrade-")
            os.close(descriptor)
        spares = self._spare_folders.setdefault((job["file"], *self.provided.items()) if self.provided else (), [])
        folder = spares.pop() if spares else Folder(self.files)
        limits = replace(self.limits, seconds=self.limits.seconds * time_share)
        try:
            transport = self._start(interpreter, self._launch(interpreter, job), Place(folder, limits, job["mode"]))
            connection = Connection(transport, {**job, "start_in": self._start_folder(job)}, limits)
        except BaseException:
            folder.remove()
            raise
        self._open_runs[connection] = folder, spares
        return connection

    def _start_folder(self, job: dict[str, Any]) -> str:
        if "/" not in job["file"]:
            return ""
        given = repr([job["arguments"], job["call"], job["tests"]])
        key = (job["file"], given, *self.provided)
        if key not in self._start_folders:
            self._start_folders[key] = start_folder(job["file"], given, self.files, self.sources)
        return self._start_folders[key]

    def _launch(self, interpreter: str, job: dict[str, Any]) -> Launch:
        file, sources, with_pytest = job["file"], self.sources.values(), job["mode"] == "pytest"
        bytecode = self._bytecode.get((interpreter, file))
        key = (file, bytecode, with_pytest, self.today, *self.sources)  # a source's text never changes
        if key not in self._launches:
            self._launches[key] = Launch(
                file=file,
                cells=self.sources[file].run_as_cells,
                foreign_paths=any(source.may_have_foreign_paths for source in sources),
                today=(self.today - date(1970, 1, 1)).days if self.today else None,
                bytecode=bytecode,
                helpers=helpers_to_compile(sources),
                preload=modules_to_preload(sources, with_pytest),
            )
        return self._launches[key]

    def _start(self, interpreter: str, launch: Launch, place: Place) -> Transport:
        if self._portable:
            from playgrade.process.pipes import Pipes

            refuse_if_required(self.confinement)
            return Pipes(interpreter, launch, place)
        # A parent learns the names of the files in its runs' folders, which for another check may be secret.
        return Terminal(self._parents.get(interpreter, launch, apart=tuple(self.provided)), place)

    def release(self, connection: Connection) -> None:
        """End a run, and keep its folder for the next if it wrote nothing."""
        if connection in self._open_runs:
            folder, spares = self._open_runs.pop(connection)
            if connection.refusal:
                self._refusals.append(connection.refusal)
            try:
                self.timeout_budget.limits_used += connection.close().cpu / self.limits.seconds
            finally:
                if folder.untouched:
                    spares.append(folder)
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
            self._parents.close()
            for folder in chain(*self._spare_folders.values(), (folder for folder, _ in self._open_runs.values())):
                folder.remove()
            for path in self._bytecode.values():
                with suppress(OSError):
                    os.unlink(path)
