"""`playgrade grade`: a class, to a folder of reports."""

from functools import partial
from pathlib import Path

import click

from playgrade.checks.oracle import resolve_oracles
from playgrade.cli.progress import progress_bar
from playgrade.cli.status import ExitStatus
from playgrade.errors import UsageError
from playgrade.grading.batch import DEFAULT_OUT, grade_class, list_hand_ins
from playgrade.grading.fingerprint import fingerprint_grader
from playgrade.grading.pool import LocalPool, available_cores
from playgrade.grading.results import FORMAT, Results
from playgrade.grading.store import open_store
from playgrade.report.folder import write_reports
from playgrade.report.summary_text import print_summary
from playgrade.report.terminal import Terminal
from playgrade.rubric.locate import find_assignment
from playgrade.run.confinement import Confinement, layers, missing_protection


@click.command()
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where the results go.  [default: graded/NAME]",
)
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Hand-ins graded at once.  [default: one for each core]"
)
@click.option("--unconfined", is_flag=True, help="Go on even where this system cannot confine students' programs.")
def grade(assignment_name: str, source: Path, out: Path | None, jobs: int | None, unconfined: bool) -> ExitStatus:
    """Grade a class, and write its reports.

    SOURCE is a folder with one subfolder for each student. Results are saved as they finish: the same command
    resumes after an interruption, and later grades only what has changed.
    """
    assignment = find_assignment(assignment_name)
    out = out or Path(DEFAULT_OUT, assignment.name)
    hand_ins, old_reports = list_hand_ins(source, out)
    confinement = _confinement(unconfined)
    assignment = resolve_oracles(assignment)
    header = Results(FORMAT, assignment.name, (), assignment.title, layers())

    messages = Terminal.for_messages()
    for folder in old_reports:
        messages.paragraph(f"{folder} holds reports, so it is not taken for a hand-in.", label=("Note: ", "yellow"))
    with open_store(out, on_wait=partial(messages.line, f"Waiting for another grader that is using {out}")) as store:
        try:
            with progress_bar("Grading", len(hand_ins)) as advance:
                ids, reused = grade_class(
                    assignment,
                    hand_ins,
                    store,
                    grader_fingerprint=fingerprint_grader(assignment, leave_out=[out, source]),
                    confinement=confinement,
                    new_executor=LocalPool,
                    workers=jobs or available_cores(),
                    on_done=advance,
                )
            summary = write_reports(out, header, map(store.load, ids))
        except KeyboardInterrupt:
            messages.paragraph("Interrupted. What was graded is saved, and the same command carries on from there.")
            return ExitStatus.INTERRUPTED

    print_summary(Terminal.for_output(), assignment.title, summary, reused, out)
    return ExitStatus.ERROR if summary.errors else ExitStatus.DONE


def _confinement(unconfined: bool) -> Confinement:
    if unconfined:
        return Confinement.BEST
    if missing := missing_protection():
        raise UsageError(
            f"Students' programs cannot be fully confined here: {missing.rstrip('.')}.\n"
            "`playgrade doctor` says which layers hold. To accept the risk and grade anyway, add --unconfined."
        )
    return Confinement.REQUIRED
