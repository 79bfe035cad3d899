"""Tells a crash that this machine causes from one that the student does."""

import re
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath

from playgrade.run.endings import TOO_MANY_THREADS
from playgrade.run.other_pythons import absent_name
from playgrade.run.records import Ending

WINDOW_LIBRARIES = frozenset({"tkinter", "_tkinter", "Tkinter", "turtle", "pygame"})
_OPENS_KEYBOARD = re.compile(r"\b(?:open|fdopen|os\.read)\(\s*(?:0\b|sys\.stdin\.fileno)")
_MISSING_MODULE = re.compile(r"No module named '?([\w.]+)")

NEEDS_NETWORK = "The program uses the network, which is not allowed during grading, so a person needs to look at it."
NEEDS_PROCESS = (
    "The program starts another program, which is not allowed during grading, so a person needs to look at it."
)
NEEDS_WINDOW = "The program opens a window, so a person needs to try it."
NEEDS_THREADS = "The program starts more threads than its limits allow, so a person needs to look at it."
NEEDS_FILES = "The program keeps more files open than is allowed during grading, so a person needs to look at it."
NEEDS_LOCALE = "The program needs a locale that grading does not have, so a person needs to look at it."
# By what the error says, since libraries wrap one error in another.
_REFUSED = {
    "using the network is not allowed": NEEDS_NETWORK,
    "starting another program is not allowed": NEEDS_PROCESS,
    "opening a window is not allowed": NEEDS_WINDOW,
    "can't start new thread": NEEDS_THREADS,
    "] Too many open files": NEEDS_FILES,
    "unsupported locale setting": NEEDS_LOCALE,
    "formatting is not possible using the 'C' locale": NEEDS_LOCALE,
}
_OTHER_COMPUTER = re.compile(
    r"is not set in the environment$|cannot open shared object file|^unknown encoding: (?i:mbcs|ansi|oem)$"
    r"|cannot instantiate '?WindowsPath|No such file or directory: '(?:CON|NUL|CONIN\$|CONOUT\$)'"
)
_DENIED = re.compile(r"\[Errno (1|13|18|30)\] ")  # EPERM, EACCES, EXDEV and EROFS


def environment_fault(ending: Ending, absent_files: Collection[str]) -> str | None:
    """Return why the grading machine, and not the program, caused this ending, or None."""
    if ending.normal:
        return None
    missing = _MISSING_MODULE.search(ending.message) if "ImportError" in ending.errors else None
    module = missing[1] if missing else ""
    if "TclError" in ending.errors or module.partition(".")[0] in WINDOW_LIBRARIES:
        return NEEDS_WINDOW
    if module and module not in {PurePosixPath(name).stem for name in absent_files}:
        return f"The program imports `{module}`, which is neither in the hand-in nor installed on this machine."
    if ending.errors and (name := absent_name(ending.errors[0], ending.message)):
        return (
            f"The program uses `{name}`, which Python has only on another system or in another version, "
            "so a person needs to try it."
        )
    if _OTHER_COMPUTER.search(ending.message):
        return (
            f"The program needs something of its own computer's, so a person needs to try it. It {ending.description}."
        )
    return _confinement_fault(ending)


def unobserved_read_fault(ending: Ending, code: Iterable[str]) -> str | None:
    """Return a reason for review if a stalled program may be reading the keyboard directly.

    The probe knows of a wait for input only where it goes through `sys.stdin`.
    """
    if ending.how == "stalled" and any(map(_OPENS_KEYBOARD.search, code)):
        return "The program opens the keyboard as a file, where the grader cannot type, so a person needs to try it."
    return None


def _confinement_fault(ending: Ending) -> str | None:
    """Return a reason for review if the run ended because confinement refused it something."""
    if ending == TOO_MANY_THREADS:
        return NEEDS_THREADS
    for words, reason in _REFUSED.items():
        if words in ending.message:
            return reason
    if _DENIED.match(ending.message):
        return (
            "The program reaches outside its own folder or process, which is not allowed during grading, "
            f"so a person needs to look at it. It {ending.description}."
        )
    return None
