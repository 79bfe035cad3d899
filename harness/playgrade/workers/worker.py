"""What runs in each of LocalPool's processes."""

import gc
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from playgrade.workers import tidy_up

# A hand-in's objects live until it is graded. So garbage is looked for after each call, and during one only if it grows
# this far. At Python's own threshold, the search is a tenth of a worker's work.
GC_THRESHOLD = 500_000
CALLS_PER_FULL_SEARCH = 25  # the caches' objects outlive a call

Calls = SimpleQueue[Callable[[], Any] | None]


def serve(descriptor: str, scratch: str) -> None:
    """Answer calls until None comes. Every temporary file goes in `scratch`, so that a death leaves none behind."""
    connection = Connection(int(descriptor))
    os.set_inheritable(connection.fileno(), False)
    tempfile.tempdir = scratch
    gc.set_threshold(GC_THRESHOLD)
    calls: Calls = SimpleQueue()
    listener = threading.Thread(target=_listen, args=(connection, calls, scratch), daemon=True)
    listener.start()
    for number, call in enumerate(iter(calls.get, None)):
        if number == 0:
            gc.freeze()  # the modules that came with the first call stay, so no search for garbage need cover them
        try:
            connection.send(_answer(call))
        except ConnectionError:
            listener.join()
        gc.collect(generation=1 if (number + 1) % CALLS_PER_FULL_SEARCH else 2)
    gc.freeze()  # or the grader would wait while Python looks through every object before it ends


def _answer(call: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        return call(), None
    except Exception as error:
        return None, error


def _listen(connection: Connection, calls: Calls, scratch: str) -> None:
    """Queue the calls that arrive, and end this worker if the connection breaks.

    Reading goes on during a call, so the worker ends as soon as the grader does, however that ends.
    """
    try:
        while call := connection.recv():
            calls.put(call)
    except Exception:
        with suppress(OSError):  # this stops the call first, which could add files while they are being removed
            os.execv(sys.executable, [sys.executable, "-I", tidy_up.__file__, scratch])
        tidy_up.tidy_up(scratch)
    calls.put(None)
