"""What becomes of the points that still wait for a person."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from playgrade.errors import UsageError
from playgrade.report.feedback import title_of
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.results.scoring import ZERO, retotal
from playgrade.text.display import counted
from playgrade.verdict import PENDING

Policy = Literal["blank", "zero", "full"]
MAX_NAMES_SHOWN = 20


def is_pending(result: SubmissionResult) -> bool:
    """Whether the mark can still change.

    An undecided deduction, bonus or cap is not in `pending`, and can change the mark all the same.
    """
    return bool(result.pending) or any(
        check.status in PENDING and (check.adjustment or check.caps_score_at is not None) for check in result.checks
    )


def refuse_pending(results: Sequence[SubmissionResult], review_command: str) -> None:
    waiting = list(filter(is_pending, results))
    if not waiting:
        return
    by_check = defaultdict(list)
    for result in waiting:
        for check in result.checks:
            if check.status in PENDING:
                by_check[_named(title_of(check), check.id)].append(_named(result.name, result.id))
    lines = [f"Nothing was written, because points are still pending in {counted(len(waiting), 'hand-in')}:"]
    for check_name, names in by_check.items():
        more = f"; and {len(names) - MAX_NAMES_SHOWN} more" if len(names) > MAX_NAMES_SHOWN else ""
        lines.append(f"  {check_name}: {'; '.join(names[:MAX_NAMES_SHOWN])}{more}")
    lines.append(f"Mark them with `{review_command}`, or add one of these:")
    lines.append("  --pending blank  leave those students' marks open")
    lines.append("  --pending zero   give none of the pending points")
    lines.append("  --pending full   give all of them")
    raise UsageError("\n".join(lines))


def apply_policy(result: SubmissionResult, policy: Policy | None) -> SubmissionResult:
    """The result with `zero` or `full` applied, so that the gradebook and the feedback page agree."""
    if policy not in ("zero", "full") or not is_pending(result):
        return result
    checks = tuple(_decided(check, policy == "full") if check.status in PENDING else check for check in result.checks)
    return retotal(replace(result, checks=checks))


def _decided(check: CheckResult, is_full: bool) -> CheckResult:
    """Give a pending check all of its points, or none.

    Nobody has found that a deduction, a bonus or a cap applies, so none does.
    """
    earns_nothing = check.adjustment > 0 or (check.max > 0 and not is_full)
    return replace(
        check.without_runs(),
        status="fail" if earns_nothing else "pass",
        points=check.max if is_full else ZERO,
        message="This was not marked, and earns no points." if earns_nothing else "",
        caps_score_at=None,
        hint="",
        lines=(),
    )


def _named(name: str, id: str) -> str:
    return name if name == id else f"{name} ({id})"
