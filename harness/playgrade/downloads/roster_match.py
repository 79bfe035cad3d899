"""Matches hand-ins with the roster, so that each student gets exactly one mark."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.download import PLAIN, Download
from playgrade.downloads.latest import group_attempt
from playgrade.downloads.roster import Roster, RosterEntry, group_key
from playgrade.intake.missing_files import join_names
from playgrade.student import Person

MIN_ID_DIGITS = 4  # a shorter number inside a file's name is the lab's, not a student's
MAX_NAME_WORDS = 16


@dataclass(frozen=True)
class RosterMatch:
    """A hand-in, and the people who get its mark.

    None of this can change a verdict, so it is no part of the saved result.
    """

    attempt: Attempt
    name: str
    members: tuple[Person, ...]
    group: str = ""
    entries: tuple[RosterEntry, ...] = ()
    unknown: bool = False
    notes: tuple[str, ...] = ()
    doubt: str = ""  # why a student with no hand-in may have one after all
    several_handed_in: bool = False
    group_attempts: tuple[Attempt, ...] = ()  # of every member who handed in

    @property
    def download_names(self) -> dict[str, str]:
        return {each.id: each.download_name for each in (self.attempt, *self.group_attempts) if each.download_name}


@dataclass(frozen=True)
class _Claim:
    """Who a hand-in says it is from."""

    attempt: Attempt
    found: tuple[tuple[Person, list[RosterEntry]], ...]
    is_sure: bool  # by an identifier or a group, and not by a name alone


def match_roster(download: Download, roster: Roster | None) -> list[RosterMatch]:
    if roster is None:
        return [RosterMatch(attempt, attempt.name, attempt.members, attempt.group) for attempt in download.hand_ins]
    claims = [_claim(attempt, roster, download.layout) for attempt in download.hand_ins]
    matches, doubts = _resolve_claims(claims)
    matched = {entry for match in matches for entry in match.entries}
    ids = {match.attempt.id for match in matches}
    matches += [_missing_student(entry, ids) for entry in roster.entries if entry not in matched]
    matches = [_with_doubt(match, doubts) for match in _with_groups(matches)]
    return sorted(matches, key=lambda match: match.attempt.id)


def _claim(attempt: Attempt, roster: Roster, layout: str) -> _Claim:
    people = attempt.people
    # A group's number in Moodle is no participant's, so the group's name is tried first.
    if len(people) == 1 and not attempt.name.isdigit() and (group := roster.in_group(attempt.name)):
        return _Claim(attempt, tuple((entry.person, [entry]) for entry in group), True)
    found, is_sure = [], True
    for person in people:
        entries = roster.identified(person)
        is_sure &= bool(entries)
        entries = entries or roster.named(person.name)
        if not entries and layout == "canvas":  # a group's file has its name and one member's id
            entries = [entry for entry in roster.with_identifier(person.id) if entry.person.id == person.id]
        if not entries and layout in (PLAIN, "git"):
            entries = _mentioned(attempt.name, roster)
        found.append((person, entries))
    return _Claim(attempt, tuple(found), is_sure)


def _mentioned(name: str, roster: Roster) -> list[RosterEntry]:
    """Return the rows that a name such as "lab1_jdoe" or "Jane Doe - final" holds, by its longest runs of words."""
    words = list(re.finditer(r"[^\W_]+", name))[:MAX_NAME_WORDS]
    entries: dict[RosterEntry, None] = {}
    taken: set[int] = set()
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            text = name[words[start].start() : words[start + length - 1].end()]
            if taken.isdisjoint(span := range(start, start + length)) and not (
                text.isdigit() and len(text) < MIN_ID_DIGITS
            ):
                found = roster.with_identifier(text) or roster.named(text)
                entries |= dict.fromkeys(found)
                taken.update(span if found else ())
    groups = {entry.group for entry in entries}
    return list(entries)[:1] if len(groups) == 1 and "" not in groups else list(entries)


def _resolve_claims(claims: list[_Claim]) -> tuple[list[RosterMatch], dict[RosterEntry, list[str]]]:
    """Give each row to the one hand-in with the best claim on it.

    Also return the hand-ins that each row may belong to.
    """
    claim_counts = Counter(
        (entries[0], claim.is_sure) for claim in claims for _, entries in claim.found if len(entries) == 1
    )

    def is_won(entry: RosterEntry, claim: _Claim) -> bool:
        if claim.is_sure:
            return claim_counts[entry, True] == 1 or bool(entry.group)
        return not claim_counts[entry, True] and claim_counts[entry, False] == 1

    matches, doubts = [], defaultdict(list)
    for claim in claims:
        members, won, notes = [], [], []
        for person, entries in claim.found:
            if len(entries) == 1 and is_won(entries[0], claim):
                members.append(_merged(person, entries[0].person))
                won += entries
                continue
            members.append(person)
            notes.append(_why_unknown(person, entries))
            for entry in entries:
                doubts[entry].append(claim.attempt.id)
        attempt = claim.attempt
        name = members[0].name if len(members) == 1 and not attempt.group else attempt.name
        matches.append(RosterMatch(attempt, name, tuple(members), attempt.group, tuple(won), not won, tuple(notes)))
    return matches, doubts


def _why_unknown(person: Person, entries: list[RosterEntry]) -> str:
    if len(entries) == 1:
        return f"Another hand-in also fits line {entries[0].line} of the roster, so this one was not matched with it."
    if entries:
        lines = join_names([str(entry.line) for entry in entries], "or")
        return f"{person.name} could be line {lines} of the roster. Give the right one the id {person.id}."
    return f"{person.name} is not on the roster."


def _merged(known: Person, listed: Person) -> Person:
    return Person(
        known.name if listed.name in (listed.id, listed.username, listed.student_id, listed.email) else listed.name,
        known.id or listed.id,
        listed.username or known.username,
        known.student_id or listed.student_id,
        known.email or listed.email,
        listed.id if _is_further_id(listed, known) else known.roster_id,
    )


def _is_further_id(listed: Person, known: Person) -> bool:
    """Whether the roster's id says more than a folder's name does. An LMS's own number needs no other."""
    return bool(known.id) and not known.id.isdigit() and listed.id not in ("", known.id)


def _missing_student(entry: RosterEntry, ids: set[str]) -> RosterMatch:
    """Return the match for a student with no hand-in, under an unused id, which is added to `ids`."""
    person = entry.person
    choices = (*entry.identifiers, person.name, f"{person.name} (line {entry.line})")
    id = next(choice for choice in choices if choice not in ids)
    ids.add(id)
    return RosterMatch(Attempt(id, person.name, missing=True), person.name, (person,), entries=(entry,))


def _with_doubt(match: RosterMatch, doubts: dict[RosterEntry, list[str]]) -> RosterMatch:
    ids = sorted({id for entry in match.entries for id in doubts.get(entry, ())})
    if not (ids and match.attempt.missing):
        return match
    return replace(match, doubt=f"No hand-in is surely this student's, but {join_names(ids, 'or')} may be.")


def _with_groups(matches: list[RosterMatch]) -> list[RosterMatch]:
    alone, groups = [], defaultdict(list)
    for match in matches:
        if names := [entry.group for entry in match.entries if entry.group]:
            groups[group_key(names[0])].append((names[0], match))
        else:
            alone.append(match)
    return alone + [_merge_group(named[0][0], [match for _, match in named]) for named in groups.values()]


def _merge_group(group: str, matches: list[RosterMatch]) -> RosterMatch:
    members = tuple(dict.fromkeys(person for match in matches for person in match.members))
    entries = tuple(dict.fromkeys(entry for match in matches for entry in match.entries))
    handed_in = [(match.name, match.attempt) for match in matches if not match.attempt.missing]
    attempt, notes = group_attempt(handed_in) if handed_in else (matches[0].attempt, ())
    notes = (*(note for match in matches for note in match.notes), *notes)
    name = group if len(members) > 1 else matches[0].name
    attempts = tuple(each for _, each in handed_in)
    return RosterMatch(
        attempt,
        name,
        members,
        group,
        entries,
        notes=notes,
        several_handed_in=len(attempts) > 1,
        group_attempts=attempts,
    )
