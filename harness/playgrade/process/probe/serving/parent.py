"""A warm parent: it holds one file of one hand-in ready, and forks a child for each of its runs.

After a fork, each page of memory that either process touches is copied, and that is most of what a short run costs. So
whatever the runs have in common is done here, once. It never runs the student's code, and never sees a run's job, input
or output, so no child inherits anything of another.
"""

import errno
import gc
import os
import signal
from os import fork  # before `Child` replaces them
from select import select

from . import control
from .watchdog import Watchdog

# A program can overshoot its share of the disk by what it writes in this time.
WATCH_SECONDS = 0.05


class Parent(object):
    def __init__(self, sandbox, child, allowance):
        self._sandbox = sandbox
        self._child = child
        self._allowance = allowance
        self._running = {}  # each child's watchdog, by its process number
        self._excesses = {}
        self._watched_at = 0
        self._watchdog = None

    def serve(self):
        """Answer requests until the grader closes its socket, and then end every run."""
        try:
            for word, argument in iter(self._receive, control.GONE):
                if word == b"start":
                    control.reply(b"%d" % self._start())
                elif word == b"stop":
                    control.reply(self._stop(int(argument)))
                elif word == b"inspect":
                    control.reply(b"true" if self._inspect(int(argument)) else b"false")
                else:
                    prepare = self._move_to if word == b"place" else self._child.load
                    prepare(control.parse(argument))
                    freeze_objects()
                    control.reply(b"true")
        finally:
            for pid in list(self._running):
                self._stop(pid)

    def _receive(self):
        """Wait for the next request, measuring the running children meanwhile."""
        while self._running:
            now = os.times()[4]  # `time` is faked here
            if abs(now - self._watched_at) >= WATCH_SECONDS:
                for pid in self._running:
                    self._inspect(pid)
                self._watched_at = os.times()[4]
            if select([control.REQUESTS], [], [], WATCH_SECONDS)[0]:
                break
        return control.receive()

    def _move_to(self, place):
        """Set the folders and limits of the runs that follow."""
        self._child.move_to(place)
        self._sandbox.move_to(place)
        self._watchdog = Watchdog(place, self._allowance)

    def _start(self):
        terminal, incoming = control.receive_file(), control.receive_file()
        pid = fork()
        if pid == 0:
            try:
                os.setsid()
                for standard in (0, 1, 2):
                    os.dup2(terminal, standard)
                self._child.run(incoming, terminal)
            finally:
                self._child.exit(70)
        os.close(terminal)
        os.close(incoming)
        if not self._running:
            self._watched_at = os.times()[4]
        self._running[pid] = self._watchdog
        return pid

    def _inspect(self, pid):
        """Kill a child that exceeds a limit, and return which."""
        excess = self._excesses.get(pid) or self._running[pid].excess(pid)
        if excess:
            self._excesses[pid] = excess
            _kill(pid)
        return excess

    def _stop(self, pid):
        """Kill and reap a child, and return its status, its CPU time in microseconds and its excess, as JSON.

        A child is reaped only here, so its number cannot have passed to another process.
        """
        del self._running[pid]
        _kill(pid)
        _, status, usage = os.wait4(pid, 0)
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        return b'[%d,%d,"%s"]' % (code, (usage[0] + usage[1]) * 1e6, self._excesses.pop(pid, "").encode("ascii"))


def freeze_objects():
    """Spare the children from looking for garbage among this process's objects, which would copy all their pages."""
    if hasattr(gc, "freeze"):
        gc.collect()
        gc.freeze()


def _kill(pid):
    for kill in (os.kill, os.killpg):
        try:
            kill(pid, signal.SIGKILL)
        except OSError as error:
            if error.errno not in (errno.ESRCH, errno.EPERM):
                raise
