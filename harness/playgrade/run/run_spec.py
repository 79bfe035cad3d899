"""All that it takes to run a program the same way again."""

import base64
import zlib
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from playgrade.errors import UsageError
from playgrade.run.values import literal, rebuild

MAX_TOKEN_BYTES = 4 * 2**20
END_OF_INPUT = "\x04"
"""Typed as a line, this ends the input, as Ctrl-D does."""


class Invocation(Struct, frozen=True, array_like=True):
    """A call of one of the program's functions, and the globals to set before it."""

    function: str
    args: list[Any] = []
    kwargs: dict[str, Any] = {}
    globals: dict[str, Any] = {}
    # In place of `args`: several calls in one run. The arguments are described as the probe describes values,
    # since JSON alone has no tuples, sets or numbers as keys.
    series: list[list[Any]] = []

    def __str__(self) -> str:
        args = map(rebuild, self.series[-1]) if self.series else self.args
        arguments = [*map(literal, args), *(f"{name}={value!r}" for name, value in self.kwargs.items())]
        return f"{self.function}({', '.join(arguments)})"


class RunSpec(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The file, typed lines, seed and rigged draws of one run.

    Stored results hold these, so fields are only ever added, at the end.
    """

    file: str
    typed: tuple[str, ...] = ()
    rigged: dict[int, int | float | list[int]] = {}  # a draw's index -> its outcome
    seed: Annotated[int, Meta(ge=0, le=10**8)] = 0
    mode: Literal["script", "import", "call", "compile", "pytest", "doctest"] = "script"
    call: Invocation | None = None
    arguments: tuple[str, ...] = ()  # the command line
    provide: tuple[str, ...] = ()  # the names of the files that the check put with the program

    def encode(self) -> str:
        """Return the replay token: one word that a shell leaves alone. Its first letter is its version."""
        try:
            version, data = "g", msgspec.msgpack.encode(self)
        except OverflowError:  # MessagePack's whole numbers end at 64 bits
            version, data = "j", msgspec.json.encode(self)
        return version + base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")

    @staticmethod
    def decode(token: str) -> "RunSpec":
        """Read a replay token, or raise `UsageError`."""
        try:
            if not token.startswith(("g", "j")):
                raise ValueError(token)
            unpacker = zlib.decompressobj()
            packed = unpacker.decompress(base64.urlsafe_b64decode(token[1:] + "=="), MAX_TOKEN_BYTES)
            if not unpacker.eof:
                raise ValueError(token)
            if token.startswith("j"):
                return msgspec.json.decode(packed, type=RunSpec)
            return msgspec.msgpack.decode(packed, type=RunSpec)
        except (ValueError, zlib.error, msgspec.DecodeError, RecursionError) as error:
            raise UsageError("That game is cut short or mistyped. Copy the whole `playgrade replay` line.") from error
