"""Reads a Sakai download.

An entry is Doe, Jane(jdoe)/Submission attachment(s)/lab.py, beside a timestamp. Flat mode joins those with "_".
"""

import html
import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timezone

from playgrade.downloads.attempt import TEXT_BOX, Attempt, Part
from playgrade.downloads.lms.layout_match import LayoutMatch
from playgrade.downloads.tree import Item
from playgrade.student import Person
from playgrade.text.times import UnclearTime, parse_time

_OWNER = re.compile(r"(?P<name>.*?) *\((?P<id>[^()]+)\)|(?P<anonymous>\S+) (?i:anonymous).*")
_FLAT = re.compile(
    r"(?:[^()]*_)?(?P<owner>[^_]*?\([^()]+\)|[^_\s]+ anonymous)_"
    r"(?:(?P<own>(?:timestamp|comments|members)\.txt|.*Text\.html)|(?P<folder>\w+ attachment\(s\))_(?P<file>.+))",
    re.IGNORECASE,
)
_ATTACHMENTS = re.compile(r"submission attachment", re.IGNORECASE)
_FROM_STAFF = re.compile(r"feedback|^comments\.txt$", re.IGNORECASE)
_GRADES = re.compile(r"(?:.*_)?grades\.(?:csv|xlsx?)")

Contents = list[tuple[str, str, Item]]  # a name in the student's folder, a path below it, and the item there


def read(items: list[Item]) -> LayoutMatch:
    found = LayoutMatch()
    owners: dict[str, Contents] = defaultdict(list)
    for item in items:
        if item.is_folder and _OWNER.fullmatch(item.name):
            owners[item.name] += [(child.name, "", child) for child in item.children]
        elif not item.is_folder and (flat := _FLAT.fullmatch(item.name)):
            owners[flat["owner"]].append((flat["own"] or flat["folder"], flat["file"] or "", item))
        elif not _GRADES.fullmatch(item.name):
            found.strays.append(item)
    # A plain class may name its folders "Jane Doe (jdoe)" too, but they hold none of Sakai's own files.
    marked = sum(any(_is_sakai_file(name) for name, _, _ in contents) for contents in owners.values())
    unmarked = (
        sum(any(not _FROM_STAFF.search(name) for name, _, _ in contents) for contents in owners.values()) - marked
    )
    if marked > unmarked:
        for owner, contents in owners.items():
            found.add(_attempt(owner, contents), owner)
    return found


def _is_sakai_file(name: str) -> bool:
    return name == "timestamp.txt" or name.endswith("_submissionText.html") or bool(_ATTACHMENTS.match(name))


def _attempt(owner: str, contents: Contents) -> Attempt:
    student = _person(owner)
    parts: list[Part] = []
    at, members = None, []
    for name, below, item in contents:
        if name == "timestamp.txt":
            at = _time(item.text().strip())
        elif name.endswith("members.txt") and not below:
            members = [_person(line.strip()) for line in re.split(r"[\n;]", html.unescape(item.text())) if line.strip()]
        elif name.endswith("submissionText.html"):
            parts += item.parts(TEXT_BOX) if item.text().strip() else ()
        elif not _FROM_STAFF.search(name) and (item.children or not item.is_folder):
            parts += item.parts("" if item.is_folder else below or name)
    group = student.name if members else ""
    return Attempt(student.id, student.name, tuple(parts), tuple(members or [student]), group, at, missing=not parts)


def _person(text: str) -> Person:
    match = _OWNER.fullmatch(text)
    if not match:
        return Person(text)
    if match["anonymous"]:
        return Person(match["anonymous"], match["anonymous"], text)  # its import looks up the whole of this
    return Person(match["name"] or match["id"], match["id"], match["id"])


def _time(text: str) -> datetime | None:
    """Parse timestamp.txt. Sakai writes UTC. Older releases write only the digits, down to milliseconds."""
    with suppress(UnclearTime):
        time = parse_time(f"{text[:8]}T{text[8:14]}" if text.isdigit() else text)
        return time if time.tzinfo else time.replace(tzinfo=timezone.utc)
    return None
