"""One student's feedback on the terminal."""

from collections.abc import Sequence

from playgrade.report.evidence_text import MAX_MESSAGE_LENGTH, print_evidence
from playgrade.report.feedback import Feedback, Finding, points_lost, points_text, sort_feedback, title_of
from playgrade.report.terminal import Style, Terminal
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.text.display import clipped, counted

INDENT = 2


def print_feedback(terminal: Terminal, title: str, result: SubmissionResult, replay: Sequence[str]) -> None:
    feedback = sort_feedback(result)
    terminal.paragraph(f"{title}: {result.name}", "bold")
    for note in result.notes:
        terminal.paragraph(note, label=("Note: ", "yellow"))

    for number, problem in enumerate(feedback.problems, start=1):
        _print_finding(terminal, (f"Problem {number}: ", "red"), problem, replay)
    _print_blocked(terminal, feedback.blocked)
    for error in feedback.errors:
        _print_finding(terminal, ("Grader error: ", "yellow"), error, replay)
    for doubt in feedback.unsure:
        _print_finding(terminal, ("A person decides: ", "yellow"), doubt, replay)
    _print_list(terminal, ("A person marks these", "yellow"), [item.first for item in feedback.manual])
    _print_list(terminal, ("Passed", "green"), feedback.passed)
    _print_totals(terminal, result, feedback)


def _print_finding(terminal: Terminal, label: tuple[str, Style], finding: Finding, replay: Sequence[str]) -> None:
    terminal.line()
    terminal.paragraph(
        f"{finding.title} ({finding.points_text})" if finding.points_text else finding.title, "bold", label=label
    )
    print_evidence(terminal, finding.first, replay, INDENT)
    if finding.others:
        terminal.line()
        terminal.paragraph("The same goes for:" if finding.points_text else "This affects:", "dim", indent=INDENT)
        _print_items(terminal, finding.others)


def _print_blocked(terminal: Terminal, blocked: Sequence[Finding]) -> None:
    if blocked:
        terminal.line()
        terminal.paragraph("Not checked yet", "yellow")
    for finding in blocked:
        terminal.paragraph(clipped(finding.first.message, MAX_MESSAGE_LENGTH), indent=INDENT)
        _print_items(terminal, finding.checks)


def _print_list(terminal: Terminal, heading: tuple[str, Style], checks: Sequence[CheckResult]) -> None:
    if checks:
        terminal.line()
        terminal.paragraph(*heading)
        _print_items(terminal, checks)


def _print_items(terminal: Terminal, checks: Sequence[CheckResult]) -> None:
    for check in checks:
        terminal.paragraph(f"{title_of(check)} ({points_text(check)})", indent=INDENT, label=("- ", "dim"))


def _print_totals(terminal: Terminal, result: SubmissionResult, feedback: Feedback) -> None:
    terminal.line()
    terminal.paragraph(
        f"Of {counted(result.max, 'point')}: {result.score} earned, {points_lost(result)} lost, "
        f"{result.pending} waiting for a person.",
        "bold",
    )
    if not feedback.is_final:
        terminal.paragraph("This is not a final mark: a person has yet to decide some of the checks.")
    if feedback.errors:
        terminal.paragraph("A grader error is not your fault and costs you nothing. Tell your instructor.")
    if feedback.problems:
        terminal.paragraph(f"Start with problem 1: {feedback.problems[0].title}")
