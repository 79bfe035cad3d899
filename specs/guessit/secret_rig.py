"""Sets the secret by turning the random draws up or down, without knowing how the program uses them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from playgrade.play import Draw, Rig


@dataclass(frozen=True)
class SecretRig:
    """At setting 0 every draw of a number gives its least value, and at 1 its greatest."""

    draw: Draw  # the one most likely to be the secret
    opening_turns: int  # up to here every draw of a number is set; after it, only those like `draw`
    place: Literal[0, -1] = 0  # where in a shuffled list the secret is taken from

    def at(self, setting: float, later: float | None = None) -> Rig:
        """The rig for a setting. A secret that is drawn again comes out the same, unless it gets a `later` one."""

        def decide(draw: Draw) -> Any:
            if not (self.resembles(draw) or (draw.turn <= self.opening_turns and _may_be_secret(draw))):
                return None
            value = draw.at(later if later is not None and draw.turn > self.draw.turn else setting)
            if draw.kind != "shuffle":
                return value
            others = list(draw.result)
            others.remove(value)
            return [value, *others] if self.place == 0 else [*others, value]

        return decide

    def resembles(self, draw: Draw) -> bool:
        return draw.signature == self.draw.signature

    def nominal(self, setting: float) -> int:
        """What the secret probably is at this setting."""
        value = self.draw.at(setting)
        return int(value * 100) + 1 if self.draw.kind == "real" and self.draw.bounds == (0, 1) else int(value)

    def setting_for(self, number: float) -> float:
        least, most = self.nominal(0), self.nominal(1)
        return min(1, max(0, (number - least) / (most - least or 1)))


def find_rigs(draws: Sequence[Draw], opening_turns: int) -> list[SecretRig]:
    """The ways in which these draws may set the secret."""
    if not (draw := min(filter(_may_be_secret, reversed(draws)), key=_unlikeliness, default=None)):
        return []
    return [SecretRig(draw, opening_turns), *([SecretRig(draw, opening_turns, -1)] if draw.kind == "shuffle" else [])]


def _unlikeliness(draw: Draw) -> tuple[float, bool]:
    return 2.5 if draw.kind == "real" else abs(math.log(draw.size / 100)), draw.kind == "shuffle"


def _may_be_secret(draw: Draw) -> bool:
    is_wide = draw.kind == "real" or 3 <= draw.size < 2**62
    return (
        is_wide
        and draw.is_numeric
        and all(isinstance(end := draw.at(at), int | str) or math.isfinite(end) for at in (0, 1))
    )
