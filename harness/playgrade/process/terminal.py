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
from pathlib import Path

import pexpect
from pexpect.fdpexpect import fdspawn

from playgrade.process.folders import Folder
from playgrade.process.fork_server import ForkServer
from playgrade.process.limits import Limits
from playgrade.process.transport import MAX_CPU_WAIT_SECONDS, POLL_SECONDS, ProcessExit, Stalled

ON_MACOS = sys.platform == "darwin"
MIN_POLL_SECONDS = 0.005  # output that is already on its way is not taken for idling
CROWDED_FACTOR = 4  # how many times its CPU time a run may take on a busy machine, beyond the fixed wait
WINDOW = struct.pack("4H", 24, 80, 0, 0)


class Terminal:
    """The `Transport` of a run that a fork server confines."""

    def __init__(self, server: ForkServer, folder: Folder, limits: Limits, mode: str) -> None:
        self._idle_seconds = limits.idle_seconds
        self._max_wait = MAX_CPU_WAIT_SECONDS + CROWDED_FACTOR * limits.seconds
        self._idle = self._waited = 0.0  # over the whole run, so that no output renews them
        self._until_poll = POLL_SECONDS
        self._server = server
        self._folder = folder
        master, slave = os.openpty()
        try:
            # No echo, and no limit on the length of a line. gVisor lacks the default, which also flushes.
            tty.setraw(slave, termios.TCSANOW)
            fcntl.ioctl(slave, termios.TIOCSWINSZ, WINDOW)
            os.set_blocking(master, False)
            self._pid = self._server.start(os.ttyname(slave), folder, limits, mode)
        except BaseException:
            os.close(master)
            raise
        finally:
            os.close(slave)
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
                data = data[self._spawn.send(data) :]
            except BlockingIOError:
                events = self._wait_for_room()
                if not events and not self._is_runnable():
                    raise Stalled from None
                if events & select.POLLHUP:
                    return
            except OSError:
                return  # it has ended, as the next read shows

    def exceeds_limits(self) -> bool:
        """Have the fork server measure the run now.

        It also measures by the clock. Asking at each pause too keeps a mark from depending on timing.
        """
        return not self._folder.untouched and self._server.exceeds_limits(self._pid)

    def close(self) -> ProcessExit:
        """End the run from outside."""
        try:
            return self._server.stop(self._pid)
        finally:
            self._spawn.close()

    def _wait_for_room(self) -> int:
        """Wait until the terminal takes more, and return the events that `poll` would give."""
        descriptor = self._spawn.child_fd
        if ON_MACOS:  # there, writing to a closed terminal fails
            return select.POLLOUT if select.select([], [descriptor], [], self._idle_seconds)[1] else 0
        poller = select.poll()
        poller.register(descriptor, select.POLLOUT)
        return sum(events for _, events in poller.poll(self._idle_seconds * 1000))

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
