"""What the commands say about people's marks."""

import getpass
import shlex
from pathlib import Path

from playgrade.report.terminal import Terminal
from playgrade.store.uncounted_marks import MarkedClass


def print_uncounted_marks(terminal: Terminal, folder: Path) -> bool:
    """Name the marks and comments that no longer count, and say whether there are any."""
    uncounted = MarkedClass(folder).uncounted()
    checks = [f"{check}: {', '.join(students)}" for check, students in uncounted.by_check.items()]
    for place, names, option in (
        ("on a check that is no longer in the rubric", checks, "--move-check"),
        ("under an id that is no longer in the class", uncounted.students, "--move-student"),
    ):
        if names:
            terminal.line()
            terminal.paragraph(f"Marked {place}, so those marks are not counted ({len(names)})", "yellow")
            for name in names:
                terminal.paragraph(name, indent=2)
            terminal.line("To carry them over: ", shlex.join(["playgrade", "marks", str(folder), option, "OLD", "NEW"]))
    return bool(checks or uncounted.students)


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "marker"
