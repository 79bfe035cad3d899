"""Reads a Blackboard download.

Its entries are Lab 1_jdoe_attempt_2026-10-01-12-00-00_lab.py, and a receipt for each attempt.
"""

import re
from contextlib import suppress
from datetime import datetime

from playgrade.downloads.attempt import COMMENT, Attempt, Part
from playgrade.downloads.lms.layout_match import LayoutMatch, shared_start
from playgrade.downloads.tree import Item
from playgrade.student import Person

_ENTRY = re.compile(r"(?P<head>.+?_.+?)_(?P<word>[^\W\d_]+)_(?P<stamp>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")
_STUDENT = re.compile(r"\s*[^:\n]+: *(?P<name>.*?) *\((?P<username>[^()\n]+)\) *$", re.MULTILINE)
_RENAMED = re.compile(r"Original filename: *(.+?) *\n\s*Filename: *(.+?) *$", re.MULTILINE)
_WRITTEN = re.compile(r"^Submission Field:(.*?)^Comments:(.*?)(?:^Files:|\Z)", re.MULTILINE | re.DOTALL)
_NOTHING_WRITTEN = re.compile(r"There (?:is|are) no student .* for this assignment\.")


def read(items: list[Item]) -> LayoutMatch:
    matches = {item: match for item in items if not item.is_folder and (match := _ENTRY.fullmatch(item.name))}
    # In another language "attempt" is another word, and only a receipt shows that the name is Blackboard's.
    words = {"attempt", *(match["word"] for match in matches.values() if not match["file"])}
    matches = {item: match for item, match in matches.items() if match["word"] in words}
    found = LayoutMatch([item for item in items if item not in matches])
    receipts = {item: item.text() for item, match in matches.items() if not match["file"]}
    originals = {saved: original for text in receipts.values() for original, saved in _RENAMED.findall(text)}
    students = _students(
        {match["head"] for match in matches.values()}, {matches[i]["head"]: t for i, t in receipts.items()}
    )
    for item, match in matches.items():
        student = students[match["head"]]
        parts = item.parts(originals.get(item.name) or match["file"]) if match["file"] else _typed_text(receipts[item])
        found.add(Attempt(student.id, student.name, parts, (student,), at=_time(match["stamp"])), match["stamp"])
    return found


def _students(heads: set[str], receipts: dict[str, str]) -> dict[str, Person]:
    """Return the student for each start of an entry's name.

    Both the title and a username may hold underscores, so a receipt is the surest guide to where one ends.
    """
    named = {
        head: match
        for head, text in receipts.items()
        if (match := _STUDENT.match(text)) and head.endswith(f"_{match['username']}")
    }
    titles = [head.removesuffix(match["username"]) for head, match in named.items()]
    title = titles[0] if titles else shared_start(heads, "_")
    students = {}
    for head in heads:
        # A file from another assignment keeps its title, so that it cannot pass for a later attempt.
        username = head.removeprefix(title)
        students[head] = Person((head in named and named[head]["name"]) or username, username, username)
    return students


def _typed_text(receipt: str) -> tuple[Part, ...]:
    """What the student typed. A receipt in another language is kept whole."""
    match = _WRITTEN.search(receipt)
    text = _NOTHING_WRITTEN.sub("", match[1] + match[2]).strip() if match else receipt
    return (Part(COMMENT, text.encode()),) if text else ()


def _time(stamp: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
    return None
