"""Fakes the clock and the screen commands, so that waiting is free and every run sees the same time."""

import datetime
import os
import re
import subprocess
import time

# A weekday morning. Each seed moves it on, so a program that seeds `random` from the clock still varies.
EPOCH = 1700040000
DAY = 86400
SCREEN_COMMAND = re.compile(r"\s*(cls|clear|reset|pause|color|title|mode|chcp|tput|stty|$)(\b|$)", re.IGNORECASE)


class Clock(object):
    def __init__(self):
        self.now = float(EPOCH)

    def begin(self, seed, today=None):
        """Set the clock for a run. `today` counts days from 1970, and no seed moves the clock out of that day."""
        self.now += seed * 61.0137
        if today is not None:
            self.now = today * DAY + EPOCH % DAY + (self.now - EPOCH) % (DAY // 4)

    def read(self):
        self.now += 0.001  # so that a loop which watches the clock ends
        return self.now

    def sleep(self, seconds):
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.now += seconds

    def install(self):
        time.sleep = self.sleep
        for name in ("time", "monotonic", "perf_counter"):
            if hasattr(time, name):
                setattr(time, name, self.read)
            if hasattr(time, name + "_ns"):
                setattr(time, name + "_ns", lambda: int(self.read() * 1e9))
        for name in ("localtime", "gmtime", "ctime"):
            setattr(time, name, self._defaulting_to_now(getattr(time, name)))
        real = datetime.datetime

        class AnyDatetime(type):
            def __instancecheck__(cls, instance):
                return isinstance(instance, real)

        now = classmethod(lambda cls, tz=None: cls.fromtimestamp(self.read(), tz))
        datetime.datetime = AnyDatetime("datetime", (real,), {"now": now, "__module__": "datetime"})

    def _defaulting_to_now(self, convert):
        return lambda seconds=None: convert(self.read() if seconds is None else seconds)


def install_screen():
    """Make commands such as `cls` and `clear` succeed and do nothing."""
    os.system = _unless_screen_command(os.system, lambda command: 0)
    subprocess.call = _unless_screen_command(subprocess.call, lambda command: 0)
    if hasattr(subprocess, "run"):
        subprocess.run = _unless_screen_command(subprocess.run, lambda command: subprocess.CompletedProcess(command, 0))


def _unless_screen_command(real, instead):
    def run(command=None, *args, **kwargs):
        command = kwargs.pop("args", command)
        first = command[0] if isinstance(command, (list, tuple)) and command else command
        return instead(command) if SCREEN_COMMAND.match(str(first)) else real(command, *args, **kwargs)

    return run
