"""Finds out which guess is the secret: the one that is treated unlike both of its neighbours."""

from collections.abc import Iterable

from .trials import Trials
from .wording import says_win

CLEAR = 3  # from this contrast up, a guess also leads somewhere else than its neighbours do


def find_secret(trials: Trials, setting: float, expected: int | None) -> int | None:
    """The guess that stands out: among what the draw suggests, then what the variables hold, then every number."""
    if expected is not None and (secret := _best(trials, setting, [expected, expected + 1, expected - 1])) is not None:
        return secret
    held = [int(value) for value in rigged_variables(trials, setting).values()]
    if (secret := _best(trials, setting, held[:8])) is not None:
        return secret
    # A variable that follows the rig is the secret, so there is nothing more to find.
    return None if trials.rig and expected in held else _best(trials, setting, range(1, 101))


def rigged_variables(trials: Trials, setting: float) -> dict[str, float]:
    """The variables that move with the rig. With no rig, all that could be a secret."""
    here = trials.variables(setting)
    if not trials.rig:
        return {name: value for name, value in here.items() if 1 < value < 100}
    there = trials.variables(0 if setting > 0.5 else 1)
    return {name: value for name, value in here.items() if there.get(name, value) != value}


def _best(trials: Trials, setting: float, guesses: Iterable[int]) -> int | None:
    best, best_contrast = None, 0
    for guess in guesses:
        if (contrast := _contrast(trials, setting, guess)) > best_contrast:
            best, best_contrast = guess, contrast
        if contrast > CLEAR:
            break
    return best


def _contrast(trials: Trials, setting: float, guess: int) -> int:
    """How much a guess stands out. "So close!" stands out too, but less than a win."""
    here = trials.reaction(setting, [guess])
    if here == (above := trials.reaction(setting, [guess + 1])):
        return 0
    if here == (below := trials.reaction(setting, [guess - 1])):
        return 0
    moves_on = here.then not in (below.then, above.then)
    is_final = moves_on and trials.run(setting, [guess]).ending is not None
    return (CLEAR if moves_on else 1) + (is_final or any(map(says_win, trials.own_lines(setting, guess))))
