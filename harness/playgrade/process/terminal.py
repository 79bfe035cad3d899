"""A forked child on a fresh pty, driven through pexpect."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
import tty
from functools import cache
from pathlib import Path
from typing import Any

import pexpect
from pexpect.fdpexpect import fdspawn

from playgrade.process.launch import Place
from playgrade.process.transport import MAX_CPU_WAIT_SECONDS, POLL_SECONDS, ProcessExit, Stalled
from playgrade.process.warm_parent import WarmParent

ON_MACOS = sys.platform == "darwin"
MIN_POLL_SECONDS = 0.005  # output that is already on its way is not taken for idling
CROWDED_FACTOR = 4  # how many times its CPU time a run may take on a busy machine, beyond the fixed wait
WINDOW = struct.pack("4H", 24, 80, 0, 0)


class Terminal:
    """The `Transport` of a run that a warm parent forks and confines.

    What the grader says is for the probe alone, and goes by a pipe: a pty hands each write to a kernel thread first.
    """

    def __init__(self, parent: WarmParent, place: Place) -> None:
        self._idle_seconds = place.limits.idle_seconds
        self._max_wait = MAX_CPU_WAIT_SECONDS + CROWDED_FACTOR * place.limits.seconds
        self._idle = self._waited = 0.0  # over the whole run, so that no output renews them
        self._until_poll = POLL_SECONDS
        self._parent = parent
        self._folder = place.folder
        master, slave = os.openpty()
        ours, theirs = [master], [slave]
        try:
            incoming, self._outgoing = os.pipe()
            ours.append(self._outgoing)
            theirs.append(incoming)
            termios.tcsetattr(slave, termios.TCSANOW, _raw_settings())
            fcntl.ioctl(slave, termios.TIOCSWINSZ, WINDOW)
            for descriptor in ours:
                os.set_blocking(descriptor, False)
            self._pid = parent.start(place, slave, incoming)
        except BaseException:
            theirs += ours
            raise
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        # `select` fails beyond 1,024 open files, and macOS's `poll` does not support devices.
        self._spawn: fdspawn[bytes] = fdspawn(master, use_poll=not ON_MACOS)

    def read(self) -> bytes:
        """Wait for some output. Give none once the program has closed its terminal."""
        while self._idle < self._idle_seconds and self._waited < self._max_wait:
            began = time.monotonic()
            try:
                return self._spawn.read_nonblocking(65536, max(self._until_poll, MIN_POLL_SECONDS))
            except pexpect.EOF:
                return b""
            except (pexpect.TIMEOUT, BlockingIOError):
                self._idle += 0 if self._is_runnable() else POLL_SECONDS
                self._until_poll = POLL_SECONDS + time.monotonic() - began
            finally:
                # A gap far longer than a poll means that the grader itself was suspended.
                waited = time.monotonic() - began
                self._waited += min(waited, 4 * POLL_SECONDS)
                self._until_poll -= waited
        raise Stalled

    def write(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(self._outgoing, data) :]
            except BlockingIOError:
                if not self._wait_for_room() and not self._is_runnable():
                    raise Stalled from None
            except OSError:
                return  # it has ended, as the next read shows

    def exceeds_limits(self) -> bool:
        """Have the parent measure the run now.

        It also measures by the clock. Asking at each pause too keeps a mark from depending on timing.
        """
        return not self._folder.untouched and self._parent.exceeds_limits(self._pid)

    def close(self) -> ProcessExit:
        """End the run from outside."""
        try:
            return self._parent.stop(self._pid)
        finally:
            os.close(self._outgoing)
            self._spawn.close()

    def _wait_for_room(self) -> bool:
        """Wait until the pipe takes more or is closed, and return whether that came in time."""
        poller = select.poll()
        poller.register(self._outgoing, select.POLLOUT)
        return bool(poller.poll(self._idle_seconds * 1000))

    def _is_runnable(self) -> bool:
        if ON_MACOS:
            listing = subprocess.run(["/bin/ps", "-o", "state=", "-p", str(self._pid)], capture_output=True)
            return listing.stdout.strip()[:1] in (b"R", b"U")
        try:
            states = [
                path.read_bytes().rpartition(b") ")[2][:1] for path in Path(f"/proc/{self._pid}/task").glob("*/stat")
            ]
        except OSError:
            return False
        return b"R" in states or b"D" in states


@cache
def _raw_settings() -> list[Any]:
    """Return the settings of a new terminal that passes output unchanged."""
    master, slave = os.openpty()
    try:
        tty.setraw(slave, termios.TCSANOW)  # gVisor lacks the default, which also flushes
        return termios.tcgetattr(slave)
    finally:
        os.close(master)
        os.close(slave)
