"""What `verify --mutants` found, on the terminal."""

import difflib
import json
from collections.abc import Mapping, Sequence
from itertools import groupby

from playgrade.report.evidence_text import print_message, print_row
from playgrade.report.screen import screen_rows
from playgrade.report.terminal import Style, Terminal
from playgrade.source import Source
from playgrade.text.display import clipped, counted
from playgrade.verify.mutants.behaviour import Difference
from playgrade.verify.mutants.evaluation import MutantResult
from playgrade.verify.mutants.findings import Findings, Tally

INDENT = 4
DIFF_LINES = 24
ROWS_BEFORE = 8
ROWS_AFTER = 5
MAX_MESSAGE_LENGTH = 600

_HEADINGS = {
    "survived": ("MISSED ", "It behaves differently, and still earns every automated point."),
    "rule-only": ("MISSED ", "It behaves differently, and only a rule on its source notices:"),
    "review": ("REVIEW ", "It loses no point, but goes to a person:"),
    "docked": ("DOCKED ", "It is as correct as the reference, and loses points:"),
    "error": ("ERROR  ", "The grader could not finish with it."),
}
_DIFF_STYLES: dict[str, Style] = {"-": "red", "+": "green"}


def print_findings(terminal: Terminal, name: str, findings: Findings, originals: Mapping[str, Source]) -> None:
    for result in findings.open:
        terminal.line()
        _print_finding(terminal, result, originals[result.change.source.name])
    if acceptable := [result for result in findings.open if result.status != "error"]:
        terminal.line()
        _print_tables(terminal, acceptable)
    terminal.line()
    for result, acceptance in findings.accepted:
        if acceptance.allowed == result.change.is_harmless:
            terminal.paragraph(f"{result.change.name} ({acceptance.reason})", indent=2, label=("known ", "yellow"))
    for stale in findings.stale:
        message = f"This acceptance matches no finding any more, and can go: {stale}"
        terminal.paragraph(message, indent=2, label=("stale ", "yellow"))
    _print_tally(terminal, findings.tally)
    left = f"{counted(len(findings.open), 'finding')} to mend or accept" if findings.open else "no finding is left open"
    terminal.paragraph(f"{name}: {left}.", "red" if findings.open else "green")


def _print_finding(terminal: Terminal, result: MutantResult, original: Source) -> None:
    change, (label, meaning) = result.change, _HEADINGS[result.status]
    terminal.paragraph(f"{change.kind} in {change.name}", "bold", indent=2, label=(label, "red"))
    terminal.paragraph(meaning, indent=INDENT)
    for check, verdict in result.verdicts:
        words = f"{check.id} ({verdict.status}): {clipped(verdict.message, MAX_MESSAGE_LENGTH)}"
        print_message(terminal, words, indent=INDENT + 2)
    terminal.line()
    _print_diff(terminal, original, change.source)
    if result.difference:
        terminal.line()
        _print_difference(terminal, result.difference)


def _print_diff(terminal: Terminal, before: Source, after: Source) -> None:
    lines = list(difflib.unified_diff(before.lines, after.lines, before.name, after.name, n=1, lineterm=""))
    for number, line in enumerate(lines[:DIFF_LINES]):
        terminal.line(" " * INDENT, (line.expandtabs(), _DIFF_STYLES.get(line[0], "dim") if number > 1 else "dim"))
    if len(lines) > DIFF_LINES:
        terminal.paragraph(f"({counted(len(lines) - DIFF_LINES, 'more line')} left out)", "dim", indent=INDENT)


def _print_difference(terminal: Terminal, difference: Difference) -> None:
    """Print the part that the two runs share, once, and then how each goes on."""
    sides = {"The reference": difference.reference, "With the bug, it": difference.changed}
    one, other = (screen_rows(transcript) for transcript in sides.values())
    pairs = enumerate(zip(one, other, strict=False))
    shared = next((at for at, (left, right) in pairs if left != right), min(len(one), len(other)))
    terminal.paragraph(difference.reference.title, "dim", indent=INDENT)
    if shared > ROWS_BEFORE:
        terminal.paragraph(f"({counted(shared - ROWS_BEFORE, 'earlier line')} left out)", "dim", indent=INDENT)
    for row in one[:shared][-ROWS_BEFORE:]:
        print_row(terminal, row, INDENT)
    for (who, transcript), rows in zip(sides.items(), (one[shared:], other[shared:]), strict=True):
        if rows:
            terminal.paragraph(f"{who} goes on:", "bold", indent=INDENT)
        for row in rows[:ROWS_AFTER]:
            print_row(terminal, row, INDENT)
        if not rows or difference.reference.ending != difference.changed.ending:
            ending = clipped(transcript.ending, MAX_MESSAGE_LENGTH).rstrip(".")
            terminal.paragraph(f"{'It' if rows else who} {ending}.", "" if rows else "bold", indent=INDENT)


def _print_tables(terminal: Terminal, results: Sequence[MutantResult]) -> None:
    terminal.paragraph(
        "Mend the rubric, or accept a finding by adding its table to rubric.toml with your reason. "
        "Set `allowed` to whether the handout allows the changed program."
    )
    for (_, is_harmless), group in groupby(results, lambda result: (result.change.place, result.change.is_harmless)):
        terminal.line()
        terminal.line("[[accept]]")
        terminal.line("changes = [")
        for result in group:
            terminal.line(f"  {_toml(result.change.name)},")
        terminal.line("]")
        terminal.line(f"allowed = {'true' if is_harmless else 'false'}")
        terminal.line('reason = ""')


def _toml(text: str) -> str:
    if text.isascii() and text.isprintable() and "'" not in text:
        return f"'{text}'"
    # Escapes survive any terminal's encoding.
    return '"' + "".join(json.dumps(each)[1:-1] if each <= "\uffff" else f"\\U{ord(each):08x}" for each in text) + '"'


def _print_tally(terminal: Terminal, tally: Tally) -> None:
    specified = tally.caught + tally.missed
    share = f" ({100 * tally.caught // specified}%)" if specified else ""
    terminal.paragraph(
        f"{tally.planted} planted, {tally.changing} change behaviour, {tally.free} of those free by the handout; "
        f"{tally.caught} caught{share}, {tally.missed} missed",
        indent=2,
        label=("Bugs: ", "bold"),
    )
    waiting = f", {tally.in_review} sent to a person" if tally.in_review else ""
    summary = f"{tally.harmless} made, {tally.docked} docked{waiting}"
    terminal.paragraph(summary, indent=2, label=("Harmless changes: ", "bold"))
