"""Reads a folder of git clones, bare or not."""

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.lms.layout_match import LayoutMatch, could_be_hand_in, shared_start
from playgrade.downloads.tree import Item
from playgrade.student import Person


def read(items: list[Item]) -> LayoutMatch:
    folders = [item for item in items if item.is_folder]
    others = [item for item in items if not item.is_folder]
    if any(map(could_be_hand_in, others)) or 2 * sum(map(_is_repository, folders)) <= len(folders):
        return LayoutMatch()
    found = LayoutMatch(others)
    slug = shared_start((item.name for item in folders), "-")
    names = {item.name for item in folders}
    for item in folders:
        id = item.name.removesuffix(".git") if item.name.removesuffix(".git") not in names else item.name
        found.add(Attempt(id, id, item.parts(), (Person(id, id, id.removeprefix(slug)),)))
    return found


def _is_repository(folder: Item) -> bool:
    return bool(folder.child(".git") or (folder.child("head") and folder.child("objects")))
