"""The probe's messages. They come from the student's process, so they are checked like any other input.

Most messages repeat one from an earlier run. Those share one object, and what was worked out from it, so a message is
never changed.
"""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from playgrade.run.records import Prompt, as_stack
from playgrade.run.values import rebuild
from playgrade.source import Frame
from playgrade.text.caching import cache_when_short
from playgrade.text.display import plain_text

Text = Annotated[str, Meta(max_length=20_000)]
Stack = Annotated[list[tuple[Text, int, Text]], Meta(max_length=64)]


class Garbled(Exception):
    """A message that the probe would not have sent."""


class DrawReport(Struct, dict=True):
    index: int
    function: Text
    kind: Literal["pick", "shuffle", "real"]
    outcome: int | float | list[int]
    stack: Stack
    size: int = 0
    items: list[Any] | None = None
    indexed: list[list[Any]] = []
    start: int = 0
    step: int = 1
    low: float = 0
    high: float = 1

    @cached_property
    def frames(self) -> tuple[Frame, ...]:
        return as_stack(self.stack)

    @cached_property
    def population(self) -> Sequence[Any]:
        if self.items is None:
            return range(self.start, self.start + self.step * self.size, self.step)
        return _rebuild_frozen(self.items)

    @cached_property
    def indexed_populations(self) -> tuple[tuple[Any, ...], ...]:
        return tuple(map(_rebuild_frozen, self.indexed))


class CallReport(Struct):
    stack: Annotated[list[tuple[Text, int, Text]], Meta(min_length=1, max_length=64)]
    arguments: list[Any]
    returned: Any


class ErrorReport(Struct):
    kinds: Annotated[list[Text], Meta(min_length=1)]
    message: Text
    stack: Stack


class TestReport(Struct):
    name: Text
    outcome: Literal["passed", "failed", "skipped"]
    message: Text = ""
    stack: Stack = []
    is_assertion: bool = False
    line: int = 0  # in the test file
    comparison: tuple[Text, Text, Text] | None = None  # the sign, and the values on its left and right
    variables: dict[Text, Text] = {}  # the test's own that hold plain data


class Event(Struct, tag_field="event", tag=str.lower):
    pass


class Started(Event):
    """The probe is set up. Nothing before this can come from the student's code."""


class Broken(Event):
    """The probe could not set the run up."""

    reason: str


class Statement(Event):
    """A file that is loaded for its definitions is about to run the top-level statement on this line."""

    line: int


class Draw(Event):
    """The program draws, and waits for the rig's answer."""

    draw: DrawReport


class Draws(Event):
    """The program has made many draws since the last event, and goes on."""

    draws: list[DrawReport]


class Result(Event):
    """One call of a series, or one example of a doctest, has returned or raised."""

    value: Any
    error: ErrorReport | None
    arguments: list[Any]  # as the call left them


class Observations(Event, kw_only=True, dict=True):
    """An event that brings what was observed since the last one."""

    draws: list[DrawReport] = []
    lines: list[tuple[Text, int]] = []
    calls: list[CallReport] = []
    prints: list[tuple[Text, int, str]] = []
    files: dict[Text, bytes | None] = {}
    globals: dict[str, Any] = {}
    locals: dict[str, dict[str, Any]] = {}

    @cached_property
    def distinct_lines(self) -> frozenset[tuple[str, int]]:
        return frozenset(self.lines)


class Loaded(Observations):
    """The file's definitions are loaded. `found` says whether the function to call is among them."""

    found: bool
    error: ErrorReport | None


class Wait(Observations):
    """The program waits for a typed line."""

    prompt: Text
    stack: Stack

    @cached_property
    def as_prompt(self) -> Prompt:
        return Prompt(plain_text(self.prompt), as_stack(self.stack))


class End(Observations):
    """The run has ended."""

    how: Literal["exited", "returned", "crashed", "too-slow"]
    status: int = 0
    value: Any = None
    error: ErrorReport | None = None
    stack: Stack = []
    tests: list[TestReport] = []


Message = Started | Broken | Statement | Draw | Draws | Result | Loaded | Wait | End


class _Envelope(Struct):
    """A wrapper that spares msgspec from working out the union anew for every message."""

    message: Message


_decode_strictly = msgspec.json.Decoder(Message).decode


@cache_when_short(entries=256, max_length=8192)
def decode(data: bytes) -> Message:
    """Parse and validate one message, or raise `Garbled`."""
    try:
        message: Message = _decode_strictly(data)
    except (ValueError, RecursionError):
        return _decode_leniently(data)
    return message


def _decode_leniently(data: bytes) -> Message:
    """Parse with Python's own JSON, which also allows NaN, infinity and lone surrogates."""
    try:
        fields = json.loads(data)
        if b"\\ud" in data.lower():  # a lone surrogate could not be written to any report
            fields = json.loads(json.dumps(fields, ensure_ascii=False).encode(errors="replace"))
        return msgspec.convert({"message": fields}, _Envelope).message
    except (ValueError, RecursionError, OverflowError) as error:
        raise Garbled(str(error)) from error


def _rebuild_frozen(items: list[Any]) -> tuple[Any, ...]:
    return tuple(rebuild(item, frozen=True) for item in items)
