"""Picks the spec's other files: those that visible players name. Notes and backups beside the rubric stay behind."""

import ast
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from playgrade.bundling.pieces import Piece
from playgrade.bundling.players import Split, inseparable
from playgrade.rubric.model import Check

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\d*[sd]|^(?=\.\w+$)")


def visible_data(folder: Path, split: Split, checks: Sequence[Check]) -> list[str]:
    shown = _words(split.visible, [check for check in checks if not check.hidden])
    withheld = _words(split.secret, [check for check in checks if check.hidden])
    patterns: list[tuple[Piece | None, str]] = [
        (piece, pattern) for piece in split.visible for pattern in _patterns(piece)
    ]
    patterns += [(None, word) for word in _words((), [check for check in checks if not check.hidden])]
    chosen = []
    for file in _files(folder):
        finders = [piece for piece, pattern in patterns if _fits(file, pattern)]
        if _is_named(file, shown) or (finders and file.stem in shown):
            chosen.append(str(file))
        elif finders and file.suffix not in (".py", ".ipynb"):
            if _is_named(file, withheld) or file.stem in withheld or any(each in split.hidden for each in finders):
                raise inseparable(
                    f"{finders[0] or 'a visible check'} could open {file}, which may be for a hidden check",
                    "Have the visible players spell out each file's whole name, "
                    "or keep the hidden checks' files in another folder",
                )
            chosen.append(str(file))
    return chosen


def _files(folder: Path) -> Iterator[PurePosixPath]:
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__pycache__")))
        for name in sorted(names):
            if not name.startswith(".") and not name.startswith("rubric."):
                yield PurePosixPath(Path(parent, name).relative_to(folder).as_posix())


def _words(pieces: Iterable[Piece], checks: Iterable[Check]) -> set[str]:
    options = [text for check in checks if check.player for text in _texts(check.options)]
    return {*options, *(text for piece in pieces for text in piece.strings)}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    else:
        yield str(value)


def _is_named(file: PurePosixPath, words: set[str]) -> bool:
    """By its path, or by its name and each of its folders."""
    known = {part for word in words if len(word) < 300 for part in word.split("/")}
    whole = any(str(file).endswith(word) for word in words if word.endswith(file.name))
    return whole and known.issuperset(file.parts)


def _patterns(piece: Piece) -> Iterator[str]:
    """Strings that may stand for several files: a folder, a glob, or a name with a part filled in."""
    # In `"data" / "words.txt"`, the folder only leads to a file that is named.
    joins = [node for node in piece.nodes if isinstance(node, ast.BinOp) and isinstance(node.right, ast.Constant)]
    leading = {getattr(node.left, "right", None) for node in joins}
    parts = {part for node in piece.nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in piece.nodes:
        if isinstance(node, ast.JoinedStr):
            yield "".join(str(part.value) if isinstance(part, ast.Constant) else "*" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in leading | parts:
            yield _PLACEHOLDER.sub("*", node.value)


def _fits(file: PurePosixPath, pattern: str) -> bool:
    if pattern.rstrip("/") in map(str, list(file.parents)[:-1]):
        return True
    return bool(re.search(r"\.\w+$|\w/", pattern)) and any(
        fnmatchcase(each, pattern) for each in (str(file), file.name)
    )
