"""Compares what a program gave with what was wanted, and says where they part."""

import math
from typing import Any

import regex

from playgrade.run.transcripts import shorten
from playgrade.text.pattern_words import like
from playgrade.verdict import Decided, Verdict

DEFAULT_TOLERANCE = 0.005
# No honest pattern needs a hundredth of this on a reply of the largest size allowed.
PATTERN_SECONDS = 2


def matches(pattern: str, text: str) -> bool:
    """Whether a rubric's pattern occurs in the text. A search that takes too long ends the check in review."""
    return _first_match(pattern, text) is not None


def lacking(pattern: str, text: str) -> str | None:
    """Unless the pattern occurs in the text, say what is not there. The phrase completes "It printed"."""
    if matches(pattern, text):
        return None
    return f"nothing {like(pattern)}" + " (capitals matter)" * matches(f"(?i){pattern}", text)


def offending(pattern: str, text: str) -> str | None:
    """If the pattern occurs in the text, quote what it found. The phrase completes "It printed"."""
    found = _first_match(pattern, text)
    if found is None:
        return None
    return f'"{shorten(" ".join(found.split()), 120)}"' if found.strip() else f"something {like(pattern)}"


def _first_match(pattern: str, text: str) -> str | None:
    try:
        found = regex.search(pattern, text, timeout=PATTERN_SECONDS)
        return found[0] if found else None
    except TimeoutError:
        message = f"The rubric's search for something {like(pattern)} takes too long on this program's output."
        raise Decided(Verdict("review", message)) from None


def is_close(got: float, wanted: float, tolerance: float) -> bool:
    try:
        # The slack keeps a difference of exactly the tolerance inside it, whatever binary fractions make of it.
        return got == wanted or abs(got - wanted) <= tolerance * (1 + 1e-9) or (math.isnan(got) and math.isnan(wanted))
    except OverflowError:
        return False


def same_value(got: Any, wanted: Any, tolerance: float) -> bool:
    """Whether a program's value equals the rubric's, numbers within the tolerance.

    TOML has only arrays, so one stands for a list, a tuple or a set. True is not 1.
    """
    if isinstance(got, bool) or isinstance(wanted, bool):
        return got is wanted
    if isinstance(got, int | float) and isinstance(wanted, int | float):
        return is_close(got, wanted, tolerance)
    if isinstance(got, frozenset) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(any(same_value(a, b, tolerance) for a in got) for b in wanted)
    if isinstance(got, list | tuple) and isinstance(wanted, list | tuple):
        return len(got) == len(wanted) and all(same_value(a, b, tolerance) for a, b in zip(got, wanted, strict=True))
    if isinstance(got, dict) and isinstance(wanted, dict):
        # A TOML key is always text.
        mine, theirs = ({str(key): value for key, value in each.items()} for each in (got, wanted))
        return mine.keys() == theirs.keys() and all(same_value(mine[key], theirs[key], tolerance) for key in mine)
    return bool(got == wanted)


def tolerance_of(*written: float | None) -> float:
    """Return the first tolerance that the rubric gives, or the default."""
    return next((each for each in written if each is not None), DEFAULT_TOLERANCE)


def show(value: object) -> str:
    """Return a value's `repr`, shortened for a message."""
    return shorten(repr(value), 200)
