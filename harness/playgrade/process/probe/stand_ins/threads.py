"""Routes sleeping, locks and the lives of threads through the scheduler. Events and queues are made of these."""

import threading
import time

from ..values import PYTHON2
from .after_import import after_import
from .scheduler import thread

_allocate_lock = thread.allocate_lock


def install(clock, scheduler):
    time.sleep = scheduler.sleep
    threading.Lock = threading._allocate_lock = _lock_class(clock, scheduler)
    if PYTHON2:
        threading._sleep = scheduler.sleep
    else:
        threading._CRLock = None  # so that these two are made of the lock above
        after_import("queue", lambda queue: setattr(queue, "SimpleQueue", queue._PySimpleQueue))
    _count_threads(scheduler)


def join_all():
    """Wait for the threads that keep a program alive, as the interpreter does at the end."""
    if not thread._count():
        return
    if threading.active_count() > 1:
        for finish in reversed(getattr(threading, "_threading_atexits", ())):  # such as stopping a pool's workers
            finish()
    main = threading.current_thread()
    while True:
        others = [each for each in threading.enumerate() if each is not main and getattr(each, "_keeps_alive", False)]
        if not others:
            return
        others[0].join()
        others[0]._keeps_alive = False


def _lock_class(clock, scheduler):
    class Lock(object):
        def __init__(self):
            self._lock = _allocate_lock()

        def acquire(self, blocking=True, timeout=-1):
            deadline = None if timeout == -1 else clock.now + timeout
            while not self._lock.acquire(False):
                if not blocking or (deadline is not None and clock.now >= deadline):
                    return False
                scheduler.wait(self._is_free, deadline and deadline - clock.now)
            return True

        def release(self):
            self._lock.release()

        def locked(self):
            return self._lock.locked()

        def _is_free(self):
            return not self._lock.locked()

        def __exit__(self, *_):
            self._lock.release()

        __enter__ = acquire
        _at_fork_reinit = __init__

    return Lock


def _count_threads(scheduler):
    kind, start_bare = threading.Thread, thread.start_new_thread
    body = "_Thread__bootstrap_inner" if PYTHON2 else "_bootstrap_inner"
    start, join, run = kind.start, kind.join, getattr(kind, body)

    def counted(begin):
        scheduler.add_thread()
        try:
            result = begin()
        except BaseException:
            scheduler.remove_thread()
            raise
        scheduler.sleep(0)  # the new thread goes first, as it usually does, so that the order is always the same
        return result

    def start_thread(self):
        self._keeps_alive = not self.daemon
        counted(lambda: start(self))

    def run_thread(self):
        try:
            run(self)
        finally:
            self._has_ended = True
            scheduler.remove_thread()

    def join_thread(self, timeout=None):
        def has_ended():
            return getattr(self, "_has_ended", False)

        if hasattr(self, "_keeps_alive") and self is not threading.current_thread():
            scheduler.wait(has_ended, None if timeout is None else max(timeout, 0))
            timeout = None if has_ended() else 0
        join(self, timeout)

    def start_bare_thread(function, arguments, *keywords):
        def run_bare():
            try:
                function(*arguments, **dict(*keywords))
            finally:
                scheduler.remove_thread()

        return counted(lambda: start_bare(run_bare, ()))

    kind.start, kind.join, thread.start_new_thread = start_thread, join_thread, start_bare_thread
    setattr(kind, body, run_thread)
