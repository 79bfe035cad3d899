"""Runs tasks on any executor, and outlives the death of its workers."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from itertools import chain, islice
from typing import TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")
ExecutorFactory = Callable[[int], Executor]  # takes the number of workers

MAX_TRIES_ALONE = 2  # one death may be the machine's doing, such as its out-of-memory killer
TASKS_PER_WORKER = 2  # one running and one queued, so that no worker idles and memory does not grow with the class


def run_tasks(
    work: Callable[[Task], Answer], tasks: Iterable[Task], new_executor: ExecutorFactory, workers: int
) -> Generator[tuple[Task, Answer | None], None, None]:
    """Yield each task with its answer, as they finish. A task that keeps killing its worker has the answer None."""
    remaining = iter(tasks)
    for first in remaining:
        suspects = yield from _run_until_broken(work, chain([first], remaining), new_executor, workers)
        for suspect in suspects:
            yield from _run_alone(work, suspect, new_executor)


def _run_alone(
    work: Callable[[Task], Answer], task: Task, new_executor: ExecutorFactory
) -> Iterator[tuple[Task, Answer | None]]:
    for _ in range(MAX_TRIES_ALONE):
        if not (yield from _run_until_broken(work, iter([task]), new_executor, 1)):
            return
    yield task, None


def _run_until_broken(
    work: Callable[[Task], Answer], tasks: Iterator[Task], new_executor: ExecutorFactory, workers: int
) -> Generator[tuple[Task, Answer], None, list[Task]]:
    """Run tasks on one executor until they run out or a worker dies. Return those that were lost with it."""
    executor = new_executor(workers)
    running: dict[Future[Answer], Task] = {}
    lost: list[Task] = []
    try:
        while True:
            for task in islice(tasks, 0 if lost else workers * TASKS_PER_WORKER - len(running)):
                try:
                    running[executor.submit(work, task)] = task
                except BrokenExecutor:
                    lost.append(task)
                    break
            if not running:
                return lost
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                task = running.pop(future)
                if isinstance(future.exception(), BrokenExecutor):
                    lost.append(task)
                else:
                    yield task, future.result()
    finally:
        executor.shutdown(cancel_futures=bool(running or lost))
