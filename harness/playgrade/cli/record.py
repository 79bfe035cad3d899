"""`playgrade record`: play the reference solution, and keep the game as a check."""

import re
import sys
from itertools import count
from pathlib import Path

import click
from msgspec.structs import replace

from playgrade.authoring.appending import append_to_rubric
from playgrade.authoring.recording import check_of, play_by_hand
from playgrade.authoring.toml_text import check_text
from playgrade.checks.judge import program_for
from playgrade.errors import UsageError
from playgrade.intake.folders import read_submission
from playgrade.programs.hand_in import open_programs
from playgrade.report.terminal import Terminal
from playgrade.rubric.locate import RUBRIC_FILE, find_assignment
from playgrade.rubric.model import ID_PATTERN, Assignment, Check, Step, file_run_by
from playgrade.verdict import Decided


@click.command()
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.option("--id", metavar="ID", help="The new check's id. By default, recorded-1 and so on.")
@click.option("--title", default="", metavar="TEXT", help="What students see it called.")
@click.option("--points", type=click.FloatRange(0, 1_000_000), default=1, show_default=True, metavar="N")
@click.option("--run", metavar="FILE", help="The program to play. By default, the rubric's first.")
@click.option("--argument", "arguments", multiple=True, metavar="WORD", help="A word of the command line. Repeat it.")
@click.option("--provide", multiple=True, metavar="FILE", help="A file beside the rubric, to put with the program.")
@click.option("--end-input", is_flag=True, help="Pass Ctrl-D on to the program, as the end of its input.")
def record(
    assignment_name: str,
    id: str | None,
    title: str,
    points: float,
    run: str | None,
    arguments: tuple[str, ...],
    provide: tuple[str, ...],
    end_input: bool,
) -> None:
    """Play the reference solution, and keep the game as a check.

    The game and its random draws go at the end of the rubric as a dialogue. Ctrl-D stops early and keeps the game
    so far. Ctrl-C, or a crash, leaves the rubric as it was.
    """
    assignment = find_assignment(assignment_name)
    path = assignment.folder / (
        assignment_name.rpartition("/")[2] if assignment_name.endswith(".toml") else RUBRIC_FILE
    )
    if not assignment.reference.is_dir():
        raise UsageError(f"There is no reference solution to play in {assignment.reference}.")
    blank = Check(id=_free_id(assignment, id), title=title, points=points, run=run)
    blank = replace(blank, arguments=list(arguments), provide=list(provide))
    append_to_rubric(path, check_text(replace(blank, dialogue=[Step(exit=0)])), rehearsal=True)
    try:
        check = _play(assignment, blank, end_input)
        block = check_text(check, "Recorded. Delete any number that the handout does not ask for.")
    except UsageError as error:
        raise UsageError(f"{error} The rubric is unchanged.") from None
    terminal = Terminal.for_output()
    # Shown first, so that the game is not lost if the rubric cannot be written.
    for line in ("", *block.splitlines(), ""):
        terminal.line(line)
    append_to_rubric(path, block)
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    terminal.line(f"Added {blank.id} to {click.format_filename(shown)}.")


def _free_id(assignment: Assignment, id: str | None) -> str:
    taken = {check.id for check in assignment.rubric.checks}
    if id in taken:
        raise UsageError(f'The rubric already has a check "{id}". Give another --id.')
    if id is not None and not re.search(ID_PATTERN, id):
        raise UsageError(f'"{id}" cannot be an id. Use letters, digits, "-", "_" and ".", with no spaces.')
    return id or next(each for number in count(1) if (each := f"recorded-{number}") not in taken)


def _play(assignment: Assignment, blank: Check, end_input: bool) -> Check:
    file = file_run_by(blank, assignment.rubric)
    ctrl_d = "ends its input" if end_input else "keeps the game so far"
    Terminal.for_messages().line((f"Playing {file}. Ctrl-D {ctrl_d}; Ctrl-C keeps nothing.", "dim"))
    with open_programs(assignment.rubric, read_submission(assignment.reference)) as programs:
        try:
            program = program_for(blank, assignment, programs)
            return check_of(play_by_hand(program, _ask, _show, end_input=end_input), program, blank)
        except Decided as decided:
            raise UsageError(f"The reference solution cannot be played. {decided.verdict.message}") from None


def _show(reply: str) -> None:
    Terminal.for_output().write("".join(each if each.isprintable() or each in "\n\t" else "" for each in reply))


def _ask(reply: str) -> str | None:
    _show(reply)
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except UnicodeDecodeError:
        raise UsageError(f"What was typed is not {sys.stdin.encoding} text.") from None
    if not (line.endswith("\n") and sys.stdin.isatty()):
        _show(line.rstrip("\r\n") + "\n")
    return line.rstrip("\r\n") if line else None
