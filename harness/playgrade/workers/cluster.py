"""An executor on a Dask cluster. This is the only module that knows Dask."""

import asyncio
import logging
import pickle
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from playgrade.errors import UsageError
from playgrade.workers.idle_pool import IdleTimeoutPool

try:
    import distributed
except ImportError as error:
    raise UsageError("--scheduler needs Dask. Install playgrade with its extra: pip install '.[dask]'") from error

Client: Any = distributed.Client  # these have no annotations
Security: Any = distributed.Security
rpc: Any = distributed.rpc
P = ParamSpec("P")
T = TypeVar("T")

CONNECT_SECONDS = 10
IDLE_SECONDS = 30  # after which a worker tidies up, in case the grader was killed
MIN_WORKERS = 32  # jobs are sent ahead as if for this many, so that workers who join later find some

_pools: dict[str, IdleTimeoutPool] = {}  # on a Dask worker: one for each class being graded
_pools_lock = threading.Lock()


class Cluster(Executor):
    """An executor that runs calls on Dask's workers.

    It outlives `shutdown`, so one connection serves however many executors a class needs.
    """

    def __init__(self, client: Any) -> None:
        self._token = secrets.token_hex(8)
        self._client = client
        self._tasks: dict[Future[Any], Any] = {}  # Dask cancels a task that nobody refers to

    @property
    def workers(self) -> int:
        return max(MIN_WORKERS, int(sum(self._client.nthreads().values())))

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        answer: Future[T] = Future()
        # Pickled here, or Dask would look through every hand-in for tasks of its own.
        call = pickle.dumps(partial(fn, *args, **kwargs))
        if self._client.status != "running":
            raise _lost_scheduler()
        self._tasks[answer] = self._client.submit(_call_in_subprocess, self._token, call, pure=False)
        self._tasks[answer].add_done_callback(partial(self._copy_result, answer))
        return answer

    def clean_up(self) -> None:
        """Stop what is still running, and take the class's files off the workers."""
        if self._client.status == "running":
            with suppress(OSError):
                self._client.cancel(list(self._tasks.values()))
                self._client.run(_close_pool, self._token, on_error="ignore")

    def _copy_result(self, answer: Future[Any], task: Any) -> None:
        try:
            answer.set_result(task.result())
        except (UsageError, BrokenExecutor) as error:
            answer.set_exception(error)
        except distributed.KilledWorker:
            answer.set_exception(BrokenExecutor("a worker died"))
        except (CancelledError, Exception) as error:
            is_lost = task.cancelled() or self._client.status != "running"
            advice = "The scheduler and the workers need the same playgrade as this machine."
            broken = UsageError(f"The cluster could not run playgrade ({type(error).__name__}: {error}). {advice}")
            answer.set_exception(_lost_scheduler() if is_lost else broken)
        finally:
            del self._tasks[answer]


@contextmanager
def open_cluster(address: str, on_wait: Callable[[], None]) -> Iterator[Cluster]:
    logging.disable()  # Dask logs tracebacks, and what matters comes back as an exception
    try:
        asyncio.run(asyncio.wait_for(_confirm_scheduler(address), CONNECT_SECONDS))
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # whatever listens there may answer anything
        advice = "Give the address that `dask scheduler` prints after `Scheduler at`."
        cause = str(error).rstrip(".") or f"none answered in {CONNECT_SECONDS} seconds"
        raise UsageError(f"Cannot reach a Dask scheduler at {address}: {cause}. {advice}") from error
    with client:
        try:
            if not client.nthreads():
                on_wait()
                client.wait_for_workers(1)
        except OSError as error:
            raise _lost_scheduler() from error
        cluster = Cluster(client)
        try:
            yield cluster
        finally:
            cluster.clean_up()


async def _confirm_scheduler(address: str) -> None:
    """Raise an error unless a Dask scheduler listens at the address.

    Given any other address, such as the dashboard's or a worker's, a client hangs or ends in a traceback.
    """
    async with rpc(address, connection_args=Security().get_connection_args("client")) as listener:
        kind = (await listener.identity())["type"]
    if kind != "Scheduler":
        raise ValueError(f"that is a {kind.lower()}'s address")


def _lost_scheduler() -> UsageError:
    return UsageError("The scheduler has gone. Results saved so far are kept, and the same command carries on.")


def _call_in_subprocess(token: str, call: bytes) -> Any:
    """Run a pickled call in a worker process of playgrade's own, as it would run locally.

    Dask's threads share one process.
    """
    with _pools_lock:
        pool = _pools.setdefault(token, IdleTimeoutPool(distributed.get_worker().state.nthreads, IDLE_SECONDS))
    return pool.call(pickle.loads(call))


def _close_pool(token: str) -> None:
    """Close a class's pool on this Dask worker.

    The closed pool stays listed, so that a task which starts late opens no other.
    """
    if pool := _pools.get(token):
        pool.close()
