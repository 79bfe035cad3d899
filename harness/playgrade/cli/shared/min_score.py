"""`check --min-score`."""

from decimal import Decimal

from msgspec.structs import replace

from playgrade.cli.shared.exit_status import ExitStatus
from playgrade.report.terminal import Terminal
from playgrade.results.model import SubmissionResult
from playgrade.results.scoring import retotal, rounded
from playgrade.text.display import counted
from playgrade.verdict import PENDING


def judge_score(result: SubmissionResult, least: Decimal) -> ExitStatus:
    """Pending points never make `check` fail, so they count as earned. The reason goes to standard error."""
    best = _best_score(result)
    waiting = f" even with the {rounded(best - result.score)} that wait for a person" if best > result.score else ""
    if best < least:
        Terminal.for_messages().paragraph(f"The score is below the {counted(least, 'point')} needed{waiting}.")
        return ExitStatus.FAILURE
    return ExitStatus.DONE


def _best_score(result: SubmissionResult) -> Decimal:
    """`pending` would leave out a bonus that waits."""
    hoped_for = tuple(
        replace(check, status="pass", points=max(check.max, check.adjustment)) if check.status in PENDING else check
        for check in result.checks
    )
    return retotal(replace(result, checks=hoped_for)).score
