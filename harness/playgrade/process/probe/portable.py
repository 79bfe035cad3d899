"""One run in a process of its own, on pipes: the portable way. It confines nothing."""

import io
import os
import sys

from .channel import Channel
from .child import Child
from .timers import ThreadTimer
from .values import PYTHON2, native

WINDOWS = os.name == "nt"


def run(file_mb, open_files):
    sys.dont_write_bytecode = True
    if WINDOWS:
        _prepare_windows()
    _imitate_terminal()
    channel = Channel()
    limits = SystemLimits({"file_mb": file_mb, "open_files": open_files})
    child = Child(limits, channel, ThreadTimer(channel))
    channel.incoming, channel.lingers = os.dup(0), False
    told = native(channel.receive())
    child.load(dict(told["launch"], preload=()))  # the program imports them no more slowly itself
    child.move_to(told["place"])
    limits.place = told["place"]
    try:
        child.run(channel.incoming, os.dup(1))
    finally:
        child.exit(70)


class SystemLimits(object):
    """Applies whichever of the system's own limits can be had. A run goes ahead without them."""

    def __init__(self, allowance):
        self.place = None
        self._allowance = allowance
        try:
            if WINDOWS:
                from .sandbox import job_object as limits
            else:
                from .sandbox import rlimits as limits
        except ImportError:
            limits = None
        self._limits = limits

    def apply(self):
        try:
            if self._limits:
                self._limits.apply(self.place, self._allowance, None)
        except (EnvironmentError, ValueError):
            self._limits = None

    def release_reserve(self):
        if self._limits:
            self._limits.release_reserve()


class Screen(io.FileIO):
    def isatty(self):
        return True


def _imitate_terminal():
    """Make the pipes look like a terminal, so that a program takes the same path as on a pty."""
    is_terminal = os.isatty
    os.isatty = lambda descriptor: descriptor in (0, 1, 2) or is_terminal(descriptor)
    if not PYTHON2:
        screen = io.BufferedWriter(Screen(1, "w", closefd=False))
        sys.stdout = sys.__stdout__ = io.TextIOWrapper(screen, encoding="utf-8", newline="\n")
        os.get_terminal_size = lambda descriptor=1: os.terminal_size((80, 24))


def _prepare_windows():
    import msvcrt

    def read_key():
        raise ImportError("No module named 'msvcrt'")  # as where the class is graded

    for descriptor in (0, 1, 2):
        msvcrt.setmode(descriptor, os.O_BINARY)
    # These would read the student's real keyboard.
    for name in ("getch", "getche", "getwch", "getwche", "kbhit"):
        setattr(msvcrt, name, read_key)
    if hasattr(msvcrt, "SetErrorMode"):
        msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)  # a crash opens no window
