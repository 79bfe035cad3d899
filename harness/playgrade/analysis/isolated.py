"""Runs a tool that reads a student's code in a process of its own, where it can stall or crash harmlessly."""

import atexit
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

MEMORY_MB = 2048
# The limit is on CPU time. Wall time is only a backstop, and must hold on a crowded machine.
WALL_FACTOR = 10

_INHERITED = ("SYSTEMROOT", "PATH") if os.name == "nt" else ("LD_LIBRARY_PATH",)

_PRELUDE = """
import sys
library, seconds, memory = sys.argv[1:4]
del sys.argv[1:4]
sys.path.append(library)
try:
    import resource
except ImportError:  # Windows, where only the wall time is limited
    pass
else:
    for limit, value in (("CPU", seconds), ("AS", memory), ("CORE", 0)):
        try:
            resource.setrlimit(getattr(resource, "RLIMIT_" + limit), (int(value), int(value)))
        except (ValueError, OSError):  # a lower limit is in force, or the system has no such limit
            pass
"""

_idle_servers: dict[tuple[object, ...], subprocess.Popen[bytes]] = {}


class _Use(NamedTuple):
    code: str
    arguments: list[str]
    folder: Path | None
    text: str
    seconds: int


def run_isolated(
    package: str,
    code: str,
    arguments: Sequence[str] = (),
    *,
    seconds: int,
    folder: Path | None = None,
    text: str = "",
    preload: tuple[str, ...] = (),
) -> subprocess.CompletedProcess[str] | None:
    """Run `code`, which imports `package`, with `text` as its input. None means that a limit or a signal ended it.

    With `preload`, the process is forked from one that has imported those modules and is kept for the next time.
    """
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"{package} is not installed")
    # `-I` keeps the working folder off the path, but also the user's own packages, where the tool may be.
    library = str(Path(spec.origin).parent.parent)
    use = _Use(_PRELUDE + code, [library, str(seconds), str(MEMORY_MB << 20), *arguments], folder, text, seconds)
    done = _run_forked(use, (library, *preload)) if preload and hasattr(os, "fork") else _run_afresh(use)
    return done if done and 0 <= done.returncode <= 255 else None  # Windows gives a crash a large status


def _run_afresh(use: _Use) -> subprocess.CompletedProcess[str] | None:
    try:
        return subprocess.run(
            [*_python(), "-c", use.code, *use.arguments],
            input=use.text,
            cwd=use.folder,
            env=_environment(),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=use.seconds * WALL_FACTOR,
        )
    except subprocess.TimeoutExpired:
        return None


def _run_forked(use: _Use, server_arguments: tuple[str, ...]) -> subprocess.CompletedProcess[str] | None:
    with TemporaryDirectory(prefix="playgrade-tool-") as scratch, _tool_server(server_arguments) as server:
        assert server.stdin and server.stdout
        streams = {Path(scratch, "in"): use.text, Path(scratch, "out"): "", Path(scratch, "errors"): ""}
        for path, text in streams.items():
            path.write_text(text, encoding="utf-8", errors="replace")
        request = {"code": use.code, "arguments": use.arguments, "folder": use.folder or scratch, "streams": [*streams]}
        with suppress(BrokenPipeError):
            line = json.dumps(request | {"wall_seconds": use.seconds * WALL_FACTOR}, default=str)
            server.stdin.write(f"{line}\n".encode())
        if not (status := server.stdout.readline()):  # the server has gone, which says nothing of this use
            return _run_afresh(use)
        _, output, errors = (path.read_text(encoding="utf-8", errors="replace") for path in streams)
    return subprocess.CompletedProcess(use.arguments, int(status), output, errors)


@contextmanager
def _tool_server(arguments: tuple[str, ...]) -> Iterator[subprocess.Popen[bytes]]:
    """Lend this process's idle server, or a new one. One that is interrupted is not used again."""
    key = (os.getpid(), *arguments)
    server = _idle_servers.pop(key, None) or subprocess.Popen(
        [*_python(), Path(__file__).with_name("tool_server.py"), *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=_environment(),
        cwd=os.sep,
        bufsize=0,
    )
    try:
        yield server
    except BaseException:
        server.kill()
        server.communicate()
        raise
    if server.poll() is not None or _idle_servers.setdefault(key, server) is not server:
        server.communicate()


@atexit.register
def _stop_servers() -> None:
    for (owner, *_), server in _idle_servers.items():
        if owner == os.getpid():
            server.communicate()


def _python() -> list[str]:
    return [sys.executable, "-I", "-X", "utf8"]


def _environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}
