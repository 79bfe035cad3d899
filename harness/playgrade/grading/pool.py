"""Worker processes on this machine, which never outlive the grader."""

import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class LocalPool(ProcessPoolExecutor):
    """Each worker watches a pipe that only the grader holds open, and ends when that closes, however it closes."""

    def __init__(self, workers: int) -> None:
        # Spawned, not forked: a worker inherits neither the store's connection nor its lock.
        context = multiprocessing.get_context("spawn")
        self._scratch = tempfile.mkdtemp(prefix="playgrade-")
        self._watched_end, self._lifeline = context.Pipe(duplex=False)
        arguments = (self._watched_end, self._scratch, os.getcwd())
        with _safe_to_spawn():
            super().__init__(workers, context, _start_worker, arguments)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with _safe_to_spawn():
            return super().submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """With `cancel_futures`, work that has begun is abandoned too."""
        if cancel_futures:
            self._lifeline.close()
        try:
            super().shutdown(wait, cancel_futures=cancel_futures)
        finally:
            self._lifeline.close()
            self._watched_end.close()
            shutil.rmtree(self._scratch, ignore_errors=True)


@contextmanager
def _safe_to_spawn() -> Iterator[None]:
    """Shield a new interpreter from Ctrl-C, and from the current folder, where it would import a student's random.py."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    here = os.getcwd()
    try:
        os.chdir(os.sep)
        yield
    finally:
        os.chdir(here)
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(lifeline: Connection, scratch: str, folder: str) -> None:
    # Out of the terminal's reach, Ctrl-C cannot pass for a student's crash.
    os.setsid()
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    os.chdir(folder)
    tempfile.tempdir = scratch
    threading.Thread(target=_end_with_the_grader, args=(lifeline, scratch), daemon=True).start()


def _end_with_the_grader(lifeline: Connection, scratch: str) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    shutil.rmtree(scratch, ignore_errors=True)
    os.killpg(os.getpid(), signal.SIGKILL)
