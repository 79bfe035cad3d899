"""Forks one child a run. It learns only the terminal's name, so no child inherits anything of another run."""

import errno
import gc
import json
import os
import signal
import sys

from .child import Child

# Loaded once here, so that no run pays for them.
USUAL_MODULES = ("collections", "copy", "dataclasses", "enum", "itertools", "math", "re", "string", "typing")


def serve():
    requests = os.fdopen(os.dup(0), "rb", 0 if sys.version_info[0] == 2 else -1)
    replies = os.dup(1)
    _preload()
    child = Child()
    if hasattr(gc, "freeze"):
        gc.freeze()
    running = set()
    try:
        for line in iter(requests.readline, b""):
            request = json.loads(line.decode("ascii"))
            if "start" in request:
                reply = _start(child, request["start"], (requests.fileno(), replies))
                running.add(reply["pid"])
            else:
                running.discard(request["stop"])
                reply = _stop(request["stop"])
            os.write(replies, json.dumps(reply).encode("ascii") + b"\n")
    finally:
        for pid in running:
            _stop(pid)


def _preload():
    for name in USUAL_MODULES:
        try:
            __import__(name)
        except ImportError:
            continue


def _start(child, terminal_path, private_descriptors):
    terminal = os.open(terminal_path, os.O_RDWR | os.O_NOCTTY)
    pid = os.fork()
    if pid == 0:
        try:
            os.setsid()
            for descriptor in private_descriptors:
                os.close(descriptor)
            for standard in (0, 1, 2):
                os.dup2(terminal, standard)
            child.run(terminal)
        finally:
            child.leave(70)
    os.close(terminal)
    return {"pid": pid}


def _stop(pid):
    """A child is reaped only here, so its number cannot have passed to another process."""
    for kill in (os.kill, os.killpg):
        try:
            kill(pid, signal.SIGKILL)
        except OSError as error:
            if error.errno not in (errno.ESRCH, errno.EPERM):
                raise
    _, status, usage = os.wait4(pid, 0)
    code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
    return {"status": code, "cpu": usage.ru_utime + usage.ru_stime}
