"""Two ways to end a run that has had its CPU time. Both call `expire(signal, frame)` in the main thread."""

import os
import signal
import sys
import time
from functools import partial

from .values import PYTHON2

thread = __import__("thread" if PYTHON2 else "_thread")

TICK_SECONDS = 0.05
TICKS_PER_HEARTBEAT = 5
IDLE_CPU_SECONDS = 0.005  # between heartbeats; several times what the watching itself takes
# A main thread that waits for a busy one runs no handler. After this many ticks, the watcher ends the run itself.
MAX_IGNORED_INTERRUPTS = 10

_sleep = time.sleep  # before the fake clock replaces it
_cpu_seconds = getattr(time, "process_time", lambda: sum(os.times()[:2]))


class SignalTimer(object):
    """Times a run with the kernel's CPU timer."""

    def __init__(self):
        self.start = partial(signal.setitimer, signal.ITIMER_PROF)  # takes the seconds
        self.postpone = partial(self.start, 0.001)
        self.stop = partial(self.start, 0)

    def install(self, expire):
        signal.signal(signal.SIGPROF, expire)


class ThreadTimer(object):
    """Times a run from a thread, which needs nothing of the system.

    It also tells the grader whether the program works or idles.
    """

    def __init__(self, channel):
        self._channel = channel
        self._main = thread.get_ident()
        self._deadline = self._expire = None
        self._ignored = 0
        self._exit = os._exit
        thread.start_new_thread(self._watch, ())  # now, so that its stack is not taken from the program's memory

    def install(self, expire):
        signal.signal(signal.SIGINT if PYTHON2 else signal.SIGTERM, expire)
        self._expire = expire

    def start(self, seconds):
        self._deadline = _cpu_seconds() + seconds

    def postpone(self):
        """Do nothing, since the next tick tries again."""

    def stop(self):
        self._deadline = None

    def _watch(self):
        while True:
            try:
                self._watch_until_heartbeat()
            except MemoryError:
                continue
            except EnvironmentError:  # the grader has gone
                self._exit(0)

    def _watch_until_heartbeat(self):
        began, messages = _cpu_seconds(), self._channel.received
        for _ in range(TICKS_PER_HEARTBEAT):
            _sleep(TICK_SECONDS)
            deadline = self._deadline
            if deadline is not None and _cpu_seconds() >= deadline:
                self._interrupt()
        if self._deadline is not None and not self._channel.listening and messages == self._channel.received:
            self._channel.write("idle" if _cpu_seconds() - began < IDLE_CPU_SECONDS else "busy", {})

    def _interrupt(self):
        self._ignored += 1
        if self._ignored > MAX_IGNORED_INTERRUPTS:
            self._expire(None, sys._current_frames().get(self._main))
        elif PYTHON2:
            thread.interrupt_main()
        else:
            thread.interrupt_main(signal.SIGTERM)
