"""The options that `similar` and `review` share."""

from pathlib import Path

import click

starter_option = click.option(
    "--starter",
    "starters",
    metavar="PATH",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A file or folder of code that you handed out, which is no sign of copying. May be repeated.",
)
earlier_option = click.option(
    "--earlier",
    metavar="DIR",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="An earlier term's output folder, to look for similar programs in too. May be repeated.",
)
