"""Reads a Brightspace download.

An entry is "101-555 - Jane Doe - Oct 1, 2026 115 PM", as a folder or before each file's name.
"""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.lms.layout_match import LayoutMatch
from playgrade.downloads.roster import looks_like_group
from playgrade.downloads.tree import Item
from playgrade.student import Person
from playgrade.text.times import UnclearTime, parse_time

_ENTRY = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<who>.+?) ?- "
    r"(?P<stamp>(?P<date>[^-]*\d{4}|\d{4}-\d\d-\d\d),? (?P<hour>\d{1,2})[:_h]?(?P<minute>\d\d)(?P<half> ?[AP]\.?M\.?)?)"
    r"(?: ?- (?P<file>.+))?",
    re.IGNORECASE,
)
_INDEX = "index.html"


def read(items: list[Item]) -> LayoutMatch:
    found = LayoutMatch()
    for item in items:
        match = _ENTRY.fullmatch(item.name)
        if match and item.is_folder != bool(match["file"]):
            student = _student(match["id"], match["who"])
            attempt = Attempt(student.id, student.name, item.parts(match["file"] or ""), (student,), at=_time(match))
            prefix = item.name[: match.start("file")] if match["file"] else f"{item.name}/"
            attempt = replace(attempt, download_name=prefix)
            if not attempt.at:
                attempt = replace(attempt, notes=(f'The time "{match["stamp"]}" in the download was not understood.',))
            found.add(attempt, match["stamp"])
        elif item.name != _INDEX:
            found.strays.append(item)
    return found


def _student(id: str, who: str) -> Person:
    """Split an entry's owner into name and username. Some sites put the username before or after the name."""
    fields = who.split(" - ")
    if len(fields) > 1 and " " in fields[0] and looks_like_group(fields[0]):  # then whichever member handed in
        return Person(fields[0], id)
    username = next((field for field in fields if len(fields) > 1 and " " not in field), "")
    return Person(" ".join(field for field in fields if field != username) or id, id, username)


def _time(match: re.Match[str]) -> datetime | None:
    with suppress(UnclearTime):
        return parse_time(f"{match['date']} {match['hour']}:{match['minute']} {match['half'] or ''}")
    return None
