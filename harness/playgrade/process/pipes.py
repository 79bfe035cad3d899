"""The portable way of running: a plain process for each run, on pipes, driven through pexpect."""

import atexit
import json
import os
import signal
import sys
from collections import deque
from contextlib import suppress
from queue import Empty, Queue
from types import ModuleType

from playgrade.process.allowance import ALLOWANCE
from playgrade.process.fork_server import PROBE, clean_environment
from playgrade.process.launch import Launch, Place
from playgrade.process.portability import can_fork_onto_pty
from playgrade.process.transport import KILLED, MAX_CPU_WAIT_SECONDS, POLL_SECONDS, HarnessFault, ProcessExit

if sys.platform != "win32" and not can_fork_onto_pty():
    # pexpect loads its pty half on every system but Windows.
    _no_pty = ModuleType("pexpect.pty_spawn")
    vars(_no_pty).update(spawn=None, spawnu=None)
    sys.modules.setdefault(_no_pty.__name__, _no_pty)

from pexpect.popen_spawn import PopenSpawn

# Starting takes far longer than a game, so each spare core starts one.
MAX_SPARES = max(1, min(4, (os.cpu_count() or 1) - 1))
# The probe sends several heartbeats a second, unless one long operation, such as 9**9**9, blocks it.
SILENCE_FACTOR = 3
SILENCE_SECONDS = 5
DRAIN_SECONDS = 5

_spares: dict[tuple[int, str], deque["Process"]] = {}


class Process(PopenSpawn):  # type: ignore[type-arg]
    """An interpreter that has loaded the probe and waits for its job."""

    def __init__(self, interpreter: str) -> None:
        self.chunks: Queue[bytes] = Queue(maxsize=64)
        self.has_ended = False
        # Python 3 may cache the probe's bytecode, which halves its start. Python 2 would put it among the sources.
        flags = [] if interpreter == sys.executable else ["-B"]
        command = [interpreter, *flags, PROBE, str(ALLOWANCE.file_mb), str(ALLOWANCE.open_files)]
        try:
            super().__init__(command, cwd=os.path.abspath(os.sep), env=clean_environment())
        except OSError as error:
            raise HarnessFault(f"{interpreter} could not be started: {error.strerror}") from error

    def _read_incoming(self) -> None:
        """Queue the output, in pexpect's thread. Its own queue has no bound, and can only be polled."""
        assert self.proc.stdout
        with self.proc.stdout as pipe, suppress(OSError):
            while chunk := pipe.read(65536):
                self.chunks.put(chunk)
        self.chunks.put(b"")

    def take(self, seconds: float) -> bytes:
        """Return the next chunk of output. Raises `Empty` if nothing comes in time."""
        chunk = b"" if self.has_ended else self.chunks.get(timeout=seconds)
        self.has_ended = not chunk
        return chunk

    def stop(self) -> int:
        """Kill the process if it lives, and return its exit status."""
        status = self.proc.poll()
        if status is None and self.has_ended:
            with suppress(Exception):  # its pipe closes a moment before its status is known
                status = self.proc.wait(1)
        self.proc.kill()
        self.proc.wait()
        with suppress(OSError):
            self.sendeof()
        # In a Windows virtual environment, that was a launcher. The program holds its folder until its pipe closes.
        with suppress(Empty):
            while self.take(DRAIN_SECONDS):
                pass
        if status is None:
            return KILLED
        return -signal.SIGSEGV if status > 255 else status  # Windows gives a crash a large status


class Pipes:
    """The `Transport` of a run that is an unconfined process of its own."""

    def __init__(self, interpreter: str, launch: Launch, place: Place) -> None:
        self._folder = place.folder
        self._limits = place.limits
        self._max_silence: float = MAX_CPU_WAIT_SECONDS  # until it first writes
        self._silence = 0.0
        self._excess: str | None = None
        self._process = _ready_process(interpreter)
        self.write(json.dumps({"launch": launch._asdict(), "place": place.described()}).encode() + b"\n")

    def read(self) -> bytes:
        self._silence = 0.0
        while self._silence < self._max_silence:  # polls are counted, so that a laptop may sleep meanwhile
            try:
                chunk = self._process.take(POLL_SECONDS)
            except Empty:
                self._silence += POLL_SECONDS
            else:
                self._max_silence = SILENCE_FACTOR * self._limits.seconds + SILENCE_SECONDS
                return chunk
        return b""

    def write(self, data: bytes) -> None:
        with suppress(OSError):  # it has ended, as the next read shows
            while data:
                data = data[self._process.send(data) :]

    def exceeds_limits(self) -> bool:
        if not self._folder.untouched and self._folder.exceeds_disk_limit():
            self._excess = "disk"
        return self._excess is not None

    def close(self) -> ProcessExit:
        """End the run. A process that went silent was busy, so that time stands for its CPU time."""
        return ProcessExit(self._process.stop(), self._silence, self._excess)


def _ready_process(interpreter: str) -> Process:
    """Take a process that was started ahead of time, and start the next."""
    spares = _spares.setdefault((os.getpid(), interpreter), deque())
    while spares and spares[0].proc.poll() is not None:
        spares.popleft().stop()
    while len(spares) <= MAX_SPARES:
        spares.append(Process(interpreter))
    return spares.popleft()


@atexit.register
def _stop_spares() -> None:
    for (owner, _), spares in _spares.items():
        while spares and owner == os.getpid():
            spares.pop().stop()
