"""`check --watch`: checks again whenever the hand-in is saved."""

import time
from collections.abc import Callable
from typing import NoReturn

from playgrade.errors import UsageError
from playgrade.intake.names import is_program
from playgrade.intake.submission import Submission
from playgrade.report.terminal import Terminal

POLL_SECONDS = 0.3


def watch(read: Callable[[], Submission], check: Callable[[Submission], object]) -> NoReturn:
    """Check the hand-in, and again after each change, until Ctrl-C.

    It compares contents, so it works on any drive, and with any editor's way of saving.
    """
    terminal = Terminal.for_output()
    submission = read()
    while True:
        check(submission)
        terminal.line()
        terminal.paragraph("Waiting for you to save a change. Press Ctrl-C to stop.", "dim")
        submission = _next_version(read, submission)
        terminal.line()
        terminal.line(("-" * terminal.width, "dim"))


def _next_version(read: Callable[[], Submission], checked: Submission) -> Submission:
    # Other files count from now on: one of them may be where this very output goes.
    known = _poll(read) or checked
    if _programs(known) != _programs(checked):
        known = checked
    previous = None
    # A save can take several steps, so the files must look the same twice.
    while (current := _poll(read)) is None or current == known or current != previous:
        previous = current
    return current


def _poll(read: Callable[[], Submission]) -> Submission | None:
    time.sleep(POLL_SECONDS)
    began = time.monotonic()
    try:
        return read()
    except UsageError:  # some editors delete a file before they write it
        return None
    finally:
        time.sleep(min(3, 4 * (time.monotonic() - began)))  # a large folder must not keep a laptop busy


def _programs(submission: Submission) -> dict[str, bytes]:
    return {name: content for name, content in submission.files.items() if is_program(name)}
