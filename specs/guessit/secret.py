"""Finds out which guess is the secret: the one that is treated unlike both of its neighbours."""

from collections.abc import Iterable

from .table import Table
from .wording import says_win

CLEAR = 3
"""From this standing up, a guess also leads somewhere else than its neighbours do."""


def find_secret(table: Table, setting: float, expected: int | None) -> int | None:
    """Try what the draw suggests, then what the variables hold, and only then every number."""
    if expected is not None and (secret := _best(table, setting, [expected, expected + 1, expected - 1])) is not None:
        return secret
    held = [int(value) for value in dialled_variables(table, setting).values()]
    if (secret := _best(table, setting, held[:8])) is not None:
        return secret
    # A variable that follows the dial is the secret, so there is nothing more to find.
    return None if table.dial and expected in held else _best(table, setting, range(1, 101))


def dialled_variables(table: Table, setting: float) -> dict[str, float]:
    """The variables that move with the dial. With no dial, all that could be a secret."""
    here = table.variables(setting)
    if not table.dial:
        return {name: value for name, value in here.items() if 1 < value < 100}
    there = table.variables(0 if setting > 0.5 else 1)
    return {name: value for name, value in here.items() if there.get(name, value) != value}


def _best(table: Table, setting: float, guesses: Iterable[int]) -> int | None:
    best, best_standing = None, 0
    for guess in guesses:
        if (standing := _standing(table, setting, guess)) > best_standing:
            best, best_standing = guess, standing
        if standing > CLEAR:
            break
    return best


def _standing(table: Table, setting: float, guess: int) -> int:
    """How much a guess stands out. "So close!" stands out too, but less than a win."""
    here = table.reaction(setting, [guess])
    if here == (above := table.reaction(setting, [guess + 1])):
        return 0
    if here == (below := table.reaction(setting, [guess - 1])):
        return 0
    moves_on = here.then not in (below.then, above.then)
    is_final = moves_on and table.run(setting, [guess]).ending is not None
    return (CLEAR if moves_on else 1) + (is_final or any(map(says_win, table.own_lines(setting, guess))))
