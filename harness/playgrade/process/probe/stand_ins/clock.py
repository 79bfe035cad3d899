"""The clock that a run sees. It is the same for every run, and waiting only moves it on."""

import datetime
import gc
import threading
import time
import types

try:
    import ctypes
except ImportError:
    ctypes = None

# A Wednesday morning. Each seed moves it on, so a program that seeds `random` from the clock still varies.
EPOCH = 1700040000
DAY = 86400
TICK = 0.001  # for each reading, so that a loop which watches the clock ends


class Clock(object):
    def __init__(self):
        self.now = float(EPOCH)
        self.alarm = float("inf")  # the time at which `on_alarm` is due
        self.on_alarm = None

    def begin(self, seed, today=None):
        """Set the clock for a run. `today` counts days from 1970, and no seed moves the clock out of that day."""
        self.now = EPOCH + seed * 61.0137
        if today is not None:
            self.now = today * DAY + EPOCH % DAY + (self.now - EPOCH) % (DAY // 4)

    def read(self):
        self.now += TICK
        if self.now >= self.alarm:
            self.on_alarm()
        return self.now

    def install(self):
        for name in ("time", "monotonic", "perf_counter", "clock_gettime"):
            if hasattr(time, name):
                _replace(name, lambda *_: self.read())
            if hasattr(time, name + "_ns"):
                _replace(name + "_ns", lambda *_: int(self.read() * 1e9))
        threading._time = self.read  # it was imported before this
        for name in ("localtime", "gmtime", "ctime"):
            _replace(name, self._defaulting_to_now(getattr(time, name)))
        strftime, asctime = time.strftime, time.asctime
        _replace("strftime", lambda form, *moment: strftime(form, *(moment or [time.localtime()])))
        _replace("asctime", lambda *moment: asctime(*(moment or [time.localtime()])))
        _set_class_methods(datetime.date, today=lambda cls: cls.fromtimestamp(self.read()))
        _set_class_methods(
            datetime.datetime,
            now=lambda cls, tz=None: cls.fromtimestamp(self.read(), tz),
            utcnow=lambda cls: cls.utcfromtimestamp(self.read()),
        )

    def _defaulting_to_now(self, convert):
        return lambda seconds=None: convert(self.read() if seconds is None else seconds)


def _replace(name, function):
    """Replace a function of `time` with one that, like a built-in, does not become a method when a class holds it."""
    setattr(time, name, types.MethodType(type(function).__call__, function))


def _set_class_methods(kind, **methods):
    """Change a built-in class itself. A subclass in its place would show in `repr`, `type` and pickles."""
    (members,) = gc.get_referents(kind.__dict__)
    members.update((name, classmethod(method)) for name, method in methods.items())
    if hasattr(ctypes, "pythonapi"):  # forget any look-up that was cached at start-up
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))
