"""Reads numbers as people print them, in the conventions of many countries."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_DASHES = "-\u2212\u2010\u2011\u2012\u2013\ufe63\uff0d"
_GAPS = "'\u2019_\u00a0\u2009\u202f\u066c"  # these only ever group digits
_CURRENCY = r"(?:[A-Z]{0,2}[$\u00a2-\u00a5\u20a0-\u20bf]|[A-Z]{3}|Rs\.?|kr\.?) ?"
_FIGURE = re.compile(rf"(?P<digits>\d+(?:[.,\u066b{_GAPS}]\d+)*|(?<![\w.])\.\d+)(?P<exponent>[eE][-+]?\d{{1,3}}\b)?")
_SPACED = re.compile(r"(?<![\d.,])(?P<digits>\d{1,3}(?: \d{3})+(?:[.,]\d+)?)(?P<exponent>)(?!\d)")
_USUAL = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?")
# The whole part is plain, or grouped by threes, or by twos and a three as in India.
_NOTATIONS = [
    re.compile(rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?:{gap}\d{{2,3}})*{gap}\d{{3}})(?:{point}(?P<part>\d+))?")
    for gap, point in ((",", r"\."), (r"\.", ","), (f"[ {_GAPS}]", r"[.,\u066b]"))
]
_MINUS = re.compile(rf"(?:(?P<before>.)?(?P<dash>[{_DASHES}])(?P<gap> ?)|(?i:minus|negative) )(?:{_CURRENCY})?$")
_LOOK_BEHIND = 16
MAX_LENGTH = 400  # of one figure; past it, no float is left


@dataclass(frozen=True)
class Figure:
    """A run of digits and separators, and the numbers that it can mean."""

    text: str
    sure: frozenset[float]  # a reader would take it for one of these
    doubtful: frozenset[float]  # it means one of these in some convention, and something else in the usual one


def read_figures(text: str, *, prints_dashes: bool = True) -> list[Figure]:
    """Return the figures in a text. Unless the program `prints_dashes` of its own, each one is a number's sign."""
    figures = []
    for found in (*_FIGURE.finditer(text), *_SPACED.finditer(text)):
        if len(found[0]) <= MAX_LENGTH:
            before, after = (
                text[max(0, found.start() - _LOOK_BEHIND) : found.start()],
                text[found.end() : found.end() + 1],
            )
            figures.append(_figure(found, before, after, prints_dashes))
    return figures


def _figure(found: re.Match[str], before: str, after: str, prints_dashes: bool) -> Figure:
    digits, exponent = found["digits"], found["exponent"] or ""
    is_usual = _USUAL.fullmatch(digits) is not None
    whole = [float(number + exponent) for number in _as_one_number(digits)]
    parts = [float(part) for part in digits.split(",") if re.fullmatch(r"\d*\.?\d+", part)] if "," in digits else []
    is_in_list = bool(re.search(r"[\[({][-\d.,]*$", before)) and after in tuple("])},")
    if " " in digits:
        sure_sizes = whole if "," in digits else []
    elif is_usual:
        sure_sizes = whole[:1]
    else:
        sure_sizes = whole or parts[:1] or [float(part) for part in re.findall(r"\d+(?:\.\d+)?", digits)]
    sure_signs, other_signs = _signs(before, after, prints_dashes)
    sure = {sign * size for sign in sure_signs for size in sure_sizes}
    as_list = {*(sign * size for sign in sure_signs for size in parts[:1]), *parts[1:]}
    if is_in_list or not is_usual:
        sure |= as_list
    doubtful = {sign * size for sign in (*sure_signs, *other_signs) for size in whole} | as_list
    return Figure("-" * (sure_signs == (-1,)) + found[0], frozenset(sure), frozenset(doubtful - sure))


def _as_one_number(digits: str) -> Iterator[str]:
    """Yield the digits as Python writes a number, for each notation that they fit. The usual one comes first."""
    for notation in _NOTATIONS:
        if found := notation.fullmatch(digits):
            yield f"{''.join(filter(str.isdecimal, found['whole'])) or 0}.{found['part'] or 0}"


def _signs(before: str, after: str, prints_dashes: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the signs that a figure surely has, and those that it may have."""
    minus = _MINUS.search(before)
    if not minus:
        is_accounting = re.search(rf"\((?:{_CURRENCY})?$", before) and after == ")"
        return (1,), (-1,) if is_accounting or (after and after in _DASHES) else ()
    if not minus["dash"]:
        return (-1,), (1,)
    previous = minus["before"] or " "
    if previous.isdigit():  # a range, a score or a date
        return (1,), ()
    if minus["gap"] or previous in _DASHES:
        return (1,), (-1,)
    if not prints_dashes:
        return (-1,), ()
    # The dash may be the program's own punctuation, as in "Player-1" and "Total -18".
    return ((1,), (-1,)) if previous.isalpha() or previous in "._)" else ((-1,), (1,))
