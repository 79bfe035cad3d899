"""`playgrade grade`: a class, to a folder of reports."""

from functools import partial
from pathlib import Path

import click

from playgrade.checks.oracle import resolve_oracles
from playgrade.cli.progress import progress_bar
from playgrade.cli.roll_call import print_layout, print_roll_call
from playgrade.cli.status import ExitStatus
from playgrade.errors import UsageError
from playgrade.grading.batch import DEFAULT_OUT, find_hand_ins, grade_class
from playgrade.grading.fingerprint import fingerprint_grader
from playgrade.grading.graded import read_graded
from playgrade.grading.pool import LocalPool, available_cores
from playgrade.grading.record import ClassRecord
from playgrade.grading.results import FORMAT, Results
from playgrade.grading.standing import final_results, standings
from playgrade.grading.store import open_store
from playgrade.intake.roster import read_roster
from playgrade.intake.seating import seat_class
from playgrade.report.folder import write_reports
from playgrade.report.summary_text import print_summary
from playgrade.report.terminal import Terminal
from playgrade.rubric.locate import find_assignment
from playgrade.run.confinement import Confinement, layers, missing_protection, promising_layers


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
@click.option(
    "--roster",
    "roster_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The class list as CSV, with any groups, extensions and hand-in times.",
)
@click.option("--unconfined", is_flag=True, help="Go on even where this system cannot confine students' programs.")
def grade(
    assignment_name: str, source: Path, out: Path | None, jobs: int | None, roster_file: Path | None, unconfined: bool
) -> ExitStatus:
    """Grade a class, and write its reports.

    SOURCE is an LMS's download, zipped or not, or a folder with one subfolder for each student. Results are saved as
    they finish: the same command resumes after an interruption, and later grades only what has changed.
    """
    assignment = find_assignment(assignment_name)
    rubric = assignment.rubric
    out = out or Path(DEFAULT_OUT, assignment.name)
    roster = read_roster(roster_file) if roster_file else None
    download = find_hand_ins(source, out, rubric, roster_file)
    everyone = standings(seat_class(download, roster), roster, rubric.late)
    hand_ins = [standing.seat.attempt for standing in everyone if not standing.seat.attempt.missing]
    if not hand_ins:
        raise UsageError(f"{source} is {download.description}, but nobody in it has handed anything in.")
    secrets = [source, out, assignment.folder, assignment.reference, assignment.samples]
    confinement = _confinement(unconfined, [*secrets, roster_file] if roster_file else secrets)
    assignment = resolve_oracles(assignment)
    header = Results(
        FORMAT, assignment.name, (), assignment.title, layers(confinement), download.layout, download.strays
    )

    output, messages = Terminal.for_output(), Terminal.for_messages()
    print_layout(output, source, download)
    with open_store(out, on_wait=partial(messages.line, f"Waiting for another grader that is using {out}")) as store:
        record = ClassRecord(out, rubric)
        try:
            with progress_bar("Grading", len(hand_ins)) as advance:
                reused = grade_class(
                    assignment,
                    hand_ins,
                    store,
                    grader_fingerprint=fingerprint_grader(assignment, header.confinement, leave_out=[out, source]),
                    confinement=confinement,
                    new_executor=LocalPool,
                    workers=jobs or available_cores(),
                    on_read=record.keep,
                    on_done=advance,
                )
            record.save(header, final_results(everyone, store, rubric))
            summary = write_reports(out, *read_graded(out))
        except KeyboardInterrupt:
            messages.paragraph("Interrupted. What was graded is saved, and the same command carries on from there.")
            return ExitStatus.INTERRUPTED

    print_summary(output, assignment.title, summary, reused, out)
    print_roll_call(output, download, roster, everyone, rubric.late)
    return ExitStatus.ERROR if summary.errors else ExitStatus.DONE


def _confinement(unconfined: bool, secrets: list[Path]) -> Confinement:
    wanted = (Confinement.BEST if unconfined else Confinement.REQUIRED).hiding(*secrets)
    if not unconfined and (missing := missing_protection(wanted)):
        raise UsageError(
            f"Students' programs cannot be fully confined here: {missing.rstrip('.')}.\n"
            "`playgrade doctor` says which layers hold. To accept the risk and grade anyway, add --unconfined."
        )
    return promising_layers(wanted)
