"""The grader's end of a fork server: one for each interpreter, started on first use."""

import atexit
import json
import os
import site
import subprocess
import tempfile
from pathlib import Path

from playgrade.process.allowance import ALLOWANCE
from playgrade.process.control import Control
from playgrade.process.folders import Folder
from playgrade.process.policy import Confinement

PROBE = str(Path(__file__).with_name("probe") / "__main__.py")

MAX_SERVERS = 6  # a long-lived process that grades many classes keeps only the newest

_servers: dict[tuple[object, ...], "ForkServer"] = {}


class ForkServer:
    """A process that has the probe loaded, and forks a warm parent for each file that is run."""

    def __init__(self, interpreter: str, confinement: Confinement) -> None:
        self._control = Control("the fork server")
        files, requests = self._control.far_ends
        with files, requests:
            self._process = subprocess.Popen(
                [interpreter, "-B", PROBE],
                stdin=files.fileno(),
                stdout=requests.fileno(),
                stderr=subprocess.STDOUT,
                env=clean_environment() | {"LD_BIND_NOW": "1"},  # or each child would look C functions up anew
                cwd="/",
                start_new_session=True,  # Ctrl-C is for the grader, which then stops the runs in order
            )
        self.owner = os.getpid()
        self.runs = 0
        self._parents: dict[Control, int] = {}  # their process numbers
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
            }
            found = self._control.request(f"settings {json.dumps(settings)}")
        finally:
            trial.remove()
        self.problems: dict[str, str] = dict(sorted(found["problems"].items()))  # empty for a layer that holds
        self.exposed = [confinement.private[at] for at in found["exposed"]]  # to the unprivileged user

    @property
    def alive(self) -> bool:
        return self._process.poll() is None and not self._control.closed

    @property
    def parents(self) -> int:
        return len(self._parents)

    def fork(self) -> Control:
        """Fork a warm parent, and return the connection to it."""
        control = Control("the runs' parent process")
        files, requests = control.far_ends
        with files, requests:
            self._parents[control] = self._control.request("fork", (files.fileno(), requests.fileno()))
        return control

    def end(self, parent: Control) -> None:
        """End a warm parent with its runs, unless that is done."""
        parent.close()
        if pid := self._parents.pop(parent, None):
            self._control.request(f"wait {pid}")

    def close(self) -> None:
        if self.owner == os.getpid():
            for control in (*self._parents, self._control):
                control.close()
            self._process.wait()


def fork_server(interpreter: str, confinement: Confinement) -> ForkServer:
    """Return this process's server for an interpreter and a policy, starting it if need be."""
    key = (os.getpid(), interpreter, confinement.private, confinement.newest_landlock, confinement.host)
    if key not in _servers or not _servers[key].alive:
        _close_oldest()
        _servers[key] = ForkServer(interpreter, confinement)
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
