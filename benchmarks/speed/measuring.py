"""Times commands, with all the processes that they start."""

import os
import resource
import subprocess
import threading
import time
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SAMPLE_SECONDS = 1


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    folder: Path
    statuses: Collection[int] = (0,)

    def run(self) -> None:
        done = subprocess.run(self.words, cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode not in self.statuses:
            raise RuntimeError(f"{self.words} gave exit status {done.returncode}:\n{done.stdout}{done.stderr}")


@dataclass(frozen=True)
class Cost:
    wall: float  # seconds
    cpu: float
    megabytes: float  # the most that all the processes held at once, with shared pages counted once


def measure(*commands: Command, cores: int) -> Cost:
    """Run the commands on this many cores, as many at a time, and return what they cost."""
    with on_cores(cores), _sampling_memory() as samples, ThreadPoolExecutor(cores) as threads:
        began, cpu_before = time.perf_counter(), _children_cpu()
        list(threads.map(Command.run, commands))
        return Cost(time.perf_counter() - began, _children_cpu() - cpu_before, max(samples) / 2**20)


def descendants_cpu() -> float:
    """Return the CPU time so far of the live processes that this one started, and of their ended children."""
    return sum(sum(process.cpu_times()[:4]) for process in psutil.Process().children(recursive=True))


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    if len(allowed) < count:
        raise RuntimeError(f"This needs {count} cores, and has {len(allowed)}.")
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


@contextmanager
def _sampling_memory() -> Iterator[list[int]]:
    samples, finished = [0], threading.Event()

    def sample() -> None:
        while not finished.wait(SAMPLE_SECONDS):
            samples.append(sum(map(_bytes_held, psutil.Process().children(recursive=True))))

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        yield samples
    finally:
        finished.set()
        sampler.join()


def _bytes_held(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return int(process.memory_full_info().pss)
    return 0
