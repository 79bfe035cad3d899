"""Tells a crash that this machine causes from one that the student does."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from playgrade.run.records import Ending

WINDOW_LIBRARIES = frozenset({"tkinter", "_tkinter", "Tkinter", "turtle", "pygame"})
_MISSING_MODULE = re.compile(r"No module named '?([\w.]+)")


def obstacle(ending: Ending, absent_files: Collection[str]) -> str | None:
    """Say why this ending proves nothing about the program, if that is so."""
    missing = _MISSING_MODULE.search(ending.message) if "ImportError" in ending.errors else None
    module = missing[1] if missing else ""
    if "TclError" in ending.errors or module.partition(".")[0] in WINDOW_LIBRARIES:
        return "The program opens a window, so a person needs to try it."
    if module and module not in {PurePosixPath(name).stem for name in absent_files}:
        return f"The program imports `{module}`, which is neither in the hand-in nor installed on this machine."
    if "ImportError" in ending.errors and re.search(r"from '(IPython|google\.colab|replit)\b", ending.message):
        return f"The program needs a notebook's own tools ({ending.message}), so a person needs to try it."
    return None
