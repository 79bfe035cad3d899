"""The grader's end of a fork server: one for each interpreter, started on first use."""

import atexit
import json
import os
import site
import subprocess
from pathlib import Path
from typing import Any

_servers: dict[tuple[int, str], "ForkServer"] = {}


class HarnessFault(Exception):
    """The machinery for running programs broke. It is never the student's doing."""


class ForkServer:
    def __init__(self, interpreter: str) -> None:
        self._process = subprocess.Popen(
            [interpreter, "-B", str(Path(__file__).with_name("probe") / "__main__.py")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=_clean_environment(),
            cwd="/",
            start_new_session=True,  # Ctrl-C is for the grader, which then stops the runs in order
        )
        atexit.register(self.close)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def start(self, terminal: str) -> int:
        """Fork a child onto this terminal, and give its process number."""
        return int(self._request(start=terminal)["pid"])

    def stop(self, pid: int) -> tuple[int, float]:
        """Kill a child if it lives. Give its exit status (minus the signal, if one ended it) and its CPU time."""
        reply = self._request(stop=pid)
        return reply["status"], reply["cpu"]

    def close(self) -> None:
        if self.alive:
            self._process.communicate()

    def _request(self, **request: object) -> Any:
        assert self._process.stdin and self._process.stdout
        line = b""
        try:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            line = self._process.stdout.readline()
            return json.loads(line)
        except (OSError, ValueError) as error:
            self._process.kill()
            self._process.wait()
            last_words = (line + self._process.stdout.read()).decode(errors="replace").strip()[-500:]
            raise HarnessFault(f"the fork server stopped: {last_words or error}") from error


def fork_server(interpreter: str) -> ForkServer:
    key = (os.getpid(), interpreter)
    if key not in _servers or not _servers[key].alive:
        _servers[key] = ForkServer(interpreter)
    return _servers[key]


def _clean_environment() -> dict[str, str]:
    environment = {
        "PATH": os.defpath,
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "TERM": "xterm",
        "COLUMNS": "80",
        "LINES": "24",
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8",
        "PYTHONUTF8": "1",
        # Numerical libraries would reserve memory for a thread a core, and so behave differently on each machine.
        "OPENBLAS_NUM_THREADS": "1",
    }
    if site.ENABLE_USER_SITE:
        environment["PYTHONUSERBASE"] = site.getuserbase()
    else:
        environment["PYTHONNOUSERSITE"] = "1"
    return environment
