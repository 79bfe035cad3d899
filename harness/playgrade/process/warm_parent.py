"""The grader's end of a warm parent, which forks the runs of one file."""

import json
from collections.abc import Hashable
from contextlib import suppress

from playgrade.process.confinement import Confinement, confined_server
from playgrade.process.fork_server import ForkServer
from playgrade.process.launch import Launch, Place
from playgrade.process.transport import KILLED, HarnessFault, ProcessExit

MAX_IDLE_PARENTS = 4  # of one hand-in, however many files it has


class WarmParent:
    """A fork of the fork server that holds one file's bytecode and imports, and forks a confined child for each run."""

    def __init__(self, server: ForkServer, launch: Launch) -> None:
        self.runs = 0
        self._server = server
        self._control = server.fork()
        self._place: tuple[object, ...] = ()
        try:
            self._control.request(f"load {json.dumps(launch._asdict())}")
        except BaseException:
            self.close()
            raise

    @property
    def alive(self) -> bool:
        return not self._control.closed

    def start(self, place: Place, terminal: int, incoming: int) -> int:
        """Fork a child that writes to this terminal and reads its job from this pipe, and give its process number."""
        runs, parents = self._server.runs, self._server.parents
        if self._place != (place, runs, parents):
            described = place.described() | {"open_runs": runs, "parent_count": parents}
            self._control.request(f"place {json.dumps(described)}")
            self._place = (place, runs, parents)
        pid: int = self._control.request("start", (terminal, incoming))
        self.runs += 1
        self._server.runs += 1
        return pid

    def exceeds_limits(self, pid: int) -> bool:
        """Measure a child now, and kill it if it uses too much."""
        return bool(self._control.request(f"inspect {pid}"))

    def stop(self, pid: int) -> ProcessExit:
        """Kill a child if it lives, and return how it exited."""
        self.runs -= 1
        self._server.runs -= 1
        if self._control.interrupted:  # that ended every run, and an error here would hide the interruption
            return ProcessExit(KILLED, 0.0)
        status, microseconds, excess = self._control.request(f"stop {pid}")
        return ProcessExit(status, microseconds / 1e6, excess or None)

    def close(self) -> None:
        with suppress(HarnessFault):  # the fork server has gone
            self._server.end(self._control)


class WarmParents:
    """The warm parents of one hand-in, each started on first use."""

    def __init__(self, confinement: Confinement) -> None:
        self._confinement = confinement
        self._parents: dict[Hashable, WarmParent] = {}

    def get(self, interpreter: str, launch: Launch, apart: Hashable) -> WarmParent:
        """Return the parent for this file. Runs share one only if they also agree on `apart`."""
        key = (interpreter, launch, apart)
        if key not in self._parents or not self._parents[key].alive:
            idle = [each for each, parent in self._parents.items() if not parent.runs]
            surplus = idle[: 1 - MAX_IDLE_PARENTS]  # the oldest, leaving room for the new one
            for each in {key, *surplus} & self._parents.keys():
                self._parents.pop(each).close()
            self._parents[key] = WarmParent(confined_server(interpreter, self._confinement), launch)
        return self._parents[key]

    def close(self) -> None:
        while self._parents:
            self._parents.popitem()[1].close()
