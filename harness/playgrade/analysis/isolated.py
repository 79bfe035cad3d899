"""Runs a tool that reads a student's code in a process of its own, where it can stall or crash harmlessly."""

import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

MEMORY_MB = 2048
# The limit is on CPU time. Wall time is only a backstop, and must hold on a crowded machine.
WALL_FACTOR = 10

_INHERITED = ("SYSTEMROOT", "PATH") if os.name == "nt" else ("LD_LIBRARY_PATH",)

_PRELUDE = """
import sys
library, seconds, memory = sys.argv[1:4]
del sys.argv[1:4]
sys.path.append(library)
try:
    import resource
except ImportError:  # Windows, where only the wall time is limited
    pass
else:
    for limit, value in (("CPU", seconds), ("AS", memory), ("CORE", 0)):
        try:
            resource.setrlimit(getattr(resource, "RLIMIT_" + limit), (int(value), int(value)))
        except (ValueError, OSError):  # a lower limit is in force, or the system has no such limit
            pass
"""


def run_isolated(
    package: str, code: str, arguments: Sequence[str] = (), *, seconds: int, folder: Path | None = None, text: str = ""
) -> subprocess.CompletedProcess[str] | None:
    """Run `code`, which imports `package`, with `text` as its input. None means that a limit or a signal ended it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"{package} is not installed")
    # `-I` keeps the working folder off the path, but also the user's own packages, where the tool may be.
    library = Path(spec.origin).parent.parent
    command = [
        sys.executable,
        "-I",
        "-X",
        "utf8",
        "-c",
        _PRELUDE + code,
        str(library),
        str(seconds),
        str(MEMORY_MB << 20),
    ]
    try:
        done = subprocess.run(
            [*command, *arguments],
            input=text,
            cwd=folder,
            env={name: os.environ[name] for name in _INHERITED if name in os.environ},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=seconds * WALL_FACTOR,
        )
    except subprocess.TimeoutExpired:
        return None
    return done if 0 <= done.returncode <= 255 else None  # Windows gives a crash a large status
