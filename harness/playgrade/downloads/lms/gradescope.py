"""Reads a Gradescope export.

It holds submission_9001/lab.py, and submission_metadata.yml to say whose each folder is.
"""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.lms.layout_match import LayoutMatch
from playgrade.downloads.tree import Item
from playgrade.errors import UsageError
from playgrade.intake.collecting import printable_name
from playgrade.student import Person
from playgrade.text.times import UnclearTime, parse_time

METADATA = "submission_metadata.yml"
_FOLDER = re.compile(r"submission_\d+")


def read(items: list[Item]) -> LayoutMatch:
    by_name = {item.name: item for item in items}
    if METADATA not in by_name:
        return LayoutMatch()
    records = _records(by_name.pop(METADATA).text())
    found = LayoutMatch()
    for name in sorted({*records, *by_name}):
        item = by_name.get(name)
        if item and name not in records and not _FOLDER.fullmatch(name):
            found.strays.append(item)
            continue
        attempt = _attempt(name, records.get(name, {}))
        absent = f"{METADATA} lists {name}, which is not in the export. Export it again."
        found.add(replace(attempt, parts=item.parts()) if item else replace(attempt, refusal=absent), name)
    return found


def _records(text: str) -> dict[str, dict[str, Any]]:
    import yaml

    try:
        # The base loader builds only text, lists and tables, so a student number keeps its leading zeros.
        document = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        raise UsageError(f"{METADATA} is damaged, so nobody can be named. Export it again.\n{error}") from error
    if not isinstance(document, dict):
        raise UsageError(f"{METADATA} is empty, damaged or too large, so nobody can be named. Export it again.")
    return {printable_name(name): _table(record) for name, record in document.items()}


def _attempt(folder: str, record: dict[str, Any]) -> Attempt:
    """Build an attempt from a folder's metadata.

    The folder's number changes with each new attempt, so the id is the student's own.
    """
    submitters = record.get("submitters")
    people = [_person(_table(submitter)) for submitter in submitters] if isinstance(submitters, list) else []
    members = tuple(sorted((person for person in people if person.id), key=lambda person: person.id))
    if not members:
        return Attempt(folder, folder, notes=(f"{METADATA} does not say whose this is.",))
    attempt = Attempt(members[0].id, " & ".join(person.name for person in members), members=members)
    with suppress(UnclearTime):
        attempt = replace(attempt, at=parse_time(_text(record, "created_at")))
    return attempt


def _person(submitter: dict[str, Any]) -> Person:
    name, number, email = (_text(submitter, key) for key in ("name", "sid", "email"))
    id = number or email or name
    return Person(name or id, id, student_id=number, email=email)


def _table(value: object) -> dict[str, Any]:
    return {key.lstrip(":"): item for key, item in value.items()} if isinstance(value, dict) else {}


def _text(table: dict[str, Any], key: str) -> str:
    value = table.get(key)
    return printable_name(value.strip()) if isinstance(value, str) and value not in ("~", "null") else ""
