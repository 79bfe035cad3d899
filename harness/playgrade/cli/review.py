"""`playgrade review`: a local page for marking what needs a person."""

import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from playgrade.cli.shared.mark_notes import login_name
from playgrade.cli.shared.similarity_options import earlier_option, starter_option
from playgrade.report.terminal import Terminal
from playgrade.results.json import valid_text
from playgrade.store.saved_results import require_locks
from playgrade.text.display import counted
from playgrade.verdict import PENDING


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--marker", metavar="NAME", help="The name saved with your marks.  [default: your login name]")
@click.option("--hide-names", is_flag=True, help="Start with students' names hidden.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@click.option("--unconfined", is_flag=True, help="Play students' programs even where this system cannot confine them.")
@starter_option
@earlier_option
def review(
    folder: Path,
    marker: str | None,
    hide_names: bool,
    port: int,
    no_browser: bool,
    unconfined: bool,
    starters: tuple[Path, ...],
    earlier: tuple[Path, ...],
) -> None:
    """Mark what needs a person, in your browser.

    DIR is the output folder of `playgrade grade`. Each mark is saved at once, and the reports there follow.
    """
    from playgrade.review.class_state import ClassState
    from playgrade.review.reports import ReportWriter
    from playgrade.review.server import listening
    from playgrade.similarity.comparison import Options

    require_locks()
    state = ClassState(folder)
    reports = ReportWriter(folder)
    output, messages = Terminal.for_output(), Terminal.for_messages()
    note = partial(messages.paragraph, label=("Note: ", "yellow"))
    if left_out := state.marks_left_out():
        note(f"Marks and comments for students or checks that are gone ({left_out}) are kept, and do not count.")
        note("`playgrade marks` lists them, and carries them over to a new id.")
    marker = valid_text((marker or "").strip() or login_name())[:80]
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) != signal.SIG_IGN:  # as under nohup
            signal.signal(ending, signal.default_int_handler)

    with (
        suppress(KeyboardInterrupt),
        listening(
            state,
            port=port,
            marker=marker,
            hide_names=hide_names,
            unconfined=unconfined,
            similar=Options(starters, earlier),
        ) as server,
        reports.in_background(on_error=note),
    ):
        output.paragraph(f"Marking as {marker}. Open this address, and keep it to yourself:")
        output.line("  ", (server.address, "bold"))
        output.paragraph("Each mark is saved at once. Press Ctrl-C when you have finished.")
        if not no_browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run()

    reports.update(on_wait=partial(messages.line, f"Waiting for a grader that is using {folder}"))
    state.refresh()
    checks = [check for student in state.students.values() for check in student.result.checks]
    waiting = sum(check.status in PENDING for check in checks)
    flagged = sum(bool(check.mark and check.mark.stale) for check in checks)
    output.line()
    output.paragraph(f"The reports in {folder} are up to date. Still waiting for a person: {counted(waiting, 'item')}.")
    if flagged:
        output.paragraph(f"Flagged, because the hand-in or the points have changed since: {counted(flagged, 'mark')}.")


def _has_desktop() -> bool:
    """Whether there is a desktop to open a browser on.

    Without one, Python would start a text browser in this terminal.
    """
    return sys.platform == "darwin" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
