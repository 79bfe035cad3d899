"""The terminal's wording as plain text, for the formats that carry it inside their own."""

from collections.abc import Callable, Sequence
from io import StringIO

from playgrade.report.evidence_text import print_evidence
from playgrade.report.feedback import points_lost, points_text, title_of
from playgrade.report.terminal import MAX_WIDTH, Terminal
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.text.display import clipped, counted, one_line, punctuated, split_drawing, without_code

MAX_HEADLINE_LENGTH = 200
NOT_YOUR_FAULT = "A grader error is not your fault and costs you nothing. Tell your instructor."


def evidence(check: CheckResult, replay: Sequence[str]) -> str:
    """Return all that the terminal shows of a check, less its heading."""
    return captured(lambda terminal: print_evidence(terminal, check, replay, 0))


def plain(text: str) -> str:
    """Return a title or a message for a page that shows it as it is."""
    prose, drawing = split_drawing(text)
    return without_code(punctuated(prose)) + (drawing and f"\n{drawing}")


def headline(check: CheckResult) -> str:
    """What came of a check, in one line."""
    first_line = one_line(clipped(plain(check.message.partition("\n")[0]), MAX_HEADLINE_LENGTH))
    return first_line or ("A person marks this." if check.status == "review" else title_with_points(check))


def title_with_points(check: CheckResult) -> str:
    return one_line(f"{plain(title_of(check))} ({points_text(check)})")


def totals(result: SubmissionResult) -> str:
    return (
        f"Of {counted(result.max, 'point')}: {result.score} earned, {points_lost(result)} lost, "
        f"{result.pending} waiting for a person."
    )


def captured(print_to: Callable[[Terminal], None]) -> str:
    text = StringIO()
    terminal = Terminal(text)
    terminal.width = MAX_WIDTH  # it is read elsewhere, so this terminal's own width means nothing
    terminal.shows_backticks = False
    print_to(terminal)
    return text.getvalue().strip("\n")
