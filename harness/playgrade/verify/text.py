"""What `verify` found, on the terminal."""

from collections.abc import Sequence

from playgrade.report.evidence_text import print_evidence
from playgrade.report.terminal import Terminal
from playgrade.rubric.model import Assignment
from playgrade.scratch.installation import NOT_INSTALLED
from playgrade.text.display import counted
from playgrade.verify.verification import VerifyResult

INDENT = 4


def print_outcomes(terminal: Terminal, assignment: Assignment, outcomes: Sequence[VerifyResult], named_as: str) -> None:
    """`named_as` is the assignment as the command line named it."""
    terminal.paragraph(assignment.title, "bold")
    for outcome in outcomes:
        _print_outcome(terminal, outcome, named_as)
    if not assignment.samples.is_dir():
        terminal.paragraph(f"There is no sample class in {assignment.samples}.", "dim", indent=2)
    if any(check.message == NOT_INSTALLED for each in outcomes if each.result for check in each.result.checks):
        skip = "the Scratch checks, whose engine is not installed: run `playgrade scratch install`"
        terminal.paragraph(skip, indent=2, label=("skip  ", "yellow"))

    wrong = sum(bool(outcome.mismatches) for outcome in outcomes)
    skipped = sum(outcome.result is None for outcome in outcomes)
    tried = counted(len(outcomes) - skipped, "hand-in")
    verdict = f"{wrong} of {tried} did not get the expected verdicts" if wrong else f"{tried} as expected"
    remark = f", {skipped} skipped" if skipped else ""
    terminal.paragraph(f"{assignment.name}: {verdict}{remark}.", "red" if wrong else "green")


def _print_outcome(terminal: Terminal, outcome: VerifyResult, named_as: str) -> None:
    trial, result = outcome.trial, outcome.result
    if result is None:
        terminal.paragraph(f"{trial.label}: Python 2.7 is not installed", indent=2, label=("skip  ", "yellow"))
        return
    waiting = f", {result.pending} for a person" if result.pending else ""
    headline = f"{trial.label}: {result.score} of {result.max}{waiting}"
    if not outcome.mismatches:
        terminal.paragraph(headline, indent=2, label=("ok    ", "green"))
        return

    terminal.paragraph(headline, "bold", indent=2, label=("WRONG ", "red"))
    if trial.expected.about:
        terminal.paragraph(trial.expected.about, "dim", indent=INDENT)
    explained = set()
    for mismatch in outcome.mismatches:
        terminal.paragraph(mismatch.complaint, "red", indent=INDENT)
        if mismatch.check and (evidence := (mismatch.check.message, mismatch.check.lines)) not in explained:
            explained.add(evidence)
            print_evidence(terminal, mismatch.check, ["playgrade", "replay", named_as, str(trial.path)], INDENT + 2)
        elif mismatch.check and mismatch.check.message:
            terminal.paragraph("(as above)", "dim", indent=INDENT + 2)
    terminal.line()
