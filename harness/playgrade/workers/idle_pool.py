"""Worker processes for a grader on another machine, which may vanish without a word."""

import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from playgrade.workers.pool import LocalPool

T = TypeVar("T")


class IdleTimeoutPool:
    """A pool whose processes and their files go once it has been idle for a while. A later call starts new ones."""

    def __init__(self, workers: int, idle_seconds: float) -> None:
        self._workers, self._idle_seconds = workers, idle_seconds
        self._lock = threading.Lock()
        self._pool: LocalPool | None = None
        self._timer: threading.Timer | None = None
        self._calls = 0
        self._is_closed = False

    def call(self, function: Callable[[], T]) -> T:
        with self._lock:
            if self._is_closed:
                raise BrokenExecutor("the pool was shut down")
            self._pool = self._pool or LocalPool(self._workers)
            answer = self._pool.submit(function)
            self._calls += 1
        try:
            return answer.result()
        finally:
            with self._lock:
                self._calls -= 1
                self._restart_timer()

    def close(self) -> None:
        """Shut the pool down, abandoning calls that have begun and refusing later ones."""
        with self._lock:
            self._is_closed = True
            self._shut_down(cancel_futures=True)

    def _restart_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(self._idle_seconds, self._shut_down_if_idle)
        self._timer.daemon = True
        self._timer.start()

    def _shut_down_if_idle(self) -> None:
        with self._lock:
            if not self._calls:
                self._shut_down(cancel_futures=False)

    def _shut_down(self, *, cancel_futures: bool) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=cancel_futures)
            self._pool = None
