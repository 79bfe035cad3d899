"""What `grade` says about the download and the roster: who is missing, unknown or late."""

from collections.abc import Sequence
from pathlib import Path

from playgrade.downloads.download import Download
from playgrade.downloads.roster import Roster
from playgrade.downloads.roster_match import Seat
from playgrade.grading.roster_facts import Standing
from playgrade.intake.missing_files import listing
from playgrade.report.terminal import Terminal
from playgrade.rubric.model import Late
from playgrade.text.display import counted

MAX_NAMED = 30


def print_layout(terminal: Terminal, source: Path, download: Download) -> None:
    count = sum(not attempt.missing for attempt in download.hand_ins)
    terminal.paragraph(f"Read {source} as {download.description}: {counted(count, 'hand-in')}.")


def print_roll_call(
    terminal: Terminal, download: Download, roster: Roster | None, standings: Sequence[Standing], policy: Late | None
) -> None:
    seats = [standing.seat for standing in standings]
    late = [(standing.seat, standing.late.days) for standing in standings if standing.late]
    lists = {
        "Handed in nothing": [_who(seat) for seat in seats if seat.attempt.missing and not seat.doubt],
        "Not sure which hand-in is theirs, so their points wait": [_who(seat) for seat in seats if seat.doubt],
        "Not matched with the roster, and graded all the same": [_who(seat) for seat in seats if seat.unknown],
        "Groups that handed in more than once, and get one mark": [
            _who(seat) for seat in seats if seat.several_handed_in
        ],
        "Late": [f"{_who(seat)}, {counted(days, 'day')}" for seat, days in late if days],
        "Marked late by the LMS, and not penalised": [_who(seat) for seat, days in late if not days],
        "Files that fit no student, and were not graded": list(download.strays),
    }
    notes = [*download.warnings, *_notes(roster, standings, policy)]
    if notes or any(lists.values()):
        terminal.line()
    for heading, names in lists.items():
        if names:
            more = f"; and {len(names) - MAX_NAMED} more in results.json" if len(names) > MAX_NAMED else ""
            terminal.paragraph(f"{heading} ({len(names)})", "yellow")
            terminal.paragraph("; ".join(names[:MAX_NAMED]) + more, indent=2)
    for note in notes:
        terminal.paragraph(note, label=("Note: ", "yellow"))


def _who(seat: Seat) -> str:
    name = " & ".join(member.name for member in seat.members) or seat.name
    return name if name == seat.attempt.id else f"{name} ({seat.attempt.id})"


def _notes(roster: Roster | None, standings: Sequence[Standing], policy: Late | None) -> list[str]:
    notes = []
    untimed = sum(not standing.handed_in_at and not standing.seat.attempt.missing for standing in standings)
    if policy and untimed:
        notes.append(
            f"No time is known for {counted(untimed, 'hand-in')}, so the late policy cannot apply there. "
            'Give times in a "handed in" column of the --roster file.'
        )
    if roster and not policy and any(entry.extension or entry.handed_in for entry in roster.entries):
        notes.append("The roster's times and extensions were not used, since the rubric has no [late] table.")
    if roster and roster.unused_headings:
        notes.append(f"Columns of the roster that were not used: {listing(roster.unused_headings)}.")
    return notes
