"""What is asked of confinement."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar


@dataclass(frozen=True)
class Confinement:
    """A policy: which layers must hold, and which paths stay private.

    `BEST` applies every layer that works here. With `REQUIRED`, a run that would lack one is the grader's error.
    """

    BEST: ClassVar["Confinement"]
    REQUIRED: ClassVar["Confinement"]

    required: bool = False
    private: tuple[str, ...] = ()
    promised: tuple[str, ...] = ()  # layers that the results will say held
    newest_landlock: int | None = None  # lets a test behave as an older kernel does
    host: tuple[str, ...] = ()  # the files of another language's interpreter, which then runs in Python's place

    def hiding(self, *paths: Path) -> "Confinement":
        """Return a policy that keeps these paths unreadable, even among the interpreter's libraries."""
        return replace(self, private=(*self.private, *map(os.path.realpath, paths)))


Confinement.BEST = Confinement()
Confinement.REQUIRED = Confinement(required=True)
