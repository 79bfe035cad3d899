"""Reads a folder of git clones. Their working trees are graded, and git is never run."""

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.lms.layout_match import LayoutMatch, could_be_hand_in, shared_start
from playgrade.downloads.tree import Item
from playgrade.student import Person


def read(items: list[Item]) -> LayoutMatch:
    folders = [item for item in items if item.is_folder]
    others = [item for item in items if not item.is_folder]
    if any(map(could_be_hand_in, others)) or 2 * sum(bool(item.child(".git")) for item in folders) <= len(folders):
        return LayoutMatch()
    found = LayoutMatch(others)
    slug = shared_start((item.name for item in folders), "-")
    for item in folders:
        login = item.name.removeprefix(slug)
        found.add(Attempt(item.name, item.name, item.parts(), (Person(item.name, item.name, login),)))
    return found
