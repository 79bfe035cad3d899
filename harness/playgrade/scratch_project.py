"""What is known of a project without playing it."""

import ast
import tokenize
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec import Struct

from playgrade.source import Source

ENDINGS = (".sb", ".sb2", ".sb3")


def is_project(name: str) -> bool:
    """Whether a file's name is a Scratch project's."""
    return name.lower().endswith(ENDINGS)


class Project(Struct, frozen=True):
    """A Scratch project. The numbers are lines of its `text`."""

    format: Literal["sb", "sb2", "sb3"]  # by what the file holds, whatever its name
    notes: str
    text: str
    asks: tuple[int, ...]
    controls: tuple[int, ...]  # it heeds keys, the mouse, a slider, or what a sprite touches
    wordless: tuple[int, ...]  # it may tell the player something without saying it
    unsteady: tuple[int, ...]  # it depends on timing, or on chance other than "pick random"
    compared: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Listing(Source):
    """A project's text, in the place of a Python source."""

    compared: tuple[tuple[int, str], ...] = ()

    @cached_property
    def tree(self) -> ast.Module | None:
        return None

    @cached_property
    def tokens(self) -> list[tokenize.TokenInfo]:
        """Each line's comparisons, as Python would have them, which is how players find a menu's answers."""
        constants = defaultdict(list)
        for line, constant in self.compared:
            constants[line].append(f"answer == {constant!r}")
        lines = (" or ".join(constants[line]) + "\n" for line in range(1, len(self.lines) + 1))
        return Source(self.name, "".join(lines)).tokens
