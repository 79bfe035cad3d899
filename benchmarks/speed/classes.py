"""Builds classes of any size from a few programs, with no two hand-ins alike."""

import random
from collections.abc import Callable, Iterable
from functools import partial
from itertools import cycle
from pathlib import Path

from playgrade.mutation.changes import Edit, EditableSource
from playgrade.mutation.random_rewrites import random_rewrites
from playgrade.mutation.renaming import names_fixed_by, names_shared_by, renamings
from playgrade.mutation.rewording import rewordings
from playgrade.rubric.model import Assignment
from playgrade.source import Source

HandIn = dict[str, bytes]
Rewrite = Callable[[EditableSource], Iterable[tuple[str, list[Edit]]]]


def read_samples(folder: Path) -> list[HandIn]:
    """Each student's files. Python 2 and Scratch are left out, since the peer runs neither."""
    samples = [
        {path.name: path.read_bytes() for path in student.iterdir() if path.is_file() and path.suffix != ".sb"}
        for student in sorted(folder.iterdir())
        if student.is_dir()
    ]
    return [sample for sample in samples if all(_is_python3(name, data) for name, data in sample.items())]


def write_class(folder: Path, assignment: Assignment, samples: list[HandIn], size: int) -> Path:
    """Write a class of this size. The samples take turns, so that classes of every size have the same mix."""
    keep = names_fixed_by(assignment)
    for number, sample in zip(range(size), cycle(samples)):
        student = folder / f"student{number:05}"
        student.mkdir(parents=True)
        for name, data in sample.items():
            (student / name).write_bytes(_varied(name, data, number, keep) if name.endswith(".py") else data)
    return folder


def _is_python3(name: str, data: bytes) -> bool:
    return not name.endswith(".py") or (b"raw_input" not in data and _source(name, data).tree is not None)


def _source(name: str, data: bytes) -> Source:
    return Source(name, data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n"))


def _varied(name: str, data: bytes, number: int, keep: set[str]) -> bytes:
    """Return the program with a random half of its text reworded, and a last line that no other hand-in has."""
    chance = random.Random(number)
    text = EditableSource(_source(name, data))
    rewrites: list[Rewrite] = [partial(renamings, keep=keep | names_shared_by(text)), random_rewrites]
    for rewrite in rewrites:
        text = _edited(text, chance.choice([[], *(edits for _, edits in rewrite(text))]))
    for kind in range(len(list(rewordings(text)))):
        _, edits = list(rewordings(text))[kind]
        text = _edited(text, [edit for edit in edits if chance.random() < 0.5])
    return f"{text.source.text.rstrip()}\n\n\nSTUDENT_NUMBER: int = {number}\n".encode()


def _edited(text: EditableSource, edits: list[Edit]) -> EditableSource:
    changed = text.edited(edits)
    return EditableSource(changed) if changed.tree else text
