"""Writes a Scratch 1.4 project, which is two tables of Squeak objects: the project's details, and its stage."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

SMALL_INTEGER, FLOAT, STRING, SYMBOL, BYTES, ARRAY, COLLECTION, DICTIONARY = 4, 8, 9, 10, 11, 20, 21, 24
COLOUR, POINT, RECTANGLE, FORM, REFERENCE, SPRITE, STAGE, COSTUME = 30, 32, 33, 34, 99, 124, 125, 162
WIDTH, HEIGHT = 480, 360

Block = tuple[object, ...]
"""A block's name in Squeak, then its arguments: values, other blocks, and lists of blocks."""


class Symbol(str):
    """A name, as against a text."""


class Picture(NamedTuple):
    name: str
    rows: Sequence[Sequence[int]]  # each pixel is 0xAARRGGBB


class Script(NamedTuple):
    x: int
    y: int
    blocks: list[Block]


@dataclass(eq=False)
class Record:
    """An object that is written as its class, a header and its fields."""

    kind: int
    fields: list[object]
    header: bytes = b""


def project(
    notes: str,
    variables: Sequence[str],
    sprites: Mapping[str, Sequence[Script]],
    costumes: Sequence[Picture],
    background: Picture,
) -> bytes:
    """Every sprite stands in the middle, in the same costumes. The variables are for all of them."""
    stage = _morph(STAGE, 5, "Stage", variables, [], [background], None, [1.0, 0, 0, None, None, 100, 60, {}, {}])
    pose: list[object] = [100, Record(POINT, [1.0, 1.0]), 0.0, Symbol("normal"), 100, 60, False, {}, {}]
    members: list[object] = [_morph(SPRITE, 3, name, [], each, costumes, stage, pose) for name, each in sprites.items()]
    stage.fields[:3] = [Record(RECTANGLE, [0, 0, WIDTH, HEIGHT]), None, members]
    stage.fields[16] = _collection(COLLECTION, members)
    details = _table({"comment": notes.replace("\n", "\r"), "scratch-version": "1.4 of 30-Jun-09", "language": "en"})
    return b"ScratchV02" + _count(len(details)) + details + _table(stage)


def _morph(
    kind: int,
    version: int,
    name: str,
    variables: Sequence[str],
    scripts: Sequence[Script],
    pictures: Sequence[Picture],
    owner: Record | None,
    rest: list[object],
) -> Record:
    costumes: list[object] = [_costume(picture) for picture in pictures]
    width, height = len(pictures[0].rows[0]), len(pictures[0].rows)
    left, top = (WIDTH - width) // 2, (HEIGHT - height) // 2
    box = Record(RECTANGLE, [left, top, left + width, top + height])
    placed = [[Record(POINT, [script.x, script.y]), script.blocks] for script in scripts]
    fields: list[object] = [box, owner, [], Record(COLOUR, [], b"\x3f\xff\xff\xff"), 0, None]
    fields += [name, dict.fromkeys(variables, 0), placed, False, _collection(COLLECTION, costumes), costumes[0], *rest]
    return Record(kind, fields, bytes([version, len(fields)]))


def _costume(picture: Picture) -> Record:
    width, height = len(picture.rows[0]), len(picture.rows)
    pixels = [pixel for row in picture.rows for pixel in row]
    form = Record(FORM, [width, height, 32, None, _compressed(pixels)])
    return Record(COSTUME, [picture.name, form, Record(POINT, [width // 2, height // 2]), None, None, None], b"\4\6")


def _compressed(pixels: list[int]) -> Record:
    """The number of pixels, then each run of one colour: four times its length plus two, and the colour."""
    runs = b"".join(b"\xff" + _count(4 * len(list(run)) + 2) + _count(colour) for colour, run in groupby(pixels))
    data = b"\xff" + _count(len(pixels)) + runs
    return Record(BYTES, [], _count(len(data)) + data)


def _collection(kind: int, items: list[object]) -> Record:
    return Record(kind, items, _count(len(items)))


def _as_record(value: object) -> Record:
    match value:
        case Record():
            return value
        case str():
            text = value.encode("ascii")
            return Record(SYMBOL if isinstance(value, Symbol) else STRING, [], _count(len(text)) + text)
        case (str(name), *arguments) if isinstance(value, tuple):
            return _collection(ARRAY, [Symbol(name), *arguments])
        case list():
            return _collection(ARRAY, value)
        case dict():
            return Record(DICTIONARY, [part for pair in value.items() for part in pair], _count(len(value)))
    raise TypeError(f"Scratch has no such value: {value!r}")


def _table(root: object) -> bytes:
    numbers = {_as_record(root): 1}
    records = list(numbers)

    def field(value: object) -> bytes:
        match value:
            case None | bool():
                return bytes([{None: 1, True: 2, False: 3}[value]])
            case int():
                return struct.pack(">Bi", SMALL_INTEGER, value)
            case float():
                return struct.pack(">Bd", FLOAT, value)
        record = _as_record(value)
        if record not in numbers:
            records.append(record)
            numbers[record] = len(records)
        return bytes([REFERENCE]) + numbers[record].to_bytes(3, "big")

    # `records` grows as this goes through it.
    body = b"".join(bytes([record.kind]) + record.header + b"".join(map(field, record.fields)) for record in records)
    return b"ObjS\1Stch\1" + _count(len(records)) + body


def _count(number: int) -> bytes:
    return number.to_bytes(4, "big")
