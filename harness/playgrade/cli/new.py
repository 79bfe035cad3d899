"""`playgrade new`: a starting rubric, drawn from a solution."""

from pathlib import Path
from typing import get_args

import click

from playgrade.authoring.scaffold import create_assignment
from playgrade.report.terminal import Terminal
from playgrade.rubric.model import Wording


@click.command()
@click.argument("name")
@click.option(
    "--from",
    "solution",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="SOLUTION.py",
    help="The model solution. Without it, you get a small example to replace.",
)
@click.option(
    "--wording",
    type=click.Choice(get_args(Wording)),
    default="free",
    show_default=True,
    help="Whether students may use their own words, must print the solution's, or must print those and no more.",
)
@click.option(
    "--example",
    "examples",
    multiple=True,
    metavar="LINE",
    help="A line to type, a command line, or a call like 'f([1, 2])'. Repeat it for further lines and runs.",
)
def new(name: str, solution: Path | None, wording: Wording, examples: tuple[str, ...]) -> None:
    """Start an assignment from its solution.

    Writes specs/NAME/ and reference/NAME/, with checks that compare students' programs with the solution, and
    prints what it assumed may be typed. Nothing is overwritten.
    """
    draft = create_assignment(name, solution, Path(), wording, examples)
    terminal = Terminal.for_output()
    terminal.line(f"Wrote specs/{name}/rubric.toml and reference/{name}/. The solution passes every check:")
    width = max(len(check.id) for check in draft.checks)
    for check in draft.checks:
        terminal.line("  ", (check.id.ljust(width), "bold"), "  ", check.title or "Passes the linter")
    if draft.assumptions:
        terminal.line()
        terminal.line("It assumes the following. Correct the rubric where your handout differs.")
    for assumption in draft.assumptions:
        terminal.paragraph(assumption, indent=2, label=("- ", "dim"))
    for note in draft.notes:
        terminal.line()
        terminal.paragraph(note, label=("Note: ", "yellow"))
    for warning in draft.warnings:
        terminal.line()
        terminal.paragraph(warning, "bold", label=("WARNING: ", "red"))
    terminal.line()
    terminal.line("Fit the rubric to your handout, then test it:")
    terminal.command(["playgrade", "verify", name], indent=2)
