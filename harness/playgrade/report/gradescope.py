"""One hand-in as the results.json that Gradescope reads."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal

from playgrade.report.feedback import sort_feedback, title_of
from playgrade.report.plain import NOT_YOUR_FAULT, evidence, plain, title_with_points, totals
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.results.scoring import student_view
from playgrade.text.display import clipped, one_line, printable
from playgrade.verdict import PENDING

MAX_OUTPUT_LENGTH = 20_000
_INLINE_COMMAND = re.compile(r"#(?=#\w*\[)")


def gradescope_json(result: SubmissionResult, replay: Sequence[str], *, release_hidden: bool = False) -> str:
    """Return Gradescope's results.json for one hand-in.

    The top-level score overrides the sum of the tests, which knows nothing of floors and caps.
    """
    document = {
        "score": _number(result.score),
        "output": _overview(student_view(result)),
        # The default for `output` renders HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": [_test(check, replay, "after_published" if release_hidden else "hidden") for check in result.checks],
    }
    return _INLINE_COMMAND.sub(r"\\u0023", json.dumps(document, indent=1)) + "\n"


def _overview(visible: SubmissionResult) -> str:
    feedback = sort_feedback(visible)
    lines = [f"Note: {note}" for note in visible.notes]
    lines.append(totals(visible))
    if not feedback.is_final:
        lines.append("This is not a final mark: a person has yet to decide some of the checks.")
    if feedback.errors:
        lines.append(NOT_YOUR_FAULT)
    if feedback.problems:
        lines.append(f"Start with: {feedback.problems[0].title}")
    return printable("\n".join(map(plain, lines)))


def _test(check: CheckResult, replay: Sequence[str], if_hidden: str) -> dict[str, object]:
    common: dict[str, object] = {
        "output": clipped(evidence(check, replay), MAX_OUTPUT_LENGTH),
        "visibility": if_hidden if check.hidden else "visible",
        "extra_data": {"id": check.id, "status": check.status},
    }
    if check.status in PENDING:
        # With a score of 0, it would be shown as failed.
        reason = "Grader error" if check.status == "error" else "Waiting for a person"
        return {"name": f"{reason}: {title_with_points(check)}", **common}
    return {
        "name": one_line(plain(title_of(check))),
        "score": _number(check.points),
        "max_score": _number(check.max),
        "status": "passed" if check.status == "pass" else "failed",
        **common,
    }


def _number(points: Decimal) -> float:
    """Convert points to a JSON number. With two decimals at most, the float prints as the same digits."""
    return int(points) if points == int(points) else float(points)
