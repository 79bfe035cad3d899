"""Compares a score with `check --min-score`."""

from decimal import Decimal

from msgspec.structs import replace

from playgrade.cli.shared.exit_status import ExitStatus
from playgrade.report.terminal import Terminal
from playgrade.results.model import SubmissionResult
from playgrade.results.scoring import retotal, rounded
from playgrade.text.display import counted
from playgrade.verdict import PENDING


def min_score_status(result: SubmissionResult, least: Decimal) -> ExitStatus:
    """Return failure if the score is below `least`, and say so on standard error.

    Pending points never make `check` fail, so they count as earned.
    """
    best = _best_score(result)
    waiting = f" even with the {rounded(best - result.score)} that wait for a person" if best > result.score else ""
    if best < least:
        Terminal.for_messages().paragraph(f"The score is below the {counted(least, 'point')} needed{waiting}.")
        return ExitStatus.FAILURE
    return ExitStatus.DONE


def _best_score(result: SubmissionResult) -> Decimal:
    """Return the score if every waiting check passed. `pending` would leave out a bonus that waits."""
    best_case = tuple(
        replace(check, status="pass", points=max(check.max, check.adjustment)) if check.status in PENDING else check
        for check in result.checks
    )
    return retotal(replace(result, checks=best_case)).score
