"""`playgrade check`: one hand-in, to standard output."""

import re
from decimal import Decimal
from pathlib import Path

import click

from playgrade.checks.oracle import resolve_oracles
from playgrade.cli.shared.exit_status import ExitStatus, exit_status
from playgrade.cli.shared.formats import FORMATS, CheckedHandIn, print_result
from playgrade.cli.shared.hand_in import chosen_checks, read_hand_in, replay_command
from playgrade.cli.shared.min_score import min_score_status
from playgrade.cli.shared.watch import watch as watch_hand_in
from playgrade.errors import UsageError
from playgrade.grading.grader import grade_submission
from playgrade.intake.folders import read_submission
from playgrade.intake.submission import Submission
from playgrade.report.terminal import Terminal
from playgrade.results.json import encodable
from playgrade.rubric.locate import find_assignment
from playgrade.rubric.model import Assignment


def _points(context: click.Context, option: click.Parameter, text: str | None) -> Decimal | None:
    if text is not None and not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", text):
        raise click.BadParameter(f"{text!r} is not a number of points, such as 60 or 7.5.")
    return None if text is None else Decimal(text)


@click.command()
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.argument("path", type=click.Path(exists=True, path_type=Path), default=".")
@click.option("--only", multiple=True, metavar="ID", help="Run just this check, and those it needs. May be repeated.")
@click.option("--watch", is_flag=True, help="Check again each time a file is saved, until Ctrl-C.")
@click.option("--include-hidden", is_flag=True, help="Run and show the hidden checks too.")
@click.option("--release-hidden", is_flag=True, help="Have Gradescope show them once grades are published.")
@click.option("--format", "output_format", type=click.Choice(FORMATS), default="text", show_default=True)
@click.option(
    "--min-score", callback=_points, metavar="N", help="Fail only below N points. Those that wait for a person count."
)
@click.option("--confined", is_flag=True, help="The code is untrusted: run it only where that is safe.")
@click.option(
    "--private",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    metavar="DIR",
    help="With --confined, a folder besides the rubric's that the code must not reach. May be repeated.",
)
def check(
    assignment_name: str,
    path: Path,
    only: tuple[str, ...],
    watch: bool,
    include_hidden: bool,
    release_hidden: bool,
    output_format: str,
    min_score: Decimal | None,
    confined: bool,
    private: tuple[Path, ...],
) -> ExitStatus:
    """Check one hand-in, and say what to fix first.

    ASSIGNMENT is the file that your instructor gave you, or a name. PATH is the hand-in's folder or file, by
    default the current folder.
    """
    if watch and (output_format != "text" or confined):
        other = "--confined" if confined else f"--format {output_format}"
        raise UsageError(f"--watch prints text about your own work, so it cannot go with {other}.")
    if release_hidden and not (include_hidden and output_format == "gradescope"):
        raise UsageError("--release-hidden needs --include-hidden and --format gradescope.")
    if private and not confined:
        raise UsageError("--private protects nothing without --confined. Add that too.")
    assignment = resolve_oracles(chosen_checks(find_assignment(assignment_name), only, include_hidden))

    def report(checked: CheckedHandIn) -> ExitStatus:
        print_result(output_format, checked, release_hidden=release_hidden)
        if only and output_format == "text":
            Terminal.for_output().paragraph(
                "These points are for the chosen checks alone. Leave out --only to run them all."
            )
        status = exit_status(check.status for check in checked.result.checks)
        return (
            status if min_score is None or status == ExitStatus.ERROR else min_score_status(checked.result, min_score)
        )

    def check_once(submission: Submission) -> ExitStatus:
        result = encodable(grade_submission(assignment, submission))
        return report(CheckedHandIn(assignment, path, submission, result, replay_command(assignment_name, path)))

    if confined:
        bundle = [Path(assignment_name)] if Path(assignment_name).is_file() else []
        return report(_check_untrusted(assignment, path, [*private, *bundle]))
    if watch:
        watch_hand_in(lambda: read_hand_in(assignment, path), check_once)
    return check_once(read_hand_in(assignment, path))


def _check_untrusted(assignment: Assignment, path: Path, private: list[Path]) -> CheckedHandIn:
    """Check a hand-in whose code is not trusted.

    The hand-in is read as `grade` reads it, and the student is told no path of this machine.
    """
    from playgrade.grading.untrusted import grade_untrusted

    submission = read_submission(path)
    result, confinement = grade_untrusted(assignment, submission, private)
    return CheckedHandIn(assignment, path, submission, result, replay_command(assignment.name, Path()), confinement)
