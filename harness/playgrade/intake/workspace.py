"""Picks what matters for a rubric out of a student's own folder, which may hold anything."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from playgrade.intake.collecting import MB, Collector, Refused
from playgrade.intake.disk import DiskFile, walk
from playgrade.intake.names import is_program, likeness
from playgrade.rubric.model import Rubric

MAX_LOOKED_AT = 20_000
# Every run gets a copy of the files that were not asked for, so they are few and small.
MAX_EXTRA_FILES = 500
MAX_EXTRA_BYTES = 16 * MB


def pick(root: Path, rubric: Rubric) -> list[DiskFile]:
    """The files named like the rubric's, then the helper modules and data nearest to them."""
    listed: list[DiskFile] = []
    with suppress(Refused):
        for file in islice(walk(root, Collector()), MAX_LOOKED_AT):
            listed.append(file)
    names = [name for entry in rubric.entries for name in entry]
    named = [file for file in listed if any(likeness(file.path, name) is not None for name in names)]
    named = named[:MAX_EXTRA_FILES]
    programs = [file.path for file in named if is_program(file.path)]
    home = programs[0][: programs[0].rfind("/") + 1] if programs else ""

    def distance(file: DiskFile) -> tuple[bool, int, bool, int]:
        return not file.path.startswith(home), file.path.count("/"), not is_program(file.path), file.size

    extras: list[DiskFile] = []
    room = MAX_EXTRA_BYTES
    taken = set(named)
    for file in sorted(listed, key=distance):
        is_unrelated = file.obstacle or file.path.lower().endswith(".zip")
        if file not in taken and not is_unrelated and file.size <= room and len(extras) < MAX_EXTRA_FILES:
            extras.append(file)
            room -= file.size
    if not programs:
        extras += [file for file in listed if _is_lone_zip(file, listed)]
    return named + extras


def _is_lone_zip(file: DiskFile, listed: list[DiskFile]) -> bool:
    """A folder that holds a zip and no program is taken to hold the hand-in, packed."""
    is_top_zip = file.path.lower().endswith(".zip") and "/" not in file.path
    return is_top_zip and not any(is_program(other.path) for other in listed)
