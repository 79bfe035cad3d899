"""A folder of git clones. Their working trees are graded, and git is never run."""

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.lms.reading import Recognised, could_be_hand_in, shared_start
from playgrade.downloads.tree import Item
from playgrade.student import Member


def read(items: list[Item]) -> Recognised:
    folders = [item for item in items if item.is_folder]
    others = [item for item in items if not item.is_folder]
    if any(map(could_be_hand_in, others)) or 2 * sum(bool(item.child(".git")) for item in folders) <= len(folders):
        return Recognised()
    reading = Recognised(others)
    slug = shared_start((item.name for item in folders), "-")
    for item in folders:
        login = item.name.removeprefix(slug)
        reading.add(Attempt(item.name, item.name, item.parts(), (Member(item.name, item.name, login),)))
    return reading
