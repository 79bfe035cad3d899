"""Chooses between the two ways of running a program."""

import os
from functools import cache

from playgrade.errors import UsageError

RUNNER_SETTING = "PLAYGRADE_RUNNER"


def is_portable() -> bool:
    """Whether programs run as plain processes on pipes, unconfined, instead of being forked onto a pty."""
    setting = os.environ.get(RUNNER_SETTING, "")
    if setting not in ("", "portable"):
        raise UsageError(f'{RUNNER_SETTING} is set to "{setting}". Set it to "portable", or unset it.')
    return bool(setting) or not can_fork_onto_pty()


def why_portable() -> str:
    return f"{RUNNER_SETTING} is set to portable" if can_fork_onto_pty() else "this system has no pty or no fork"


@cache
def can_fork_onto_pty() -> bool:
    try:
        for module in ("fcntl", "termios", "tty", "pty", "resource"):
            __import__(module)
        for descriptor in os.openpty():  # some containers have the call, and no devices
            os.close(descriptor)
    except (ImportError, AttributeError, FileNotFoundError, PermissionError):
        return False
    return hasattr(os, "fork")
