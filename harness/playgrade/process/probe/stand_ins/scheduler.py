"""Moves the clock on only when every thread waits, so that waiting is free and still keeps its order."""

import os
import time

from ..values import PYTHON2

thread = __import__("thread" if PYTHON2 else "_thread")

NEVER = float("inf")
# These are in real seconds. They matter only beside a thread that computes, or waits in a way that is not seen here.
POLL_SECONDS = 0.01
PATIENCE_SECONDS = 0.25
IDLE_CPU_SECONDS = 0.001  # in one poll; several times what polling takes
# After that patience, the clock runs this much faster than the CPU: a loop may be spinning until a timer fires.
SPEED_UP = 20

_real_sleep = time.sleep
_cpu_seconds = getattr(time, "process_time", None) or getattr(time, "clock", None) or (lambda: sum(os.times()[:2]))


class Waiter(object):
    def __init__(self, deadline, is_ready):
        self.deadline = deadline
        self.is_ready = is_ready
        self.signal = thread.allocate_lock()
        self.signal.acquire()
        self.idle_polls = 0
        self.cpu = _cpu_seconds()


class Scheduler(object):
    """Counts the threads that run. When none does, it wakes one that can go on, or else the one that is due first."""

    def __init__(self, clock, channel):
        self._clock = clock
        self._channel = channel
        self._mutex = thread.allocate_lock()
        self._running = 1
        self._waiters = []
        self._quiet_at = 0  # the CPU time at which all threads last waited
        clock.on_alarm = lambda: self.sleep(0)

    def sleep(self, seconds):
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.wait(bool, seconds)

    def wait(self, is_ready, seconds=None):
        """Wait until `is_ready()`, or for this long on the run's clock. Any thread may call `is_ready`."""
        deadline = NEVER if seconds is None else self._clock.now + seconds
        if self._running == 1 and not self._waiters and deadline < NEVER:
            self._clock.now = self._clock.now if is_ready() else deadline
            return
        waiter = Waiter(deadline, is_ready)
        with self._mutex:
            self._waiters.append(waiter)
            self._clock.alarm = min(self._clock.alarm, deadline)
            self._stop_running()
        try:
            while not _acquire_soon(waiter.signal):
                with self._mutex:
                    self._poll(waiter)
        finally:
            with self._mutex:
                self._wake(waiter)  # a signal's handler may have raised

    def add_thread(self):
        with self._mutex:
            if self._running == 1 and not self._waiters:
                self._quiet_at = _cpu_seconds()
            self._running += 1

    def remove_thread(self):
        with self._mutex:
            self._stop_running()

    def _stop_running(self):
        self._running -= 1
        if self._running <= 0:
            self._quiet_at = _cpu_seconds()
            ready = next((each for each in self._waiters if each.is_ready()), None)
            first = ready or self._first_due()
            if first:
                self._clock.now = self._clock.now if ready else max(self._clock.now, first.deadline)
                self._wake(first)

    def _first_due(self):
        timed = [each for each in self._waiters if each.deadline < NEVER]
        return min(timed, key=lambda each: each.deadline) if timed else None

    def _wake(self, waiter):
        if waiter in self._waiters:
            self._waiters.remove(waiter)
            self._clock.alarm = min([NEVER] + [each.deadline for each in self._waiters])
            self._running += 1
            waiter.signal.release()

    def _poll(self, waiter):
        """Let a waiter go on beside a thread that has not waited for a while, unless that one waits for the grader."""
        cpu = _cpu_seconds()
        used, waiter.cpu = cpu - waiter.cpu, cpu
        if waiter not in self._waiters or self._channel.listening:
            waiter.idle_polls = 0
            return
        if waiter is self._first_due():
            waiter.idle_polls = waiter.idle_polls + 1 if used < IDLE_CPU_SECONDS else 0
            if waiter.idle_polls * POLL_SECONDS > PATIENCE_SECONDS:
                self._clock.now = max(self._clock.now, waiter.deadline)
            elif cpu - self._quiet_at > PATIENCE_SECONDS:
                self._clock.now = max(self._clock.now, min(waiter.deadline, self._clock.now + SPEED_UP * used))
        if waiter.is_ready() or waiter.deadline <= self._clock.now:
            self._wake(waiter)


def _acquire_soon(lock):
    if not PYTHON2:
        return lock.acquire(True, POLL_SECONDS)
    for _ in range(20):  # its locks have no time-out
        if lock.acquire(False):
            return True
        _real_sleep(POLL_SECONDS / 20)
    return False
