"""`playgrade check`: one hand-in, to standard output."""

from pathlib import Path

import click

from playgrade.checks.oracle import resolve_oracles
from playgrade.cli import watching
from playgrade.cli.hand_in import chosen_checks, read_hand_in, replay_command
from playgrade.cli.status import ExitStatus, exit_status
from playgrade.errors import UsageError
from playgrade.grading.encoding import encodable
from playgrade.grading.grader import grade_submission
from playgrade.grading.results import FORMAT, Results
from playgrade.grading.scoring import student_view
from playgrade.intake.submission import Submission
from playgrade.report.feedback_text import print_feedback
from playgrade.report.results_json import results_json
from playgrade.report.terminal import Terminal
from playgrade.rubric.locate import find_assignment
from playgrade.run.confinement import layers


@click.command()
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.argument("path", type=click.Path(exists=True, path_type=Path), default=".")
@click.option("--only", multiple=True, metavar="ID", help="Run just this check, and those it needs. May be repeated.")
@click.option("--watch", is_flag=True, help="Check again each time a file is saved, until Ctrl-C.")
@click.option("--include-hidden", is_flag=True, help="Run and show the hidden checks too.")
@click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def check(
    assignment_name: str, path: Path, only: tuple[str, ...], watch: bool, include_hidden: bool, output_format: str
) -> ExitStatus:
    """Check one hand-in, and say what to fix first.

    ASSIGNMENT is the file that your instructor gave you, or a name. PATH is the hand-in's folder or file, by
    default the current folder.
    """
    if watch and output_format != "text":
        raise UsageError(f"--watch prints text, so it cannot go with --format {output_format}.")
    assignment = resolve_oracles(chosen_checks(find_assignment(assignment_name), only, include_hidden))

    def check_once(submission: Submission) -> ExitStatus:
        result = encodable(grade_submission(assignment, submission, include_hidden=include_hidden))
        if not include_hidden:
            result = student_view(result)
        terminal = Terminal.for_output()
        if output_format == "json":
            header = Results(FORMAT, assignment.name, (), assignment.title, layers())
            terminal.write("".join(results_json(header, [result])))
        else:
            print_feedback(terminal, assignment.title, result, replay_command(assignment_name, path))
            if only:
                terminal.paragraph("These points are for the chosen checks alone. Leave out --only to run them all.")
        return exit_status(check.status for check in result.checks)

    if watch:
        watching.watch(lambda: read_hand_in(assignment, path), check_once)
    return check_once(read_hand_in(assignment, path))
