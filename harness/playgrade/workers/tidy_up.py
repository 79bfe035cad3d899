"""A script that a worker turns into when its grader has gone. It ends the worker's tools and removes its files."""

import os
import shutil
import signal
import sys
import time

# A run ends when its warm parent sees that the worker has, and may add a file until then.
RETRY_SECONDS = (0, 0.05, 0.2, 1, 3)


def tidy_up(scratch: str) -> None:
    """Remove this folder, and kill this process with its group."""
    for pause in RETRY_SECONDS:
        time.sleep(pause)
        shutil.rmtree(scratch, ignore_errors=True)
        if not os.path.lexists(scratch):
            break
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.killpg(os.getpid(), signal.SIGTERM)  # the worker's tools may be writing too
    tidy_up(sys.argv[1])
