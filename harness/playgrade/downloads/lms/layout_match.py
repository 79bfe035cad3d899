"""What a folder's entries mean under one LMS's layout."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.tree import Item
from playgrade.intake.names import is_program


@dataclass
class LayoutMatch:
    """The attempts that one layout finds in a folder, and the entries that do not fit it."""

    strays: list[Item] = field(default_factory=list)  # what fits no student
    entry_count: int = 0
    _attempts: dict[tuple[str, str], Attempt] = field(default_factory=dict)

    def add(self, attempt: Attempt, stamp: str = "") -> None:
        """Add an entry. Entries with the same id and stamp are parts of one attempt."""
        self.entry_count += 1
        if first := self._attempts.get((attempt.id, stamp)):
            attempt = replace(
                first, parts=first.parts + attempt.parts, marked_late=first.marked_late or attempt.marked_late
            )
        self._attempts[attempt.id, stamp] = attempt

    @property
    def attempts(self) -> list[Attempt]:
        return list(self._attempts.values())


def could_be_hand_in(item: Item) -> bool:
    return item.is_folder or is_program(item.name) or item.name.lower().endswith(".zip")


def shared_start(names: Iterable[str], separator: str) -> str:
    """The whole words that all the names begin with, each with its separator."""
    columns = zip(*(name.split(separator)[:-1] for name in names), strict=False)
    return "".join(words[0] + separator for words in takewhile(lambda words: len(set(words)) == 1, columns))
