"""`playgrade cases`: what each `compare` check tries."""

import click

from playgrade.checks.oracle import read_reference
from playgrade.compare.cases.solutions import with_provided
from playgrade.compare.planning import plan_check
from playgrade.errors import UsageError
from playgrade.report.terminal import Terminal
from playgrade.rubric.locate import find_assignment
from playgrade.rubric.problems import suggest
from playgrade.verify.cases_text import print_plan


@click.command()
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.option("--check", "check_id", metavar="ID", help="List this check alone.")
def cases(assignment_name: str, check_id: str | None) -> None:
    """List the cases of a rubric's compare checks.

    Each check's inputs come first, then its cases with their right answers, and then the bugs that were planted in the
    reference solution and that no case catches.
    """
    assignment = find_assignment(assignment_name)
    checks = {check.id: check for check in assignment.rubric.checks if check.compare}
    if not checks:
        raise UsageError(f"{assignment.name} has no `compare` check, so there are no cases to list.")
    if check_id is not None and check_id not in checks:
        raise UsageError(f'{assignment.name} has no `compare` check "{check_id}". {suggest(check_id, checks)}')
    if any(check.expected for check in checks.values()):
        raise UsageError("A bundle has no reference solution to list cases from. Name the rubric's folder instead.")
    reference, terminal = read_reference(assignment), Terminal.for_output()
    for number, check in enumerate(checks.values() if check_id is None else [checks[check_id]]):
        if number:
            terminal.line()
        print_plan(
            terminal, check, plan_check(check, assignment.rubric, with_provided(check, reference, assignment.folder))
        )
