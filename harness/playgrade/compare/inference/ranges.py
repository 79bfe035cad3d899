"""Chooses the range of a number from what the solution compares it with and divides it by."""

import math

from playgrade.compare.inference.expressions import DATE_FIELDS
from playgrade.compare.inference.uses import ORDERINGS, Uses

USUAL_GREATEST = 100
GREATEST_COUNT = 20  # where the output or the work grows with the number
_ROUND = (10, 20, *(10**power for power in range(2, 16)))


def limits_of(uses: Uses) -> list[float]:
    return [each for each in uses.numbers(*ORDERINGS, "equals") if abs(each) < 1e12]


def least_of(uses: Uses, *, guards_division: bool) -> int:
    """Return 1, unless the solution shows that it has thought of zero or of negative numbers."""
    lowest = min(limits_of(uses), default=1)
    if lowest < 0:
        return math.floor(lowest) if lowest not in uses.numbers(*ORDERINGS) else -just_above(-lowest)
    if 0 in uses.numbers(*ORDERINGS):
        return -5
    if 1 in uses.numbers("Lt", "GtE"):
        return -1
    return 0 if lowest < 1 or (guards_division and uses.has("divisor")) else 1


def greatest_of(uses: Uses, at_least: int) -> int:
    """Return the least round number that lets each comparison and each remainder come out both ways."""
    # A number that is taken apart by tens needs several digits.
    periods = [2000 if each == 10 else 2 * each for each in uses.numbers("divided") if each < 1e9]
    return max(at_least, *map(just_above, [*limits_of(uses), *(each - 1 for each in periods), 0]))


def just_above(limit: float) -> int:
    """Return the next round number. Past a limit that is itself round, a fifth more is enough."""
    return math.ceil(limit * 1.2) if limit in _ROUND else next(each for each in _ROUND if each > limit)


def part_range(uses: Uses) -> tuple[int, int]:
    """Return the range of a number that is one part of a line."""
    if fields := uses.texts("field"):
        return DATE_FIELDS[fields[0]]
    limits = limits_of(uses)
    least = 0 if min(limits, default=1) <= 0 or uses.has("divisor") else 1
    if len(limits) > 1 and max(limits) > 1:
        return max(0, min(least, math.floor(limits[0]) - 1)), math.ceil(max(limits) * 1.1)
    return least, greatest_of(uses, GREATEST_COUNT if uses.has("range") else USUAL_GREATEST)
