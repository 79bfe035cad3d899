"""Recognises how a class's hand-ins are laid out, and lists them without reading them."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.latest import latest_attempt
from playgrade.downloads.lms import blackboard, brightspace, canvas, clones, gradescope, moodle, sakai
from playgrade.downloads.lms.layout_match import LayoutMatch, could_be_hand_in
from playgrade.downloads.tree import DiskItem, Item, ZipItem, open_zip
from playgrade.errors import UsageError
from playgrade.intake.folders import EXPECTED_VERDICTS, count_stems, entry_id, list_class
from playgrade.intake.names import Similarity, similarity

PLAIN = "plain"
# The surest signs come first. Each layout has its name in results.json, its description and its reader.
LAYOUTS: dict[str, tuple[str, Callable[[list[Item]], LayoutMatch]]] = {
    "gradescope": ("a Gradescope export", gradescope.read),
    "moodle": ("a Moodle download", moodle.read),
    "blackboard": ("a Blackboard download", blackboard.read),
    "brightspace": ("a Brightspace download", brightspace.read),
    "sakai": ("a Sakai download", sakai.read),
    "canvas": ("a Canvas download", canvas.read),
    "git": ("a folder of git clones", clones.read),
}
MIN_WRAPPED_HAND_INS = 3  # one student may well keep two copies of a program, each in its folder


@dataclass(frozen=True)
class Download:
    """The hand-ins that were found in a source, and its layout."""

    layout: str
    hand_ins: list[Attempt]  # one a student or group, in order of id
    strays: tuple[str, ...] = ()  # what fits no student
    warnings: tuple[str, ...] = ()

    @property
    def description(self) -> str:
        return LAYOUTS[self.layout][0] if self.layout in LAYOUTS else "folders, zips or files named after students"


def read_download(source: Path, wanted: Sequence[str] = (), leave_out: Collection[Path] = ()) -> Download:
    """Recognise a download's layout, and list its hand-ins.

    `wanted` is the rubric's file names. They tell a folder around a plain class from one student's folder.
    """
    root = _open(source)
    top = [item for item in root.children if not (isinstance(item, DiskItem) and item.path in leave_out)]
    levels = [[item for item in top if item.name != EXPECTED_VERDICTS]]
    if not levels[0]:
        raise UsageError(f"{source} holds no hand-ins.")
    beside: list[Item] = []
    while not (download := _recognise(levels[-1], beside)) and (wrapper := _wrapper(levels[-1])):
        beside += [item for item in levels[-1] if not could_be_hand_in(item)]
        levels.append([item for item in wrapper.children if item.name != EXPECTED_VERDICTS])
    return download or _plain_class(source, root, levels, wanted)


def _open(source: Path) -> Item:
    if source.is_file() and source.suffix.lower() == ".zip":
        return open_zip(source)
    list_class(source)  # says what is wrong with it
    return DiskItem(source)


def _wrapper(items: list[Item]) -> Item | None:
    """The only folder or zip here, which may be around the whole download."""
    candidates = list(filter(could_be_hand_in, items))
    if len(candidates) != 1:
        return None
    (item,) = candidates
    if isinstance(item, DiskItem) and item.name.lower().endswith(".zip") and item.path.is_file():
        try:
            return None if item.path.is_symlink() else open_zip(item.path)
        except UsageError:
            return None  # it is then one student's damaged zip, and is reported as such
    return item if item.is_folder else None


def _recognise(items: list[Item], beside: list[Item]) -> Download | None:
    for layout, (_, read) in LAYOUTS.items():
        found = read(items)
        is_one_students_project = layout == "git" and found.entry_count == 1 and not items[0].name.endswith(".git")
        if _is_convincing(found, items) and not is_one_students_project:
            by_id = defaultdict(list)
            for attempt in found.attempts:
                by_id[attempt.id].append(attempt)
            hand_ins = [latest_attempt(by_id[id]) for id in sorted(by_id)]
            return Download(layout, hand_ins, tuple(item.name for item in (*beside, *found.strays)))
    return None


def _is_convincing(found: LayoutMatch, items: list[Item]) -> bool:
    """Whether more entries fit the layout than look like a plain class's. A zip unpacked in place counts once."""
    unpacked = {os.path.splitext(item.name)[0] for item in set(items) - set(found.strays)}
    return found.entry_count > sum(could_be_hand_in(item) and item.name not in unpacked for item in found.strays)


def _plain_class(source: Path, root: Item, levels: list[list[Item]], wanted: Sequence[str]) -> Download:
    depth = len(levels) - 1
    while depth and not _is_class(levels[depth], levels[depth - 1], root, wanted):
        depth -= 1
    items = levels[depth]
    strays = tuple(item.name for level in levels[:depth] for item in level if not could_be_hand_in(item))
    warnings = []
    if named := [item.name for item in items if not item.is_folder and item.name in wanted]:
        warnings.append(f"{named[0]} is not named after a student. If this is one hand-in, use playgrade check.")
    elif depth < len(levels) - 1 and sum(item.is_folder for item in levels[depth + 1]) > 1:
        warnings.append(f"{source} was read as one student's work. If the class is further inside, give that instead.")
    return Download(PLAIN, _named_after_students(source, items), strays, tuple(warnings))


def _is_class(items: list[Item], above: list[Item], root: Item, wanted: Sequence[str]) -> bool:
    """Whether the contents of the only folder are many students' work, and not one student's."""
    if any(not item.is_folder and _is_named_like(item, wanted, Similarity.COPY) for item in items):
        return False
    if isinstance(root, ZipItem):  # zipping a folder puts that folder in the zip
        is_the_zipped_folder = any(item.name == root.name for item in above)
        return sum(map(could_be_hand_in, items)) >= (1 if is_the_zipped_folder else 2)
    return sum(_holds_work(item, wanted) for item in items) >= MIN_WRAPPED_HAND_INS


def _holds_work(item: Item, wanted: Sequence[str]) -> bool:
    return item.name.lower().endswith(".zip") or any(_is_named_like(child, wanted) for child in item.children)


def _is_named_like(item: Item, wanted: Sequence[str], at_least: Similarity = Similarity.OTHER_FORM) -> bool:
    return any((closeness := similarity(item.name, name)) is not None and closeness <= at_least for name in wanted)


def _named_after_students(source: Path, items: list[Item]) -> list[Attempt]:
    uses = count_stems(item.name for item in items)
    by_id: dict[str, Attempt] = {}
    for item in items:
        id = entry_id(item.name, item.is_folder, uses)
        attempt = Attempt(id, id, item.parts())
        if id in by_id:
            refusal = f"{source} has two entries named {id}. Unpack it, and rename one."
            attempt = replace(attempt, parts=by_id[id].parts + attempt.parts, refusal=refusal)
        by_id[id] = attempt
    return [by_id[id] for id in sorted(by_id)]
