"""`playgrade scratch install`: gets the engine that plays Scratch projects."""

import click

from playgrade.report.terminal import Terminal
from playgrade.scratch.installation import engine_folder, find_engine, install_engine


@click.group()
def scratch() -> None:
    """Set up the grading of Scratch projects."""


@scratch.command()
def install() -> None:
    """Download Scratch's engine into a folder of your own.

    This needs Node.js and npm, and takes about 160 MB. The versions are pinned, and no package's install script is
    run. The engine is licensed under the AGPL, and is no part of playgrade.
    """
    terminal = Terminal.for_output()
    if find_engine():
        terminal.line(f"Scratch's engine is already installed, in {engine_folder()}")
        return
    terminal.line("Downloading Scratch's engine (scratch-vm, under the AGPL). This may take a few minutes.")
    terminal.line(f"Installed in {install_engine().folder}")
