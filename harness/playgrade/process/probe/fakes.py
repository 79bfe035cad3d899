"""Fakes the screen commands, which would need another process."""

import os
import re

from .stand_ins.after_import import after_import

SCREEN_COMMAND = re.compile(r"\s*(cls|clear|reset|pause|color|title|mode|chcp|tput|stty|$)(\b|$)", re.IGNORECASE)


def install_screen():
    """Make commands such as `cls` and `clear` succeed and do nothing."""
    os.system = _unless_screen_command(os.system, lambda command: 0)
    after_import("subprocess", _fake_in_subprocess)


def _fake_in_subprocess(subprocess):
    subprocess.call = _unless_screen_command(subprocess.call, lambda command: 0)
    if hasattr(subprocess, "run"):
        subprocess.run = _unless_screen_command(subprocess.run, lambda command: subprocess.CompletedProcess(command, 0))


def _unless_screen_command(real, instead):
    def run(command=None, *args, **kwargs):
        command = kwargs.pop("args", command)
        first = command[0] if isinstance(command, (list, tuple)) and command else command
        return instead(command) if SCREEN_COMMAND.match(str(first)) else real(command, *args, **kwargs)

    return run
