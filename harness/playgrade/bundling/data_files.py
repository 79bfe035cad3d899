"""Picks the spec's other files: those that visible players name. Notes and backups beside the rubric stay behind."""

import ast
import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from playgrade.bundling.definitions import Definition
from playgrade.bundling.players import PlayerSplit, leak_error
from playgrade.rubric.model import Check

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\d*[sd]|^(?=\.\w+$)")


class Mentions:
    """What one side's code and options say that could be the name of a file."""

    def __init__(self, definitions: Collection[Definition], checks: Iterable[Check]) -> None:
        options = [text for check in checks if check.player for text in _texts(check.options)]
        self.words = {*options, *(text for definition in definitions for text in definition.strings)}
        self._parts = {part for word in self.words for part in word.split("/")}
        self._patterns: list[tuple[Definition | None, str]] = [(None, option) for option in options]
        self._patterns += [(definition, pattern) for definition in definitions for pattern in _patterns(definition)]

    def name(self, file: PurePosixPath) -> bool:
        """Whether the strings name this file: by its path, or by its name and each of its folders."""
        is_spelt_out = any(str(file).endswith(word) for word in self.words if word.endswith(file.name))
        return is_spelt_out and self._parts.issuperset(file.parts)

    def finders(self, file: PurePosixPath) -> list[Definition | None]:
        """The definitions with a pattern or a folder that covers it. None stands for a check's options."""
        folders = [str(folder) for folder in file.parents][:-1]
        return [
            definition
            for definition, pattern in self._patterns
            if pattern.rstrip("/") in folders or (_fits(file, pattern) and self._looks_into(file, definition, pattern))
        ]

    def _looks_into(self, file: PurePosixPath, definition: Definition | None, pattern: str) -> bool:
        is_recursive = "*/" in pattern or (definition is not None and "rglob" in definition.attributes)
        return is_recursive or self._parts.issuperset(file.parts[:-1])


def visible_data(folder: Path, split: PlayerSplit, checks: Sequence[Check]) -> list[str]:
    shown = Mentions(split.visible, [check for check in checks if not check.hidden])
    withheld = Mentions(split.secret, [check for check in checks if check.hidden])
    chosen = []
    for file in _files(folder):
        finders = shown.finders(file)
        if shown.name(file) or (finders and file.stem in shown.words):
            chosen.append(str(file))
        elif finders and file.suffix not in (".py", ".ipynb"):
            is_wanted = withheld.name(file) or withheld.finders(file) or file.stem in withheld.words
            if is_wanted or any(each in split.hidden for each in finders):
                raise leak_error(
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


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    else:
        yield str(value)


def _patterns(definition: Definition) -> Iterator[str]:
    """Strings that may stand for several files: a folder, a glob, or a name with a part filled in."""
    # In `"data" / "words.txt"`, the folder only leads to a file that is named.
    joins = [node for node in definition.nodes if isinstance(node, ast.BinOp) and isinstance(node.right, ast.Constant)]
    leading = {getattr(node.left, "right", None) for node in joins}
    parts = {part for node in definition.nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in definition.nodes:
        if isinstance(node, ast.JoinedStr):
            yield "".join(str(part.value) if isinstance(part, ast.Constant) else "*" for part in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in leading | parts:
            yield _PLACEHOLDER.sub("*", node.value)


def _fits(file: PurePosixPath, pattern: str) -> bool:
    return bool(re.search(r"\.\w+$|\w/", pattern)) and any(
        fnmatchcase(each, pattern) for each in (str(file), file.name)
    )
