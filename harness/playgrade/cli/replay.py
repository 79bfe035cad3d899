"""`playgrade replay`: one game again, in full."""

from pathlib import Path

import click

from playgrade.cli.shared.hand_in import read_hand_in
from playgrade.grading.replay import replay_game
from playgrade.report.evidence_text import print_whole_game
from playgrade.report.terminal import Terminal
from playgrade.rubric.locate import find_assignment


@click.command()
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.argument("path", type=click.Path(exists=True, path_type=Path), default=".")
@click.option("--game", required=True, metavar="TOKEN", help="The game, as `check` or a feedback page names it.")
def replay(assignment_name: str, path: Path, game: str) -> None:
    """Play one game again and show all of it.

    The program in PATH, as it is now, gets the same typed lines and the same random draws.
    """
    assignment = find_assignment(assignment_name)
    print_whole_game(Terminal.for_output(), replay_game(assignment, read_hand_in(assignment, path), game))
