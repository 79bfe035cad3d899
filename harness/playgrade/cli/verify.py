"""`playgrade verify`: is the rubric right?"""

from contextlib import closing

import click

from playgrade.checks.oracle import resolve_oracles
from playgrade.cli.progress import progress_bar
from playgrade.cli.status import ExitStatus
from playgrade.errors import UsageError
from playgrade.grading.pool import LocalPool, available_cores
from playgrade.grading.verify import Outcome, Trial, plan_trials, run_trials
from playgrade.report.terminal import Terminal
from playgrade.report.verify_text import print_outcomes
from playgrade.rubric.locate import assignment_names, find_assignment


@click.command()
@click.argument("assignment_name", metavar="[ASSIGNMENT]", required=False)
def verify(assignment_name: str | None) -> ExitStatus:
    """Test a rubric on its reference and sample class.

    The reference solution must earn every automated point, and each student in submissions/NAME must get the
    verdicts in expected.toml there. Without ASSIGNMENT, every assignment is verified.
    """
    names = assignment_names() if assignment_name is None else [assignment_name]
    if not names:
        raise UsageError("There is no assignment to verify: ./specs has no folder with a rubric.toml.")
    # Every rubric and expected.toml is read before anything is graded, so that a slip in the last shows at once.
    assignments = [resolve_oracles(find_assignment(name)) for name in names]
    plans = [plan_trials(assignment) for assignment in assignments]

    terminal = Terminal.for_output()
    everything: list[Outcome] = []
    for name, assignment, trials in zip(names, assignments, plans, strict=True):
        if everything:
            terminal.line()
        outcomes = _run(trials)
        print_outcomes(terminal, assignment, outcomes, name)
        everything += outcomes
    if any(outcome.has_error for outcome in everything):
        return ExitStatus.ERROR
    return ExitStatus.FAILURE if any(outcome.mismatches for outcome in everything) else ExitStatus.DONE


def _run(trials: list[Trial]) -> list[Outcome]:
    outcomes = []
    with (
        progress_bar("Verifying", len(trials)) as advance,
        closing(run_trials(trials, LocalPool, available_cores())) as finished,
    ):
        for outcome in finished:
            outcomes.append(outcome)
            advance()
    return sorted(outcomes, key=lambda outcome: trials.index(outcome.trial))
