"""Loads the probe once, and forks warm parents. It learns nothing of any hand-in, so none inherits another's work."""

import gc
import json
import os
import sys

from ..channel import Channel
from ..child import Child
from ..confine import Sandbox
from ..timers import SignalTimer
from . import control
from .host import Host
from .parent import Parent, fork


def serve():
    """Answer requests until the grader closes its socket, which it cannot fail to do, however it ends."""
    settings = control.parse(control.receive()[1] or sys.exit())
    sandbox = Sandbox(settings)
    child = Host(sandbox, Channel()) if settings["host"] else Child(sandbox, Channel(), SignalTimer())
    os.environ.pop("LD_BIND_NOW", None)
    if hasattr(gc, "freeze"):
        gc.collect()
        gc.freeze()
    control.reply(json.dumps({"problems": sandbox.problems, "exposed": sandbox.exposed}).encode("ascii"))
    while True:
        word, argument = control.receive()
        if word == b"fork":
            control.reply(b"%d" % _fork_parent(sandbox, child, settings["allowance"]))
        elif word == b"wait":
            control.reply(b"%d" % os.waitpid(int(argument), 0)[0])
        else:
            return


def _fork_parent(sandbox, child, allowance):
    files, requests = control.receive_file(), control.receive_file()
    pid = fork()
    if pid == 0:
        try:
            control.take_over(files, requests)
            Parent(sandbox, child, allowance).serve()
        except BaseException:
            sys.excepthook(*sys.exc_info())
            sys.stderr.flush()
        finally:
            child.exit(0)
    os.close(files)
    os.close(requests)
    return pid
