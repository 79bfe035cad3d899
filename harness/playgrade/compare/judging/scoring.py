"""Turns the cases that were right into a share of the points."""

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

MAX_SHARE = Fraction(9, 10)  # however rare the failing case, a wrong program is told from a right one


class Marked(NamedTuple):
    kind: Hashable  # of its right answer
    answer: Hashable  # the right answer itself
    is_right: bool


def share_of(cases: Sequence[Marked]) -> Fraction:
    """Each kind of case weighs the same, and what the best constant answer would get right counts for nothing."""
    sizes = Counter(case.kind for case in cases)
    weights = [Fraction(1, len(sizes) * sizes[case.kind]) for case in cases]
    by_answer: dict[Hashable, Fraction] = {}
    for case, weight in zip(cases, weights, strict=True):
        by_answer[case.answer] = by_answer.get(case.answer, 0) + weight
    free = max(by_answer.values())
    earned = sum(weight for case, weight in zip(cases, weights, strict=True) if case.is_right)
    return min(MAX_SHARE, (earned - free) / (1 - free)) if earned > free else Fraction(0)


def tally(cases: Sequence[Marked]) -> str:
    return f" ({sum(case.is_right for case in cases)} of {len(cases)} cases are right.)" if len(cases) > 1 else ""
