"""The cases of a `compare` check and their right answers: all that the judge knows of the reference solution.

Bundles store this, so fields are only ever added, with a default.
"""

import json
from functools import lru_cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from playgrade.rubric.model import Input

ENDED = -1  # in place of the next question
HOLE = "_"  # in place of a value, in a wording


# Defaults are written out: msgspec knows one by identity, and on Python 3.10 there is more than one empty tuple.
class Field(Struct, frozen=True):
    """Something that the reference works out and shows, such as a total or a list."""

    form: Literal["number", "numbers", "text", "verbatim", "drawing", "mask", "symbols"]
    places: int = 0  # the most decimal places that the reference shows it with
    label: tuple[str, ...] = ()  # the words that the reference shows with it
    case_matters: bool = False
    own_words: tuple[str, ...] = ()  # items that are the reference's own words, which are free in letter case
    is_spelled_out: bool = False  # every value is written into a message, as the 1 of "Player 1" is


class Luck(Struct, frozen=True, omit_defaults=True):
    """What chance gives in one game."""

    secret: str = ""  # in lower case
    seed: int = 0  # under which the student's program draws that secret, or the reference its rolls


class Reply(Struct, frozen=True, omit_defaults=True):
    """A typed line (none at the start), and what the reference does next."""

    typed: str | None
    said: str  # all that it prints, less the next prompt
    next_question: int  # a position in `Solution.prompts`, or ENDED
    kind: int = 0  # a position in `Solution.kinds`
    values: dict[int, list[str]] = {}  # by position in `Solution.fields`
    choice: str = ""  # the label of the menu entry that `typed` picks
    rolls: list[tuple[int, int]] = []  # for each draw, how many results it has, and the position of the one drawn


class File(Struct, frozen=True):
    """A file that the reference has written by the end of a run."""

    name: str
    text: str | None  # None if it is not text, or is too long to keep
    values: tuple[list[float], list[str]] | None  # of a report in the reference's own words: its numbers and words


class Case(Struct, frozen=True, omit_defaults=True):
    """One run of the reference."""

    replies: list[Reply]
    luck: Luck = Luck()
    files: list[File] = []

    @property
    def typed(self) -> list[str]:
        return [reply.typed for reply in self.replies if reply.typed is not None]

    def is_found(self, moves: int) -> bool:
        """Whether the secret has been typed, whole or letter by letter, within this many lines."""
        lines, secret = {line.lower() for line in self.typed[:moves]}, self.luck.secret
        return secret in lines or (secret.isalpha() and set(secret) <= lines)


class Call(Struct, frozen=True, omit_defaults=True):
    """One call of the reference's function. Values are described as the probe describes them."""

    arguments: list[Any]
    returns: Any = None
    raises: str = ""
    changed_to: list[Any] | None = None  # the arguments afterwards, if the call changed them
    files: list[File] = []


class Solution(Struct, frozen=True, omit_defaults=True):
    """What one right solution does, smallest case first."""

    cases: list[Case] = []
    prompts: list[str] = []
    kinds: list[str] = []  # each kind of answer, as its wording without values or echoes
    fields: list[Field] = []
    calls: list[Call] = []
    is_game: bool = False  # it has chance or a board, so a fault needs a witness


class Follow(Struct, frozen=True):
    """A reference with a secret, which must be run anew for each student's. Students' bundles leave it out."""

    files: dict[str, str]  # each byte as a character
    inputs: list[Input]
    form: Literal["word", "number"]


class Expected(Struct, frozen=True, omit_defaults=True):
    solutions: list[Solution]  # the reference, then those of `also`
    unjudgeable: str = ""  # why every program goes to a person
    follow: Follow | None = None

    def encode(self) -> str:
        # Python's own JSON, since a function may return infinity or a huge number.
        return json.dumps(msgspec.to_builtins(self), separators=(",", ":"))


@lru_cache(maxsize=32)
def read_expected(text: str) -> Expected:
    return msgspec.convert(json.loads(text), Expected, str_keys=True)
