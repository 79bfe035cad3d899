"""Picks what matters for a rubric out of a student's own folder, which may hold anything."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from playgrade.intake.collecting import MB, Collector, Refused
from playgrade.intake.disk import DiskFile, read, walk
from playgrade.intake.names import is_program, similarity
from playgrade.intake.working_folder import quoted_names
from playgrade.rubric.model import Rubric
from playgrade.source import imported_names
from playgrade.text.encoding import to_text

MAX_FILES_LISTED = 20_000
# Every run gets a copy of the files that were not asked for, so they are few and small.
MAX_EXTRA_FILES = 500
MAX_EXTRA_BYTES = 16 * MB


def pick_files(root: Path, rubric: Rubric) -> list[DiskFile]:
    """The files named like the rubric's, then the helper modules and data nearest to them."""
    listed = _listed(root)
    names = [name for entry in rubric.entries for name in entry]
    named = [file for file in listed if any(similarity(file.path, name) is not None for name in names)]
    named = named[:MAX_EXTRA_FILES]
    programs = [file.path for file in named if is_program(file.path)]
    base = programs[0][: programs[0].rfind("/") + 1] if programs else ""

    def distance(file: DiskFile) -> tuple[bool, int, bool, int]:
        return not file.path.startswith(base), file.path.count("/"), not is_program(file.path), file.size

    extras: list[DiskFile] = []
    room = MAX_EXTRA_BYTES
    taken = set(named)
    for file in sorted(listed, key=distance):
        is_unrelated = file.skip_reason or file.path.lower().endswith(".zip")
        if file not in taken and not is_unrelated and file.size <= room and len(extras) < MAX_EXTRA_FILES:
            extras.append(file)
            room -= file.size
    if not any(is_program(file.path) for file in listed):  # the hand-in may be here, packed
        extras += [file for file in listed if re.fullmatch(r"(?i)[^/]+\.zip", file.path) and file.size <= room]
    return named + extras


def files_used_beside(program: Path, data: bytes, collector: Collector) -> Iterator[tuple[str, bytes]]:
    """The modules that one program imports from its folder, and the files that it or they name."""
    others = [file for file in _listed(program.parent) if file.location != program and file.size <= MAX_EXTRA_BYTES]
    unread = [data]
    while unread:
        code = to_text(unread.pop())
        modules, names = imported_names(code), {name.casefold() for name in quoted_names(code)}
        used = [file for file in others if file.path.casefold() in names or _module_of(file.path) in modules]
        others = [file for file in others if file not in used]
        for file in used:
            if (content := read(file, collector)) is not None:
                yield file.path, content
                if file.path.endswith(".py"):
                    unread.append(content)


def _module_of(path: str) -> str | None:
    return path.partition("/")[0].removesuffix(".py") if path.endswith(".py") else None


def _listed(root: Path) -> list[DiskFile]:
    listed: list[DiskFile] = []
    with suppress(Refused):  # what was listed before a limit is the shallowest, and enough
        for file in islice(walk(root, Collector()), MAX_FILES_LISTED):
            listed.append(file)
    return listed
