"""Matches hand-ins with the roster, so that each student gets exactly one mark."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.download import PLAIN, Download
from playgrade.downloads.latest import group_attempt
from playgrade.downloads.roster import Entry, Roster, group_key
from playgrade.intake.missing_files import listing
from playgrade.student import Member

MIN_DIGITS = 4  # a shorter number inside a file's name is the lab's, not a student's
MAX_WORDS = 16


@dataclass(frozen=True)
class Seat:
    """One mark, and the people who get it. None of this can change a verdict, so it is no part of the cached result."""

    attempt: Attempt
    name: str
    members: tuple[Member, ...]
    group: str = ""
    entries: tuple[Entry, ...] = ()
    unknown: bool = False
    notes: tuple[str, ...] = ()
    doubt: str = ""  # why a student with no hand-in may have one after all
    several_handed_in: bool = False


@dataclass(frozen=True)
class _Claim:
    """Who a hand-in says it is from."""

    attempt: Attempt
    found: tuple[tuple[Member, list[Entry]], ...]
    is_sure: bool  # by an identifier or a group, and not by a name alone


def seat_class(download: Download, roster: Roster | None) -> list[Seat]:
    if roster is None:
        return [Seat(attempt, attempt.name, attempt.members, attempt.group) for attempt in download.hand_ins]
    claims = [_claim(attempt, roster, download.layout) for attempt in download.hand_ins]
    seats, doubts = _settle(claims)
    seated = {entry for seat in seats for entry in seat.entries}
    ids = {seat.attempt.id for seat in seats}
    seats += [_absent(entry, ids) for entry in roster.entries if entry not in seated]
    seats = [_with_doubt(seat, doubts) for seat in _with_groups(seats)]
    return sorted(seats, key=lambda seat: seat.attempt.id)


def _claim(attempt: Attempt, roster: Roster, layout: str) -> _Claim:
    people = attempt.people
    # A group's number in Moodle is no participant's, so the group's name is tried first.
    if len(people) == 1 and not attempt.name.isdigit() and (group := roster.in_group(attempt.name)):
        return _Claim(attempt, tuple((entry.member, [entry]) for entry in group), True)
    found, is_sure = [], True
    for member in people:
        entries = roster.identified(member)
        is_sure &= bool(entries)
        entries = entries or roster.named(member.name)
        if not entries and layout == "canvas":  # a group's file has its name and one member's id
            entries = [entry for entry in roster.with_identifier(member.id) if entry.member.id == member.id]
        if not entries and layout in (PLAIN, "git"):
            entries = _mentioned(attempt.name, roster)
        found.append((member, entries))
    return _Claim(attempt, tuple(found), is_sure)


def _mentioned(name: str, roster: Roster) -> list[Entry]:
    """Whoever a name such as "lab1_jdoe" or "Jane Doe - final" holds, by its longest runs of words."""
    words = list(re.finditer(r"[^\W_]+", name))[:MAX_WORDS]
    entries: dict[Entry, None] = {}
    taken: set[int] = set()
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            text = name[words[start].start() : words[start + length - 1].end()]
            if taken.isdisjoint(span := range(start, start + length)) and not (
                text.isdigit() and len(text) < MIN_DIGITS
            ):
                found = roster.with_identifier(text) or roster.named(text)
                entries |= dict.fromkeys(found)
                taken.update(span if found else ())
    groups = {entry.group for entry in entries}
    return list(entries)[:1] if len(groups) == 1 and "" not in groups else list(entries)


def _settle(claims: list[_Claim]) -> tuple[list[Seat], dict[Entry, list[str]]]:
    """A row goes to the one hand-in with the best claim on it. Also gives the hand-ins that each row may belong to."""
    bids = Counter((entries[0], claim.is_sure) for claim in claims for _, entries in claim.found if len(entries) == 1)

    def is_won(entry: Entry, claim: _Claim) -> bool:
        if claim.is_sure:
            return bids[entry, True] == 1 or bool(entry.group)
        return not bids[entry, True] and bids[entry, False] == 1

    seats, doubts = [], defaultdict(list)
    for claim in claims:
        members, won, notes = [], [], []
        for member, entries in claim.found:
            if len(entries) == 1 and is_won(entries[0], claim):
                members.append(_merged(member, entries[0].member))
                won += entries
                continue
            members.append(member)
            notes.append(_why_unknown(member, entries))
            for entry in entries:
                doubts[entry].append(claim.attempt.id)
        attempt = claim.attempt
        name = members[0].name if len(members) == 1 and not attempt.group else attempt.name
        seats.append(Seat(attempt, name, tuple(members), attempt.group, tuple(won), not won, tuple(notes)))
    return seats, doubts


def _why_unknown(member: Member, entries: list[Entry]) -> str:
    if len(entries) == 1:
        return f"Another hand-in also fits line {entries[0].line} of the roster, so this one was not matched with it."
    if entries:
        lines = listing([str(entry.line) for entry in entries], "or")
        return f"{member.name} could be line {lines} of the roster. Give the right one the id {member.id}."
    return f"{member.name} is not on the roster."


def _merged(known: Member, listed: Member) -> Member:
    return Member(
        known.name if listed.name in (listed.id, listed.username, listed.student_id, listed.email) else listed.name,
        known.id or listed.id,
        listed.username or known.username,
        known.student_id or listed.student_id,
        known.email or listed.email,
    )


def _absent(entry: Entry, ids: set[str]) -> Seat:
    """Adds the id that it picks to `ids`."""
    member = entry.member
    choices = (*entry.identifiers, member.name, f"{member.name} (line {entry.line})")
    id = next(choice for choice in choices if choice not in ids)
    ids.add(id)
    return Seat(Attempt(id, member.name, missing=True), member.name, (member,), entries=(entry,))


def _with_doubt(seat: Seat, doubts: dict[Entry, list[str]]) -> Seat:
    ids = sorted({id for entry in seat.entries for id in doubts.get(entry, ())})
    if not (ids and seat.attempt.missing):
        return seat
    return replace(seat, doubt=f"No hand-in is surely this student's, but {listing(ids, 'or')} may be.")


def _with_groups(seats: list[Seat]) -> list[Seat]:
    alone, groups = [], defaultdict(list)
    for seat in seats:
        if names := [entry.group for entry in seat.entries if entry.group]:
            groups[group_key(names[0])].append((names[0], seat))
        else:
            alone.append(seat)
    return alone + [_as_one(named[0][0], [seat for _, seat in named]) for named in groups.values()]


def _as_one(group: str, seats: list[Seat]) -> Seat:
    members = tuple(dict.fromkeys(member for seat in seats for member in seat.members))
    entries = tuple(dict.fromkeys(entry for seat in seats for entry in seat.entries))
    handed_in = [(seat.name, seat.attempt) for seat in seats if not seat.attempt.missing]
    attempt, notes = group_attempt(handed_in) if handed_in else (seats[0].attempt, ())
    notes = (*(note for seat in seats for note in seat.notes), *notes)
    name = group if len(members) > 1 else seats[0].name
    return Seat(attempt, name, members, group, entries, notes=notes, several_handed_in=len(handed_in) > 1)
