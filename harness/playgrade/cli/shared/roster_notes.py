"""What `grade` says about the download and the roster: who is missing, unknown or late."""

from collections.abc import Sequence
from pathlib import Path

from playgrade.downloads.download import Download
from playgrade.downloads.roster import Roster
from playgrade.downloads.roster_match import RosterMatch
from playgrade.grading.roster_facts import RosterFacts
from playgrade.intake.missing_files import join_names
from playgrade.report.terminal import Terminal
from playgrade.rubric.model import Late
from playgrade.text.display import counted

MAX_NAMES_SHOWN = 30


def print_layout(terminal: Terminal, source: Path, download: Download) -> None:
    count = sum(not attempt.missing for attempt in download.hand_ins)
    terminal.paragraph(f"Read {source} as {download.description}: {counted(count, 'hand-in')}.")


def print_roster_notes(
    terminal: Terminal, download: Download, roster: Roster | None, everyone: Sequence[RosterFacts], policy: Late | None
) -> None:
    matches = [facts.match for facts in everyone]
    late = [(facts.match, facts.late.days) for facts in everyone if facts.late]
    lists = {
        "Handed in nothing": [_who(match) for match in matches if match.attempt.missing and not match.doubt],
        "Not sure which hand-in is theirs, so their points wait": [_who(match) for match in matches if match.doubt],
        "Not matched with the roster, and graded all the same": [_who(match) for match in matches if match.unknown],
        "Groups that handed in more than once, and get one mark": [
            _who(match) for match in matches if match.several_handed_in
        ],
        "Late": [f"{_who(match)}, {counted(days, 'day')}" for match, days in late if days],
        "Marked late by the LMS, and not penalised": [_who(match) for match, days in late if not days],
        "Files that fit no student, and were not graded": list(download.strays),
    }
    notes = [*download.warnings, *_notes(roster, everyone, policy)]
    if notes or any(lists.values()):
        terminal.line()
    for heading, names in lists.items():
        if names:
            more = f"; and {len(names) - MAX_NAMES_SHOWN} more in results.json" if len(names) > MAX_NAMES_SHOWN else ""
            terminal.paragraph(f"{heading} ({len(names)})", "yellow")
            terminal.paragraph("; ".join(names[:MAX_NAMES_SHOWN]) + more, indent=2)
    for note in notes:
        terminal.paragraph(note, label=("Note: ", "yellow"))


def _who(match: RosterMatch) -> str:
    name = " & ".join(member.name for member in match.members) or match.name
    return name if name == match.attempt.id else f"{name} ({match.attempt.id})"


def _notes(roster: Roster | None, everyone: Sequence[RosterFacts], policy: Late | None) -> list[str]:
    notes = []
    untimed = sum(not facts.handed_in_at and not facts.match.attempt.missing for facts in everyone)
    if policy and untimed:
        notes.append(
            f"No time is known for {counted(untimed, 'hand-in')}, so the late policy cannot apply there. "
            'Give times in a "handed in" column of the --roster file.'
        )
    if roster and not policy and any(entry.extension or entry.handed_in for entry in roster.entries):
        notes.append("The roster's times and extensions were not used, since the rubric has no [late] table.")
    if roster and roster.unused_headings:
        notes.append(f"Columns of the roster that were not used: {join_names(roster.unused_headings)}.")
    return notes
