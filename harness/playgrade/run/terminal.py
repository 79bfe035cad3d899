"""A forked child on a fresh pty, driven through pexpect."""

import os
import select
import time
import tty
from pathlib import Path

import pexpect
from pexpect.fdpexpect import fdspawn

from playgrade.run.fork_server import fork_server

GLANCE_SECONDS = 0.25
# A program that is ready to run but gets no CPU is waited for this long, so that a busy machine moves no mark.
STARVED_SECONDS = 120


class Stalled(Exception):
    """The program neither computes nor asks for input."""


class Terminal:
    def __init__(self, interpreter: str, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        self._server = fork_server(interpreter)
        master, slave = os.openpty()
        try:
            tty.setraw(slave)  # no echo, and no limit on the length of a line
            os.set_blocking(master, False)
            self._pid = self._server.start(os.ttyname(slave))
        except BaseException:
            os.close(master)
            raise
        finally:
            os.close(slave)
        self._spawn: fdspawn[bytes] = fdspawn(master, use_poll=True)

    def read(self) -> bytes:
        """Wait for some output. Give none once the program has closed its terminal."""
        idle, began = 0.0, time.monotonic()
        while idle < self._idle_seconds and time.monotonic() - began < self._idle_seconds + STARVED_SECONDS:
            try:
                return self._spawn.read_nonblocking(65536, GLANCE_SECONDS)
            except pexpect.EOF:
                return b""
            except (pexpect.TIMEOUT, BlockingIOError):
                idle += 0 if self._is_runnable() else GLANCE_SECONDS
        raise Stalled

    def write(self, data: bytes) -> None:
        while data:
            try:
                data = data[self._spawn.send(data) :]
            except BlockingIOError:
                poller = select.poll()
                poller.register(self._spawn.child_fd, select.POLLOUT)
                events = poller.poll(self._idle_seconds * 1000)
                if not events and not self._is_runnable():
                    raise Stalled from None
                if events and events[0][1] & select.POLLHUP:
                    return
            except OSError:
                return  # it has ended, as the next read shows

    def close(self) -> tuple[int, float]:
        """End the run from outside. Give its exit status and CPU time."""
        try:
            return self._server.stop(self._pid)
        finally:
            self._spawn.close()

    def _is_runnable(self) -> bool:
        try:
            states = [
                path.read_bytes().rpartition(b") ")[2][:1] for path in Path(f"/proc/{self._pid}/task").glob("*/stat")
            ]
        except OSError:
            return False
        return b"R" in states or b"D" in states
