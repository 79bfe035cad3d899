"""An executor of worker processes on this machine.

The standard library's process pool does not do here. Its workers share one queue, so a worker killed in the middle
of an answer hangs the grader; they outlive a killed grader; and they start with the current folder on their import
path, where a student's random.py may lie.
"""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_START = "import sys; sys.path[:] = sys.argv[3:]; from playgrade.workers.worker import serve; serve(*sys.argv[1:3])"
GRACE_SECONDS = 5  # for an idle worker to tidy up and end


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _cores_to_pin(workers: int) -> Iterator[int]:
    """Return a core for each worker where there are as many workers as cores, and otherwise none.

    A worker and its program take turns, and waking each other across cores costs more than the turn itself. With any
    other number of workers, the system is better at finding them a free core.
    """
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
    return iter(sorted(cores) if len(cores) == workers else [])


class LocalPool(Executor):
    """An executor whose calls run in worker processes.

    Each thread hands its calls to a process of its own. A call whose process dies raises BrokenExecutor.
    """

    def __init__(self, workers: int) -> None:
        self._threads = ThreadPoolExecutor(workers)
        self._workers: dict[int, _Worker] = {}
        self._lock = threading.Lock()
        self._abandoned = False
        self._cores = _cores_to_pin(workers)
        self._core_of: dict[int, int | None] = {}  # by thread

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._threads.submit(self._call, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop the workers, and always wait for them.

        With `cancel_futures`, calls that have begun are abandoned too.
        """
        if cancel_futures:
            with self._lock:
                self._abandoned = True
                for worker in self._workers.values():
                    worker.kill()
        self._threads.shutdown(cancel_futures=cancel_futures)
        for worker in self._workers.values():
            worker.ask_to_stop()
        while self._workers:
            self._workers.popitem()[1].clean_up()

    def _call(self, function: Callable[[], Any]) -> Any:
        thread = threading.get_ident()
        with self._lock:
            if self._abandoned:
                raise BrokenExecutor("the pool was shut down")
            if thread not in self._core_of:
                self._core_of[thread] = next(self._cores, None)
            worker = self._workers[thread] = self._workers.get(thread) or _Worker(self._core_of[thread])
        try:
            worker.connection.send(function)
            answer, error = worker.connection.recv()
        except (EOFError, OSError) as death:
            with self._lock:
                del self._workers[thread]
            worker.kill()
            worker.clean_up()
            raise BrokenExecutor("a worker died") from death
        if error:
            raise error
        return answer


class _Worker:
    """One worker process: a fresh interpreter, which inherits neither the store's connection nor its lock."""

    def __init__(self, core: int | None) -> None:
        self._scratch = tempfile.mkdtemp(prefix="playgrade-")
        self.connection, worker_end = multiprocessing.Pipe()
        with worker_end:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, str(worker_end.fileno()), self._scratch, *sys.path],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[worker_end.fileno()],
                start_new_session=True,  # out of the terminal's reach, Ctrl-C cannot pass for a student's crash
            )
        if core is not None:
            with suppress(OSError):
                os.sched_setaffinity(self._process.pid, {core})
                # Whichever of a worker and its program writes then carries on until it waits, and is not interrupted.
                os.sched_setscheduler(self._process.pid, os.SCHED_BATCH, os.sched_param(0))

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)

    def ask_to_stop(self) -> None:
        with suppress(OSError):
            self.connection.send(None)

    def clean_up(self) -> None:
        try:
            self._process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self.kill()
            self._process.wait()
        self.connection.close()
        shutil.rmtree(self._scratch, ignore_errors=True)
