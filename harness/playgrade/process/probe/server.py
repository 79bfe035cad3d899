"""Forks one child a run. It learns only where a run takes place, so no child inherits anything of another's work."""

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

# Loaded once here, so that no run pays for them.
PRELOADED_MODULES = ("collections", "copy", "dataclasses", "enum", "itertools", "math", "re", "string", "typing")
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
    def __init__(self):
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.dup(1)
        self._running = {}  # by process number
        self._excesses = {}
        self._watched_at = 0
        settings = self._receive() or sys.exit()
        self._allowance = settings["allowance"]
        _preload()
        self._sandbox = Sandbox(settings)
        self._fork = os.fork  # before `Child` replaces it
        is_host = settings.get("host")
        self._child = Host(self._sandbox, Channel()) if is_host else Child(self._sandbox, Channel(), SignalTimer())
        if hasattr(gc, "freeze"):
            gc.freeze()
        self._send(problems=self._sandbox.problems, exposed=self._sandbox.exposed)

    def answer_requests(self):
        """Serve until the grader closes the pipe, which it cannot fail to do, however it ends."""
        for request in iter(self._receive, None):
            if "start" in request:
                self._send(pid=self._start(native(request)))
            elif "inspect" in request:
                self._send(excess=self._inspect(request["inspect"]))
            else:
                self._send(**self._stop(request["stop"]))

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
        line = self._requests.readline()
        return json.loads(line.decode("ascii")) if line else None

    def _send(self, **reply):
        os.write(self._replies, json.dumps(reply).encode("ascii") + b"\n")

    def _start(self, request):
        self._sandbox.prepare(request["folders"], len(self._running))
        terminal = os.open(request["start"], os.O_RDWR | os.O_NOCTTY)
        pid = self._fork()
        if pid == 0:
            try:
                os.setsid()
                os.close(self._requests.fileno())
                os.close(self._replies)
                for standard in (0, 1, 2):
                    os.dup2(terminal, standard)
                self._child.run(terminal, terminal)
            finally:
                self._child.exit(70)
        os.close(terminal)
        if not self._running:
            self._watched_at = os.times()[4]
        self._running[pid] = Watchdog(pid, request, self._allowance)
        return pid

    def _inspect(self, pid):
        """Kill a child that exceeds a limit, and return which."""
        excess = self._excesses.get(pid) or self._running[pid].excess()
        if excess:
            self._excesses[pid] = excess
            _kill(pid)
        return excess

    def _stop(self, pid):
        """Kill and reap a child, and return how it exited.

        A child is reaped only here, so its number cannot have passed to another process.
        """
        del self._running[pid]
        _kill(pid)
        _, status, usage = os.wait4(pid, 0)
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        return {"status": code, "cpu": usage.ru_utime + usage.ru_stime, "excess": self._excesses.pop(pid, None)}


def _preload():
    for name in PRELOADED_MODULES:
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
