"""Finds the interpreters that students' programs run under."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PYTHON2_SETTING = "PLAYGRADE_PYTHON2"
_PRINT_PYTHON2_PATH = "import sys; sys.stdout.write(sys.executable if sys.version_info[:2] == (2, 7) else '')"


def find_interpreter(version: str) -> str | None:
    return sys.executable if version == "3" else find_python2()


def find_python2() -> str | None:
    """Return a Python 2.7 that really starts, if any. Where the setting names one, no other is tried."""
    return _find_python2(os.environ.get(PYTHON2_SETTING, ""), os.environ.get("PATH", ""))


def how_to_get_python2() -> str:
    if setting := os.environ.get(PYTHON2_SETTING):
        return f"{PYTHON2_SETTING} is set to {setting}, which does not start Python 2.7. Correct it or unset it."
    return f"Install one (`pyenv install 2.7.18`, or conda-forge's python=2.7), or set {PYTHON2_SETTING} to its path."


@cache
def _find_python2(setting: str, path: str) -> str | None:
    for candidate in [setting] if setting else _candidates(path):
        try:
            tried = subprocess.run(
                [candidate, "-E", "-S", "-c", _PRINT_PYTHON2_PATH],
                capture_output=True,
                timeout=30,
                stdin=subprocess.DEVNULL,
            )
        except (OSError, subprocess.TimeoutExpired):
            continue
        if tried.returncode == 0 and tried.stdout:
            return os.fsdecode(tried.stdout)  # the interpreter itself, where the candidate is a shim
    return None


def _candidates(path: str) -> Iterator[str]:
    # pyenv's own folders come first: its shims on PATH are slow, and dead unless 2.7 is switched on.
    pyenv = Path(os.environ.get("PYENV_ROOT") or os.path.expanduser("~/.pyenv"))
    yield from map(str, sorted(pyenv.glob("versions/2.7*/bin/python"), reverse=True))
    for name in ("python2.7", "python2", "python"):
        for folder in path.split(os.pathsep):
            if found := shutil.which(name, path=folder):
                yield found
