"""Reads a Moodle download. An entry is Jane Doe_71_assignsubmission_file/lab.py, with or without the folders."""

import re
from collections import defaultdict
from dataclasses import replace

from playgrade.downloads.attempt import Attempt, Part
from playgrade.downloads.lms.layout_match import LayoutMatch, shared_start
from playgrade.downloads.tree import Item
from playgrade.intake.submission import LMS_FOLDER
from playgrade.student import Person

_ENTRY = re.compile(r"(?P<name>.+?)_(?:(?P<id>\d*)_)?assignsubmission_(?P<kind>[a-z0-9]+)(?:_(?P<file>.*))?")


def read(items: list[Item]) -> LayoutMatch:
    found = LayoutMatch()
    for item in items:
        match = _ENTRY.fullmatch(item.name)
        if not match:
            found.strays.append(item)
            continue
        id = match["id"] or match["name"]  # the default group has no number
        name = id if match["name"] == "Participant" else match["name"]
        found.add(
            Attempt(
                id,
                name,
                _parts(item, match["kind"], match["file"] or ""),
                (Person(name, id),),
                download_name=match["name"],
            )
        )
    return _with_groups(found)


def _parts(item: Item, kind: str, file: str) -> tuple[Part, ...]:
    if kind == "file":
        return item.parts(file if item.is_folder else file or item.name)
    named = [(child.name, child) for child in item.children] if item.is_folder else [(file or kind, item)]
    return tuple(part for name, each in named for part in each.parts(LMS_FOLDER + name.removeprefix("online")))


def _with_groups(found: LayoutMatch) -> LayoutMatch:
    """Merge the members' copies of each group's hand-in.

    Moodle 3 copies a group's files to "Team A-Jane Doe" for each member. Only the copies tell it from Mary-Jane.
    """
    if 2 * sum("-" in attempt.name for attempt in found.attempts) <= len(found.attempts):
        return found
    copies = defaultdict(list)
    for attempt in found.attempts:
        prefix, hyphen, _ = attempt.name.partition("-")
        files = attempt.read().files if hyphen else {}
        copies[(prefix, hash(tuple(files.items()))) if files else attempt.id].append(attempt)
    grouped = LayoutMatch(found.strays)
    for attempts in copies.values():
        for attempt in _as_groups(attempts):
            grouped.add(attempt)
    grouped.entry_count = found.entry_count
    return grouped


def _as_groups(copies: list[Attempt]) -> list[Attempt]:
    """Merge identical hand-ins that have the same group's name.

    Team-1-Jane Doe and Team-2-Al Roe are not one group, even where both handed in the same starter file.
    """
    by_group = defaultdict(list)
    for attempt in copies:
        group = re.match(r".*?-(?:\w?\d*-)*", attempt.name)
        by_group[group[0] if group else ""].append(attempt)
    return [_as_group(attempts) if len(attempts) > 1 else attempts[0] for attempts in by_group.values()]


def _as_group(copies: list[Attempt]) -> Attempt:
    shared = shared_start((attempt.name for attempt in copies), "-").removesuffix("-")
    members = tuple(Person(attempt.name[len(shared) + 1 :], attempt.id) for attempt in copies)
    first = min(copies, key=lambda attempt: (len(attempt.id), attempt.id))
    return replace(first, name=shared, group=shared, members=members)
