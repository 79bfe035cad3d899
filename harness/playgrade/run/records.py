"""What is known of a run: where it was, what it asked and how it ended."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from playgrade.source import Frame


def as_stack(sites: Iterable[tuple[str, int, str]]) -> tuple[Frame, ...]:
    return tuple(map(Frame._make, sites))


@dataclass(frozen=True)
class Prompt:
    """A wait for input. The stack, outermost frame first, identifies a question whatever its words."""

    text: str  # what was passed to `input`
    stack: tuple[Frame, ...]

    @property
    def site(self) -> Frame:
        """The frame that reads the input."""
        return self.stack[-1] if self.stack else Frame("", 0, "")

    @cached_property
    def place(self) -> tuple[Frame, ...]:
        """The last two frames, once recursion is left out of the stack."""
        frames: list[Frame] = []
        functions: list[tuple[str, str]] = []
        for frame in self.stack:
            function = (frame.file, frame.function)
            depth = functions.index(function) if function in functions else len(functions)
            frames[depth:], functions[depth:] = [frame], [function]
        return tuple(frames[-2:])


class Print(NamedTuple):
    """A piece of output, and the line that printed it."""

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Call:
    """A call of one of the program's functions that has returned."""

    function: str
    caller: Frame | None
    arguments: tuple[Any, ...]
    returned: Any


How = Literal["exited", "returned", "crashed", "too-slow", "flooded", "out-of-memory", "stalled", "killed", "garbled"]


@dataclass(frozen=True)
class Ending:
    """How a run ended."""

    how: How
    description: str  # completes "The program ..."
    status: int = 0  # the exit status
    value: Any = None  # what a called function returned
    errors: tuple[str, ...] = ()  # an uncaught exception's class, then its bases
    message: str = ""  # and its message
    stack: tuple[Frame, ...] = ()

    @property
    def normal(self) -> bool:
        """Whether it ran to its end, called `exit` or returned."""
        return self.how in ("exited", "returned")
