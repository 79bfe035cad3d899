"""The class summary on the terminal."""

import math
from collections.abc import Sequence
from pathlib import Path

from playgrade.report.evidence_text import print_message
from playgrade.report.summary import ClassSummary, MessageGroup, by_name
from playgrade.report.terminal import Style, Terminal
from playgrade.text.display import counted

GROUPS_SHOWN = 5
NAMES_SHOWN = 4
MAX_BAR_LENGTH = 30


def print_summary(terminal: Terminal, title: str, summary: ClassSummary, reused: int, out: Path) -> None:
    unchanged = f" ({reused} unchanged since the last run)" if reused else ""
    terminal.paragraph(f"{title}: {counted(len(summary.students), 'hand-in')}{unchanged}", "bold")
    if summary.students:
        _print_scores(terminal, summary)
    _print_pass_rates(terminal, summary)
    _print_groups(terminal, ("Commonest failures", "bold"), summary.failures)
    _print_groups(terminal, ("The grader was unsure, so a person decides", "yellow"), summary.doubts)
    if manual := [tally for tally in summary.manual if tally.waiting]:
        _print_heading(terminal, ("A person marks these for everyone", "yellow"))
        for tally in manual:
            terminal.paragraph(tally.title, indent=2, label=("- ", "dim"))
    _print_groups(terminal, ("Grader errors: these cost nothing, and the next run tries again", "red"), summary.errors)
    terminal.line()
    terminal.line("Class page: ", (str(out / "index.html"), "bold"))
    terminal.paragraph("Beside it: gradebook.csv, results.json, and a page for each student in feedback/.")
    if summary.waiting:
        terminal.line("To mark what waits:")
        terminal.command(["playgrade", "review", str(out)], indent=2)


def _print_heading(terminal: Terminal, heading: tuple[str, Style]) -> None:
    terminal.line()
    terminal.paragraph(*heading)


def _print_scores(terminal: Terminal, summary: ClassSummary) -> None:
    _print_heading(terminal, (f"Scores{' so far' if summary.waiting else ''}, out of {summary.max}", "bold"))
    bins = summary.distribution
    label_width = max(len(bin.label) for bin in bins)
    fullest = max(bin.count for bin in bins)
    room = min(MAX_BAR_LENGTH, terminal.width - label_width - 10, fullest * 3)
    for bin in bins:
        bar = "#" * math.ceil(room * bin.count / fullest)
        terminal.line(f"  {bin.label:>{label_width}} | ", (bar, "green"), f" {bin.count}" if bin.count else "")
    terminal.paragraph(
        f"Mean {summary.mean}, median {summary.median}, lowest {min(summary.scores)}, highest {max(summary.scores)}.",
        indent=2,
    )
    if summary.waiting:
        items, hand_ins = counted(summary.waiting_items, "item"), counted(summary.waiting, "hand-in")
        terminal.paragraph(f"Waiting for a person: {items}, in {hand_ins}.", indent=2)


def _print_pass_rates(terminal: Terminal, summary: ClassSummary) -> None:
    if summary.automated:
        _print_heading(terminal, ("Pass rates, of those that are decided", "bold"))
    for tally in summary.automated:
        remarks = ["hidden"] * tally.hidden + [f"{tally.waiting} undecided"] * bool(tally.waiting)
        remarks += ["is this check right?"] * tally.is_suspect
        text = f"{tally.title} ({', '.join(remarks)})" if remarks else tally.title
        style: Style = "red" if tally.docked > tally.passed else ""
        rate = "-" if tally.pass_percent is None else f"{tally.pass_percent}%"
        terminal.paragraph(text, indent=2, label=(f"{rate:>4}  ", style))


def _print_groups(terminal: Terminal, heading: tuple[str, Style], groups: Sequence[MessageGroup]) -> None:
    if groups:
        _print_heading(terminal, heading)
    for group in groups[:GROUPS_SHOWN]:
        names = ", ".join(student.id for student in by_name(group.students)[:NAMES_SHOWN])
        more = ", ..." if len(group.students) > NAMES_SHOWN else ""
        terminal.paragraph(f"{group.title} ({names}{more})", indent=2, label=(f"{len(group.students):>4}  ", ""))
        print_message(terminal, group.message, "dim", indent=8)
    if len(groups) > GROUPS_SHOWN:
        terminal.paragraph(f"and {len(groups) - GROUPS_SHOWN} more on the class page", "dim", indent=8)
