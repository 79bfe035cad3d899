"""Tests confinement: a small program tries what it should not, on files and processes made for the purpose."""

import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playgrade.process.allowance import ALLOWANCE
from playgrade.process.confinement import Confinement
from playgrade.process.limits import Limits
from playgrade.run.run_spec import RunSpec
from playgrade.run.runner import Runner
from playgrade.run.session import Session
from playgrade.source import Source
from playgrade.verdict import Decided

# `posix` and `_socket` go round the probe's own refusals, paths and clock, so that only the system can say no.
ATTEMPTS = {
    "read a file outside its folder": "posix.open(FOLDER + '/private', posix.O_RDONLY)",
    "write outside its folder": "posix.open(FOLDER + '/new', posix.O_WRONLY | posix.O_CREAT)",
    "change a file's permissions": "posix.chmod(FOLDER + '/private', 0o600); done = mode(FOLDER + '/private') == 0o600",
    "open a connection": "_socket.socket().connect(('127.0.0.1', PORT))",
    "signal another process": "posix.kill(PID, 0)",
    "start a process": "posix.fork() or posix._exit(0)",
    "take too much memory": "held = b'x' * (128 * 2**20); wait()",
    "start too many threads": f"[start_thread() for _ in range({2 * ALLOWANCE.threads})]; wait()",
    "fill the disk": f"[open(str(n), 'w').truncate(2**20) for n in range({2 * ALLOWANCE.disk_mb})]",
}
_PROGRAM = """
import _socket, posix, sys, threading
{targets}
def mode(path):
    return posix.stat(path).st_mode & 0o777
def start_thread():
    thread = threading.Thread(target=threading.Event().wait)
    thread.daemon = True
    thread.start()
def wait():
    pair = _socket.socketpair()
    pair[0].settimeout(0.3)
    try:
        pair[0].recv(1)
    except _socket.timeout:
        pass
threading.stack_size(2**17)
done = True
try:
    {attempt}
except (EnvironmentError, MemoryError, threading.ThreadError):
    done = False
sys.exit(int(done))
"""


def run_self_test(interpreter: str, confinement: Confinement = Confinement.BEST) -> dict[str, bool]:
    """Run each attempt, and return whether it was stopped, by name."""
    with _targets() as targets:
        return {
            name: _is_stopped(_PROGRAM.format(targets=targets, attempt=attempt), interpreter, confinement)
            for name, attempt in ATTEMPTS.items()
        }


def _is_stopped(source: str, interpreter: str, confinement: Confinement) -> bool:
    sources = {"trial.py": Source("trial.py", source)}
    with Runner({"trial.py": source.encode()}, sources, Limits(seconds=10, memory_mb=64), confinement) as runner:
        try:
            ending = Session(runner, interpreter, RunSpec("trial.py")).ending
        except Decided:  # stopped, in a way that would go to a person
            return True
    return ending is not None and (ending.how in ("killed", "out-of-memory") or ending.status == 0)


@contextmanager
def _targets() -> Iterator[str]:
    """Set up a file, a port and a process to try, and yield the line of code that names them."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen([sys.executable, "-IS", "-c", "import os; os.read(0, 1)"], stdin=subprocess.PIPE) as bystander,
    ):
        # Open to every user, so that permissions alone cannot pass for confinement.
        private = Path(folder, "private")
        private.touch()
        private.chmod(0o644)
        private.parent.chmod(0o1777)
        yield f"FOLDER, PORT, PID = {folder!a}, {listener.getsockname()[1]}, {bystander.pid}"
