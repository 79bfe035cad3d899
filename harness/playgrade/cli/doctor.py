"""`playgrade doctor`: what protects this machine from students' programs."""

import platform
import sys

import click

from playgrade.process.confinement import Confinement, missing_protection
from playgrade.process.fork_server import fork_server
from playgrade.process.interpreters import find_python2, how_to_get_python2
from playgrade.process.portability import is_portable
from playgrade.process.transport import HarnessFault
from playgrade.report.terminal import Terminal

PURPOSES = {
    "limits": "CPU time, memory, threads and file size",
    "landlock": "files",
    "seccomp": "sockets, signals and new processes",
    "namespaces": "an empty network, as a second barrier",
    "mounts": "files, in place of Landlock",
    "unprivileged-user": "files that are closed to other users, as a last resort",
    "sandbox-exec": "files, sockets, signals and new processes",
}


@click.command()
def doctor() -> None:
    """Say how far programs are confined on this machine.

    It sets up each layer, and then runs small programs that misbehave, against scratch files and a listener of its own.
    """
    terminal = Terminal.for_output()
    if is_portable():
        terminal.paragraph(f"Programs are not confined: {missing_protection()}.")
        terminal.paragraph(
            "That is enough to check your own work. `playgrade grade` runs only with --unconfined, "
            "and on Windows only inside WSL2."
        )
        return
    _examine(terminal, f"Python {platform.python_version()}", sys.executable)
    terminal.line()
    if python2 := find_python2():
        _examine(terminal, "Python 2.7", python2)
    else:
        terminal.line(("Python 2.7", "bold"), " was not found. Only a rubric that accepts it needs it.")
        terminal.paragraph(how_to_get_python2(), indent=2)


def _examine(terminal: Terminal, name: str, interpreter: str) -> None:
    # Imported here: `playgrade --help` loads this module too.
    from playgrade.run.self_test import run_self_test

    terminal.line((name, "bold"), f" ({interpreter})")
    try:
        problems = fork_server(interpreter, Confinement.BEST).problems
        stopped = run_self_test(interpreter)
    except HarnessFault as fault:
        terminal.paragraph(f"It cannot run programs: {fault}", "red", indent=2)
        return
    terminal.line("  Layers")
    for layer, problem in problems.items():
        _row(terminal, not problem, ("holds", "missing"), f"{layer}: {problem or PURPOSES[layer]}")
    terminal.line("  A program that tried to")
    for attempt, was_stopped in stopped.items():
        _row(terminal, was_stopped, ("stopped", "ALLOWED"), attempt)
    terminal.paragraph(_conclusion(interpreter, all(stopped.values())), indent=2)


def _row(terminal: Terminal, is_good: bool, words: tuple[str, str], text: str) -> None:
    terminal.paragraph(text, indent=4, label=(f"{words[0]:9}", "green") if is_good else (f"{words[1]:9}", "red"))


def _conclusion(interpreter: str, all_stopped: bool) -> str:
    if missing := missing_protection(interpreter=interpreter):
        return f"Programs are not fully confined: {missing}. `playgrade grade` runs them only with --unconfined."
    if not all_stopped:
        return "The layers were set up, but did not stop everything. Grade untrusted programs on another machine."
    return "Programs are confined."
