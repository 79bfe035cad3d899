"""`playgrade marks`: carries people's marks over to a new id, or restores them."""

from functools import partial
from pathlib import Path

import click

from playgrade.cli.shared.mark_notes import login_name, print_uncounted_marks
from playgrade.report.folder import write_reports
from playgrade.report.terminal import Terminal
from playgrade.store.mark_log import MarkLog
from playgrade.store.read_class import read_graded
from playgrade.store.saved_results import locked, require_locks
from playgrade.store.uncounted_marks import MarkedClass

Move = tuple[str, str] | None


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--move-check", nargs=2, metavar="OLD NEW", help="Carry marks over to a check's new id.")
@click.option("--move-student", nargs=2, metavar="OLD NEW", help="Carry marks over to a student's new id.")
@click.option("--restore", is_flag=True, help="Replace damaged or missing marks with their backup.")
def marks(folder: Path, move_check: Move, move_student: Move, restore: bool) -> None:
    """List, carry over or restore marks that do not count.

    DIR is the output folder of `playgrade grade`. With no option, nothing changes.
    """
    require_locks()
    output = Terminal.for_output()
    if restore:
        kept = MarkLog(folder).restore()
        output.paragraph("The marks are restored." + (f" The file that was there is kept as {kept}." if kept else ""))
    for move, ids in ((MarkedClass.move_check, move_check), (MarkedClass.move_student, move_student)):
        if ids:
            moved, left = move(MarkedClass(folder), *ids, login_name())
            output.paragraph(f"Marks and comments moved from {ids[0]} to {ids[1]}: {moved}.")
            if left:
                output.paragraph(f"Not moved, since a person has marked {ids[1]} there already: {left}.")
    if restore or move_check or move_student:
        with locked(folder, partial(Terminal.for_messages().line, f"Waiting for a grader that is using {folder}")):
            write_reports(folder, *read_graded(folder))
    if not print_uncounted_marks(output, folder):
        output.paragraph("Every mark and comment counts.")
