"""What `verify` found, on the terminal."""

from collections.abc import Sequence

from playgrade.report.evidence_text import print_evidence
from playgrade.report.terminal import Terminal
from playgrade.rubric.model import Assignment
from playgrade.scratch.installation import NOT_INSTALLED
from playgrade.text.display import counted
from playgrade.verify.verification import VerifyResult

INDENT = 4


def print_results(terminal: Terminal, assignment: Assignment, results: Sequence[VerifyResult], named_as: str) -> None:
    """Print each hand-in's result, and a summary. `named_as` is the assignment as the command line named it."""
    terminal.paragraph(assignment.title, "bold")
    for result in results:
        _print_result(terminal, result, named_as)
    if not assignment.samples.is_dir():
        terminal.paragraph(f"There is no sample class in {assignment.samples}.", "dim", indent=2)
    if any(check.message == NOT_INSTALLED for each in results if each.graded for check in each.graded.checks):
        skip = "the Scratch checks, whose engine is not installed: run `playgrade scratch install`"
        terminal.paragraph(skip, indent=2, label=("skip  ", "yellow"))

    wrong = sum(bool(result.mismatches) for result in results)
    skipped = sum(result.graded is None for result in results)
    tried = counted(len(results) - skipped, "hand-in")
    verdict = f"{wrong} of {tried} did not get the expected verdicts" if wrong else f"{tried} as expected"
    remark = f", {skipped} skipped" if skipped else ""
    terminal.paragraph(f"{assignment.name}: {verdict}{remark}.", "red" if wrong else "green")


def _print_result(terminal: Terminal, result: VerifyResult, named_as: str) -> None:
    case, graded = result.case, result.graded
    if graded is None:
        terminal.paragraph(f"{case.label}: Python 2.7 is not installed", indent=2, label=("skip  ", "yellow"))
        return
    waiting = f", {graded.pending} for a person" if graded.pending else ""
    headline = f"{case.label}: {graded.score} of {graded.max}{waiting}"
    if not result.mismatches:
        terminal.paragraph(headline, indent=2, label=("ok    ", "green"))
        return

    terminal.paragraph(headline, "bold", indent=2, label=("WRONG ", "red"))
    if case.expected.about:
        terminal.paragraph(case.expected.about, "dim", indent=INDENT)
    explained = set()
    for mismatch in result.mismatches:
        terminal.paragraph(mismatch.message, "red", indent=INDENT)
        if mismatch.check and (evidence := (mismatch.check.message, mismatch.check.lines)) not in explained:
            explained.add(evidence)
            print_evidence(terminal, mismatch.check, ["playgrade", "replay", named_as, str(case.path)], INDENT + 2)
        elif mismatch.check and mismatch.check.message:
            terminal.paragraph("(as above)", "dim", indent=INDENT + 2)
    terminal.line()
