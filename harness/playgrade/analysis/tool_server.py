"""A script that imports a tool once, and forks a process for each use. It never reads a student's code itself.

Its arguments are the tool's library folder and the modules to import. Each line of its input is a request in JSON, and
each line of its output is the exit status of that process.
"""

import gc
import importlib
import json
import os
import signal
import sys
import traceback
from typing import Any, NoReturn


def serve(library: str, *modules: str) -> None:
    sys.path.append(library)
    for module in modules:
        importlib.import_module(module)
    gc.freeze()
    for line in sys.stdin:
        if not (pid := os.fork()):
            _run(json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


def _run(request: dict[str, Any]) -> NoReturn:
    """Run the request's code as `python -c` would, on its three files in place of the standard streams."""
    status = 1
    try:
        signal.alarm(request["wall_seconds"])
        for descriptor, path in enumerate(request["streams"]):
            os.dup2(os.open(path, os.O_RDWR), descriptor)
        os.chdir(request["folder"])
        sys.argv = ["-c", *request["arguments"]]
        exec(request["code"], {"__name__": "__main__"})
        status = 0
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


if __name__ == "__main__":
    serve(*sys.argv[1:])
