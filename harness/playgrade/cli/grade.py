"""`playgrade grade`: a class, to a folder of reports."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import click

from playgrade.checks.oracle import resolve_oracles
from playgrade.cli.shared.exit_status import ExitStatus
from playgrade.cli.shared.mark_notes import print_uncounted_marks
from playgrade.cli.shared.progress import progress_bar
from playgrade.cli.shared.regrade_notes import print_regrade
from playgrade.cli.shared.roster_notes import print_layout, print_roster_notes
from playgrade.downloads.repositories import at_commits
from playgrade.downloads.roster import read_roster
from playgrade.downloads.roster_match import match_roster
from playgrade.errors import UsageError
from playgrade.grading.backends import Backend, LocalBackend, RemoteBackend
from playgrade.grading.batch import grade_class
from playgrade.grading.class_folder import DEFAULT_OUT, find_hand_ins
from playgrade.grading.fingerprint import fingerprint_grader
from playgrade.grading.machine import Machine, describe_machine
from playgrade.grading.output_folder import back_up_marks, count_lost_marks, origin_of, protect_files, protect_marks
from playgrade.grading.roster_facts import final_results, roster_facts
from playgrade.process.confinement import Confinement
from playgrade.report.folder import write_reports
from playgrade.report.summary_text import print_summary
from playgrade.report.terminal import Terminal
from playgrade.results.model import FORMAT, Results
from playgrade.rubric.late import deadline_in, zone_of
from playgrade.rubric.locate import find_assignment
from playgrade.rubric.model import Assignment, Late
from playgrade.rubric.provided import provided_code
from playgrade.store.read_class import read_graded
from playgrade.store.regrade import find_regrade
from playgrade.store.saved_results import open_store, require_locks
from playgrade.store.snapshot import SnapshotWriter
from playgrade.text.times import END_OF_DAY, UnclearTime, parse_time
from playgrade.workers.pool import available_cores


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
@click.option("--at", metavar="TIME", help="Grade each git repository's last commit by this time, in ISO 8601.")
@click.option("--unconfined", is_flag=True, help="Go on even where this system cannot confine students' programs.")
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster, such as tcp://HOST:8786.")
@click.option("--keep-marks", is_flag=True, help="Apply the marks in --out, though they seem to be for other work.")
def grade(
    assignment_name: str,
    source: Path,
    out: Path | None,
    jobs: int | None,
    roster_file: Path | None,
    at: str | None,
    unconfined: bool,
    scheduler: str | None,
    keep_marks: bool,
) -> ExitStatus:
    """Grade a class, and write its reports.

    SOURCE is an LMS's download, zipped or not, or a folder with one subfolder for each student. Results are saved as
    they finish: the same command resumes after an interruption, and later grades only what has changed.
    """
    require_locks()
    assignment = find_assignment(assignment_name)
    rubric = assignment.rubric
    out = out or Path(DEFAULT_OUT, assignment.name)
    protect_files(out, filter(None, [source, roster_file, Path(assignment_name), assignment.folder]))
    roster = read_roster(roster_file) if roster_file else None
    time = None if at is None else _time_of(at, rubric.late)
    download = at_commits(find_hand_ins(source, out, rubric, roster_file), source, time)
    everyone = roster_facts(match_roster(download, roster), roster, rubric.late)
    hand_ins = [facts.match.attempt for facts in everyone if not facts.match.attempt.missing]
    if not hand_ins:
        by = f" by {time.isoformat(' ')}" if time else ""
        raise UsageError(f"{source} is {download.description}, but nobody in it has handed anything in{by}.")
    class_files = [source, out, *filter(None, [roster_file])]
    secrets = [*class_files, assignment.folder, assignment.reference, assignment.samples]
    wanted = (Confinement.BEST if unconfined else Confinement.REQUIRED).hiding(*secrets)

    output, messages = Terminal.for_output(), Terminal.for_messages()
    with _open_backend(scheduler, jobs, assignment, wanted, leave_out=class_files) as backend:
        confinement = _with_promised_layers(
            wanted, backend.machine, where="here" if scheduler is None else "on the workers"
        )
        assignment = resolve_oracles(assignment)
        layers = backend.machine.layers
        header = Results(FORMAT, assignment.name, (), assignment.title, layers, download.layout, download.strays)
        print_layout(output, source, download)
        with open_store(out, partial(messages.line, f"Waiting for another grader that is using {out}")) as store:
            origin = origin_of(assignment, assignment_name, out)
            back_up_marks(out)
            lost_marks = count_lost_marks(out)
            if not keep_marks:
                protect_marks(out, assignment, origin, [facts.match for facts in everyone])
            snapshot = SnapshotWriter(out, rubric, provided_code(assignment))
            snapshot.keep_setup(assignment.folder, wanted.private)
            try:
                with progress_bar("Grading", len(hand_ins)) as advance:
                    reused = grade_class(
                        assignment,
                        hand_ins,
                        store,
                        fingerprints=fingerprint_grader(assignment, backend.machine, leave_out=class_files),
                        confinement=confinement,
                        backend=backend,
                        on_read=snapshot.keep,
                        on_done=advance,
                    )
                entries = map(snapshot.entry, final_results(everyone, store, rubric))
                regrade = find_regrade(out, assignment.name, entries, snapshot.needs)
                snapshot.save(header, final_results(everyone, store, rubric), origin, regrade)
                summary = write_reports(out, *read_graded(out))
            except KeyboardInterrupt:
                messages.paragraph("Interrupted. What was graded is saved, and the same command carries on from there.")
                return ExitStatus.INTERRUPTED

    print_summary(output, assignment.title, summary, reused, out)
    if regrade:
        print_regrade(output, regrade, lost_marks)
    print_roster_notes(output, download, roster, everyone, rubric.late)
    print_uncounted_marks(output, out)
    return ExitStatus.ERROR if summary.errors else ExitStatus.DONE


def _time_of(text: str, late: Late | None) -> datetime:
    """Read `--at`. Without an offset, it is in the late policy's zone, or else in this machine's."""
    zone = zone_of(late) if late else None
    try:
        time = parse_time(text, zone, at=END_OF_DAY)
    except UnclearTime as error:
        raise UsageError(f"--at: {error}") from error
    if not re.search(r"(?:[T ]\d\d?:\d\d:|T\d{4})\d\d", text):
        time = time.replace(second=59)  # all of that minute is in time
    return time if time.tzinfo else deadline_in(zone, time) if zone else time.astimezone()


@contextmanager
def _open_backend(
    scheduler: str | None, jobs: int | None, assignment: Assignment, confinement: Confinement, leave_out: list[Path]
) -> Iterator[Backend]:
    if scheduler is None:
        yield LocalBackend(describe_machine(assignment.rubric, confinement), jobs or available_cores())
        return
    from playgrade.workers.cluster import open_cluster

    on_wait = partial(Terminal.for_messages().line, f"Waiting for a worker to join {scheduler}")
    with open_cluster(scheduler, on_wait) as cluster:
        yield RemoteBackend(assignment, confinement, lambda _: cluster, jobs or cluster.workers, leave_out)


def _with_promised_layers(wanted: Confinement, machine: Machine, where: str) -> Confinement:
    """Return a confinement that holds every run to the layers that the results will name."""
    if wanted.required and machine.unprotected:
        raise UsageError(
            f"Students' programs cannot be fully confined {where}: {machine.unprotected.rstrip('.')}.\n"
            "`playgrade doctor` says which layers hold. To accept the risk and grade anyway, add --unconfined."
        )
    return replace(wanted, promised=tuple(layer for layer, holds in machine.layers.items() if holds))
