"""Forks one child a run. It learns only where a run takes place, so no child inherits anything of another's work.

After a fork, each page of memory that either process touches is copied, and that is most of what a short run costs. So
whatever runs in one place have in common is done once, and the requests that come with every run are plain words.
"""

import errno
import gc
import json
import os
import select
import signal
import sys

from .channel import Channel
from .child import Child
from .confine import Sandbox
from .host import Host
from .timers import SignalTimer
from .values import native
from .watchdog import Watchdog

# A program can overshoot its share of the disk by what it writes in this time.
WATCH_SECONDS = 0.05
_select = select.select  # before `Child` replaces it


def serve():
    server = Server()
    try:
        server.answer_requests()
    finally:
        server.stop_all()


class Server(object):
    """Answers the grader's requests, which come one at a time, each as a word and its argument on one line."""

    def __init__(self):
        self._requests = os.dup(0)
        self._replies = os.dup(1)
        self._running = {}  # each child's watchdog, by its process number
        self._excesses = {}
        self._watched_at = 0
        self._watchdog = self._home = None
        self._has_run_here = False
        settings = json.loads((self._receive() or sys.exit()).decode("ascii"))
        self._allowance = settings["allowance"]
        _preload(native(settings["preload"]))
        self._sandbox = Sandbox(settings)
        self._fork = os.fork  # before `Child` replaces it
        is_host = settings.get("host")
        self._child = Host(self._sandbox, Channel()) if is_host else Child(self._sandbox, Channel(), SignalTimer())
        os.environ.pop("LD_BIND_NOW", None)
        if hasattr(gc, "freeze"):
            gc.collect()
            gc.freeze()
        self._send(json.dumps({"problems": self._sandbox.problems, "exposed": self._sandbox.exposed}).encode("ascii"))

    def answer_requests(self):
        """Serve until the grader closes the pipe, which it cannot fail to do, however it ends."""
        for request in iter(self._receive, b""):
            word, _, argument = request[:-1].partition(b" ")
            if word == b"start":
                self._send(b"%d" % self._start(argument))
            elif word == b"stop":
                self._send(self._stop(int(argument)))
            elif word == b"inspect":
                self._send(b"true" if self._inspect(int(argument)) else b"false")
            else:
                self._move_to(native(json.loads(argument.decode("ascii"))))
                self._send(b"true")

    def stop_all(self):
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
            if _select([self._requests], [], [], WATCH_SECONDS)[0]:
                break
        request = more = os.read(self._requests, 400)
        while more and more[-1:] != b"\n":
            more = os.read(self._requests, 65536)
            request += more
        return more and request

    def _send(self, reply):
        os.write(self._replies, reply + b"\n")

    def _move_to(self, place):
        """Set the folders and limits of the runs that follow."""
        self._sandbox.move_to(place)
        self._home, self._has_run_here = place["folders"][-1], False
        self._watchdog = Watchdog(place, self._allowance)

    def _start(self, terminal_name):
        # The C library never frees a variable's old value, and a program that writes gets new folders for every run.
        if self._has_run_here:
            self._child.set_home(self._home)
        self._has_run_here = True
        self._sandbox.prepare(len(self._running))
        terminal = os.open(terminal_name, os.O_RDWR | os.O_NOCTTY)
        pid = self._fork()
        if pid == 0:
            try:
                os.setsid()
                os.close(self._requests)
                os.close(self._replies)
                for standard in (0, 1, 2):
                    os.dup2(terminal, standard)
                self._child.run(terminal, terminal)
            finally:
                self._child.exit(70)
        os.close(terminal)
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


def _preload(names):
    for name in names:
        try:
            __import__(name)
        except ImportError:
            continue


def _kill(pid):
    for kill in (os.kill, os.killpg):
        try:
            kill(pid, signal.SIGKILL)
        except OSError as error:
            if error.errno not in (errno.ESRCH, errno.EPERM):
                raise
