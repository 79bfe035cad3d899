"""What every static rule is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct

from playgrade.source import Source
from playgrade.verdict import SourceLine


@dataclass(frozen=True)
class Finding:
    """One breach of a rule. `message` is a sentence for a beginner; `line` is None when something is absent."""

    message: str
    line: SourceLine | None = None


@dataclass(frozen=True)
class Subject:
    """The code that a rule judges."""

    sources: Sequence[Source]  # the files that the check names; never empty
    helpers: Sequence[Source]  # the hand-in's other Python files, which these may import
    asks_at_import: Callable[[Source], SourceLine | None]  # imports the file for real, and gives the line that asks


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """The base class of static rules.

    A rule's fields are its options in the rubric. `__post_init__` may refuse them with a ValueError.
    """

    title: ClassVar[str]
    hint: ClassVar[str] = ""
    needs_tree: ClassVar[bool] = True  # if so, every source that reaches `findings` has a tree
    reads_python2: ClassVar[bool] = False  # if not, a Python 2.7 file goes to a person

    def findings(self, subject: Subject) -> list[Finding]:
        """List the breaches, in order. A rule that cannot tell raises `Decided` with a `review`."""
        raise NotImplementedError
