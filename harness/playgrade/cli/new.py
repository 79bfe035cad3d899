"""`playgrade new`: a starting rubric, drawn from a solution."""

from pathlib import Path

import click

from playgrade.authoring.scaffold import create_assignment
from playgrade.report.terminal import Terminal


@click.command()
@click.argument("name")
@click.option(
    "--from",
    "solution",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="SOLUTION.py",
    help="The model solution. Without it, you get a small example to replace.",
)
def new(name: str, solution: Path | None) -> None:
    """Start an assignment from its solution.

    Plays the solution, and writes specs/NAME/ and reference/NAME/ with checks of its games, its handling of bad
    input and its functions. Nothing is overwritten.
    """
    draft = create_assignment(name, solution, Path())
    terminal = Terminal.for_output()
    terminal.line(f"Wrote specs/{name}/rubric.toml and reference/{name}/. The solution passes every check:")
    width = max(len(check.id) for check in draft.checks)
    for check in draft.checks:
        terminal.line("  ", (check.id.ljust(width), "bold"), "  ", check.title or "Passes the linter")
    for note in draft.notes:
        terminal.line()
        terminal.paragraph(note, label=("Note: ", "yellow"))
    terminal.line()
    terminal.line("Fit the rubric to your handout, then test it:")
    terminal.command(["playgrade", "verify", name], indent=2)
