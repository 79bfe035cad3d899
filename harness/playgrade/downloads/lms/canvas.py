"""Reads a Canvas download. An entry is doejane_LATE_101_9001_lab.py, with the user's id and then the attachment's."""

import re

from playgrade.downloads.attempt import LINK, TEXT_BOX, Attempt
from playgrade.downloads.lms.layout_match import LayoutMatch
from playgrade.downloads.tree import Item
from playgrade.student import Person

TEXT_ENDINGS = (".py", ".txt", ".md")

_CONTENT = r"(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<box>text|link)\.html)"
_NAMED = re.compile(rf"(?P<name>[^\s.A-Z]*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)_{_CONTENT}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_{_CONTENT}")
_YEAR_AND_MONTH = re.compile(r"20\d\d_(?:\d|1[012])")


def read(items: list[Item]) -> LayoutMatch:
    found = LayoutMatch()
    matches = []
    returnable = _returnable(items)
    for item in items:
        match = _ANONYMOUS.fullmatch(item.name) or _NAMED.fullmatch(item.name)
        if item.is_folder or not match:
            found.strays.append(item)
            continue
        matches.append(match)
        id = match["id"]
        name = match["name"] if match["name"] not in ("anon", "") else id
        parts = item.parts(match["file"] or (TEXT_BOX if match["box"] == "text" else LINK))
        entry = returnable[id].string if id in returnable else ""
        found.add(Attempt(id, name, parts, (Person(name, id),), marked_late=bool(match["late"]), download_name=entry))
    return found if _are_ids(matches) else LayoutMatch()


def _returnable(items: list[Item]) -> dict[str, re.Match[str]]:
    """Choose the attachment that each user's feedback goes back as. It keeps that name, so a text file suits best."""
    named = (item for item in items if not (item.is_folder or _ANONYMOUS.fullmatch(item.name)))
    attached = [match for item in named if (match := _NAMED.fullmatch(item.name)) and match["attachment"]]
    attached.sort(key=lambda match: (match["file"].lower().endswith(TEXT_ENDINGS), match.string))
    return {match["id"]: match for match in attached}


def _are_ids(matches: list[re.Match[str]]) -> bool:
    """Whether the numbers in the entries' names are Canvas's ids.

    Students put numbers in names too, as in ada_2026_10_lab.py, but those repeat from one student to the next.
    """
    users = {(match["id"], match["name"]) for match in matches}
    attachments = {(match["attachment"], match["id"]) for match in matches if match["attachment"]}
    are_dates = all(_YEAR_AND_MONTH.fullmatch(f"{match['id']}_{match['attachment']}") for match in matches)
    return len(dict(users)) == len(users) and len(dict(attachments)) == len(attachments) and not are_dates


def user_and_attachment(entry: str) -> tuple[str, str] | None:
    """Return the two ids in an entry's name."""
    match = _NAMED.fullmatch(entry)
    return (match["id"], match["attachment"]) if match and match["attachment"] else None
