"""`playgrade check`: one hand-in, to standard output."""

import dataclasses
from pathlib import Path

import click
from msgspec.structs import replace

from playgrade.checks.oracle import resolve_oracles
from playgrade.cli.hand_in import read_hand_in, replay_command
from playgrade.cli.status import ExitStatus, exit_status
from playgrade.grading.encoding import encodable
from playgrade.grading.grader import grade_submission
from playgrade.grading.results import FORMAT, Results
from playgrade.grading.scoring import student_view
from playgrade.report.feedback_text import print_feedback
from playgrade.report.results_json import results_json
from playgrade.report.terminal import Terminal
from playgrade.rubric.locate import find_assignment
from playgrade.rubric.model import Assignment
from playgrade.run.confinement import layers


@click.command()
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.argument("path", type=click.Path(exists=True, path_type=Path), default=".")
@click.option("--include-hidden", is_flag=True, help="Run and show the hidden checks too.")
@click.option("--format", "output_format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def check(assignment_name: str, path: Path, include_hidden: bool, output_format: str) -> ExitStatus:
    """Check one hand-in, and say what to fix first.

    PATH is its folder or file, by default the current folder.
    """
    assignment = find_assignment(assignment_name)
    assignment = resolve_oracles(assignment if include_hidden else _without_hidden_oracles(assignment))
    result = encodable(grade_submission(assignment, read_hand_in(assignment, path), include_hidden=include_hidden))
    if not include_hidden:
        result = student_view(result)

    terminal = Terminal.for_output()
    if output_format == "json":
        header = Results(FORMAT, assignment.name, (), assignment.title, layers())
        terminal.write("".join(results_json(header, [result])))
    else:
        print_feedback(terminal, assignment.title, result, replay_command(assignment_name, path))
    return exit_status(check.status for check in result.checks)


def _without_hidden_oracles(assignment: Assignment) -> Assignment:
    """Hidden checks will not run, and a complaint about the reference would give them away."""
    checks = [replace(check, oracle=False) if check.hidden else check for check in assignment.rubric.checks]
    return dataclasses.replace(assignment, rubric=replace(assignment.rubric, checks=checks))
