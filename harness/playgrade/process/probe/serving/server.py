"""Loads the probe once, and forks warm parents. It learns nothing of any hand-in, so none inherits another's work."""

import json
import os
import sys
from os import fork  # before `Child` replaces it

from ..channel import Channel
from ..child import Child
from ..confine import Sandbox
from ..timers import SignalTimer
from . import control
from .host import Host
from .parent import Parent, freeze_objects


def serve():
    """Answer requests until the grader closes its socket, which it cannot fail to do, however it ends."""
    settings = control.parse(control.receive()[1] or sys.exit())
    sandbox = Sandbox(settings)
    child = Host(sandbox, Channel()) if settings["host"] else Child(sandbox, Channel(), SignalTimer())
    os.environ.pop("LD_BIND_NOW", None)
    freeze_objects()
    control.reply(json.dumps({"problems": sandbox.problems, "exposed": sandbox.exposed}).encode("ascii"))
    for word, argument in iter(control.receive, control.GONE):
        if word == b"wait":
            control.reply(b"%d" % os.waitpid(int(argument), 0)[0])
        elif _fork_parent():
            try:  # not in a function of its own: each level here is one less for a program's recursion
                Parent(sandbox, child, settings["allowance"]).serve()
            except BaseException:
                sys.excepthook(*sys.exc_info())
                sys.stderr.flush()
            finally:
                child.exit(0)


def _fork_parent():
    """Fork a process that has the two sockets which came with the request, and return whether this is it."""
    files, requests = control.receive_file(), control.receive_file()
    pid = fork()
    if pid == 0:
        control.take_over(files, requests)
    else:
        control.reply(b"%d" % pid)
    os.close(files)
    os.close(requests)
    return pid == 0
