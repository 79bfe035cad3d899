"""What a check concludes, and the evidence for it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Status = Literal["pass", "partial", "fail", "blocked", "review", "error"]
DOCKED: frozenset[Status] = frozenset({"partial", "fail", "blocked"})
PENDING: frozenset[Status] = frozenset({"review", "error"})
# What kept a check from passing, where that is more basic than the thing that it tests.
Cause = Literal[
    "",
    "file",  # its file is missing or cannot start
    "crash",  # the run crashed or was stopped at a limit
    "prerequisite",  # it was not tried, since a check that it needs did not pass
]


class SourceLine(Struct, frozen=True, omit_defaults=True):
    """A line of the student's code, and what is wrong with it."""

    file: str
    line: int
    text: str
    note: str = ""
    place: str = ""  # "cell 3, line 2" in a notebook, where `line` counts through all the code cells


class Exchange(Struct, frozen=True, omit_defaults=True):
    """One typed line (none at the start) and what the program printed next."""

    typed: str | None
    printed: str
    draws: tuple[str, ...] = ()  # such as "randint(1, 100) gave 37"


class Transcript(Struct, frozen=True, omit_defaults=True):
    """One run, as a person reads it."""

    title: str  # "python tip.py", or "tip(100, 18)"
    exchanges: tuple[Exchange, ...]
    ending: str  # completes "The program ...", such as "is still waiting for input"
    game: str  # what `playgrade replay --game` takes


class Comparison(Struct, frozen=True):
    """One row of a table for a person: an input, the right answer to it, and the program's."""

    input: str
    due: str
    given: str


class Verdict(Struct, frozen=True):
    """The result of one check. `share` is the part of its points that was earned."""

    status: Status
    message: str = ""
    share: Fraction = Fraction(0)
    hint: str = ""
    transcript: Transcript | None = None
    lines: tuple[SourceLine, ...] = ()
    cause: Cause = ""
    contrast: Transcript | None = None  # a second run, where the proof is that the two are alike
    table: tuple[Comparison, ...] = ()
    behaviour: tuple[str, ...] = ()  # all that went wrong, free of the program's wording, if the message is not that


class Decided(Exception):
    """Ends a check at once with this verdict."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict)
        self.verdict = verdict


def share_out(verdicts: Iterable[Verdict], noun: str) -> Verdict:
    """Combine parts that share a check's points equally. The first part that fell short is the evidence."""
    parts = list(verdicts)
    if pending := [part for part in parts if part.status in PENDING]:
        return pending[0]
    short = [part for part in parts if part.status != "pass"]
    if not short:
        return Verdict("pass", share=Fraction(1))
    share = sum((part.share for part in parts), Fraction(0)) / len(parts)
    first = short[0]
    tally = f" ({len(parts) - len(short)} of {len(parts)} {noun} pass.)" if len(parts) > 1 else ""
    status: Status = "partial" if share else "fail"
    behaviour = tuple(fact for part in short for fact in part.behaviour or [part.message])
    return replace(first, status=status, message=first.message + tally, share=share, behaviour=behaviour)
