"""`playgrade verify`: is the rubric right?"""

from contextlib import closing

import click

from playgrade.checks.oracle import resolve_oracles
from playgrade.cli.shared.exit_status import ExitStatus
from playgrade.cli.shared.progress import progress_bar
from playgrade.errors import UsageError
from playgrade.grading.trivial import trivial_passes
from playgrade.report.terminal import Terminal
from playgrade.rubric.locate import assignment_names, find_assignment
from playgrade.rubric.model import Assignment
from playgrade.verify.text import print_results
from playgrade.verify.verification import VerifyCase, VerifyResult, plan_cases, run_cases
from playgrade.workers.pool import LocalPool, available_cores


@click.command()
@click.argument("assignment_name", metavar="[ASSIGNMENT]", required=False)
@click.option("--mutants", is_flag=True, help="Also plant bugs in the reference, and make harmless changes to it.")
def verify(assignment_name: str | None, mutants: bool) -> ExitStatus:
    """Test a rubric on its reference and sample class.

    The reference solution must earn every automated point, and each student in submissions/NAME must get the
    verdicts in expected.toml there. Without ASSIGNMENT, every assignment is verified. A program that does nothing,
    or only repeats its input, must not pass.

    With --mutants, each planted bug that changes behaviour must lose a point, and no harmless change may, unless
    an [[accept]] table in the rubric gives a reason.
    """
    names = assignment_names() if assignment_name is None else [assignment_name]
    if not names:
        raise UsageError("There is no assignment to verify: ./specs has no folder with a rubric.toml.")
    # Every rubric and expected.toml is read before anything is graded, so that a slip in the last shows at once.
    assignments = [resolve_oracles(find_assignment(name)) for name in names]
    plans = [plan_cases(assignment) for assignment in assignments]

    terminal = Terminal.for_output()
    statuses: list[ExitStatus] = []
    for name, assignment, cases in zip(names, assignments, plans, strict=True):
        if statuses:
            terminal.line()
        results = _run(cases)
        print_results(terminal, assignment, results, name)
        statuses.append(_status(any(each.has_error for each in results), any(each.mismatches for each in results)))
        statuses.append(_report_trivial_passes(terminal, assignment))
        if mutants and _reference_passes(assignment, results):
            statuses.append(_verify_mutants(terminal, assignment))
        elif mutants:
            terminal.paragraph("No bugs were planted: the reference must first earn every automated point.", "red")
            statuses.append(ExitStatus.FAILURE)
    return max(statuses)


def _status(has_error: bool, has_failure: bool) -> ExitStatus:
    return ExitStatus.ERROR if has_error else ExitStatus.FAILURE if has_failure else ExitStatus.DONE


def _report_trivial_passes(terminal: Terminal, assignment: Assignment) -> ExitStatus:
    """Only a `compare` check makes this a failure. Other kinds may be meant to ask that little."""
    passes = trivial_passes(assignment)
    for each in passes:
        terminal.paragraph(each.message, "bold", label=("WRONG " if each.is_compare else "WARNING: ", "red"))
    return _status(has_error=False, has_failure=any(each.is_compare for each in passes))


def _reference_passes(assignment: Assignment, results: list[VerifyResult]) -> bool:
    graded = [each for each in results if each.case.path == assignment.reference and each.graded]
    return bool(graded) and not any(each.mismatches for each in graded)


def _verify_mutants(terminal: Terminal, assignment: Assignment) -> ExitStatus:
    from playgrade.verify.mutants.findings import collect_findings
    from playgrade.verify.mutants.plan import plan_changes, read_reference, try_changes
    from playgrade.verify.mutants.text import print_findings

    reference = read_reference(assignment)
    changes = plan_changes(assignment, reference)
    results = {}
    with (
        progress_bar("Trying changes", len(changes)) as advance,
        closing(try_changes(assignment, reference, changes, LocalPool, available_cores())) as finished,
    ):
        for result in finished:
            results[result.change.name] = result
            advance()
    findings = collect_findings([results[change.name] for change in changes], assignment.rubric.acceptances)
    print_findings(terminal, assignment.name, findings, reference.sources)
    return _status(findings.has_error, bool(findings.open))


def _run(cases: list[VerifyCase]) -> list[VerifyResult]:
    results = []
    with (
        progress_bar("Verifying", len(cases)) as advance,
        closing(run_cases(cases, LocalPool, available_cores())) as finished,
    ):
        for each in finished:
            results.append(each)
            advance()
    return sorted(results, key=lambda each: cases.index(each.case))
