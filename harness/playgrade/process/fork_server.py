"""The grader's end of a fork server: one for each interpreter, started on first use."""

import atexit
import json
import os
import site
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from playgrade.process.allowance import ALLOWANCE
from playgrade.process.folders import Folder
from playgrade.process.limits import Limits
from playgrade.process.policy import Confinement
from playgrade.process.preloading import FEW_MODULES
from playgrade.process.transport import ProcessExit

PROBE = str(Path(__file__).with_name("probe") / "__main__.py")

MAX_SERVERS = 6  # a long-lived process that grades many classes keeps only the newest

_servers: dict[tuple[object, ...], "ForkServer"] = {}


class HarnessFault(Exception):
    """The machinery for running programs broke. It is never the student's doing."""


class ForkServer:
    """A process that has the probe loaded, and forks a confined child for each run."""

    def __init__(self, interpreter: str, confinement: Confinement, preload: tuple[str, ...]) -> None:
        self._process = subprocess.Popen(
            [interpreter, "-B", PROBE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=clean_environment() | {"LD_BIND_NOW": "1"},  # or each child would look C functions up anew
            cwd="/",
            start_new_session=True,  # Ctrl-C is for the grader, which then stops the runs in order
        )
        self.owner = os.getpid()
        self.runs = 0
        self._place: tuple[object, ...] = ()
        atexit.register(self.close)
        trial = Folder({})
        try:
            settings = {
                "allowance": ALLOWANCE._asdict(),
                "private": confinement.private,
                "always_private": _always_private(),
                "newest_landlock": confinement.newest_landlock,
                "host": confinement.host,
                "folders": trial.writable,
                "preload": preload,
            }
            found = self._request(json.dumps(settings))
        finally:
            trial.remove()
        self.problems: dict[str, str] = dict(sorted(found["problems"].items()))  # empty for a layer that holds
        self.exposed = [confinement.private[at] for at in found["exposed"]]  # to the unprivileged user

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def start(self, terminal: str, folder: Folder, limits: Limits, mode: str) -> int:
        """Fork a child onto this terminal, and give its process number."""
        if self._place != (folder, limits, mode):
            place = {"folders": folder.writable, "bytes": folder.size, "entries": folder.entries, "mode": mode}
            self._request("place " + json.dumps(place | {"seconds": limits.seconds, "memory_mb": limits.memory_mb}))
            self._place = (folder, limits, mode)
        pid = int(self._request(f"start {terminal}"))
        self.runs += 1
        return pid

    def exceeds_limits(self, pid: int) -> bool:
        """Measure a child now, and kill it if it uses too much."""
        return bool(self._request(f"inspect {pid}"))

    def stop(self, pid: int) -> ProcessExit:
        """Kill a child if it lives, and return how it exited."""
        self.runs -= 1
        status, microseconds, excess = self._request(f"stop {pid}")
        return ProcessExit(status, microseconds / 1e6, excess or None)

    def close(self) -> None:
        if self.alive:
            self._process.communicate()

    def _request(self, request: str) -> Any:
        assert self._process.stdin and self._process.stdout
        line = b""
        try:
            self._process.stdin.write(f"{request}\n".encode())
            self._process.stdin.flush()
            line = self._process.stdout.readline()
            return json.loads(line.decode())
        except (OSError, ValueError) as error:
            self._process.kill()
            self._process.wait()
            last_output = (line + self._process.stdout.read()).decode(errors="replace").strip()[-500:]
            raise HarnessFault(f"the fork server stopped: {last_output or error}") from error


def fork_server(interpreter: str, confinement: Confinement, preload: tuple[str, ...] = FEW_MODULES) -> ForkServer:
    """Return this process's server for an interpreter and a policy, starting it if need be."""
    key = (os.getpid(), interpreter, confinement.private, confinement.newest_landlock, confinement.host, preload)
    if key not in _servers or not _servers[key].alive:
        _close_oldest()
        _servers[key] = ForkServer(interpreter, confinement, preload)
    return _servers[key]


def _close_oldest() -> None:
    for key, server in list(_servers.items())[: 1 - MAX_SERVERS]:
        if server.owner == os.getpid() and not server.runs:
            _servers.pop(key).close()


def _always_private() -> list[str]:
    """Return the paths that no run may read: playgrade with its specs, and every run's folder.

    A worker's temporary folder lies inside the usual one.
    """
    return [str(Path(__file__).parents[1]), tempfile.gettempdir(), os.environ.get("TMPDIR") or "/tmp"]


def clean_environment() -> dict[str, str]:
    """Return the environment variables of a run, which are the same on every machine as far as they can be."""
    environment = {
        "PATH": os.defpath,
        "LANG": "C.UTF-8",
        "USER": "student",
        "TZ": "UTC",
        "TERM": "xterm",
        "COLUMNS": "80",
        "LINES": "24",
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8",
        "PYTHONUTF8": "1",
        # Numerical libraries would reserve memory for a thread a core, and so behave differently on each machine.
        "OPENBLAS_NUM_THREADS": "1",
        # Otherwise each thread reserves 64 MB of the limit on memory.
        "MALLOC_ARENA_MAX": "1",
    }
    if os.name == "nt":  # Python does not start without the first, and conda's finds its libraries by the second
        environment |= {name: os.environ[name] for name in ("SYSTEMROOT", "PATH") if name in os.environ}
    if site.ENABLE_USER_SITE:
        environment["PYTHONUSERBASE"] = site.getuserbase()
    else:
        environment["PYTHONNOUSERSITE"] = "1"
    return environment
