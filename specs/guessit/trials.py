"""Runs the program from its first guess on, and compares the replies without reading them."""

from collections.abc import Sequence
from typing import NamedTuple

from playgrade.play import Game, Program, Session, Turn, Vocabulary, lines_unique_to, numbers_held, question_key, shape

from .secret_rig import SecretRig
from .wording import WORDS

MAX_HEARD = 3000  # characters

Typed = Sequence[int | str]


class Reaction(NamedTuple):
    """A turn without its numbers. Two guesses that are treated alike get equal reactions."""

    lines: tuple[str, ...]
    then: object  # the next question or the kind of ending, and whether a secret was drawn


class Trials(Game):
    """A program at what may be its first guess. No run is made twice."""

    vocabulary, most_repeats = Vocabulary(WORDS), 4

    def __init__(self, program: Program, opening: Session, rig: SecretRig | None) -> None:
        super().__init__(program, opening)
        self.rig = rig
        self.runs: dict[tuple[float, tuple[str, ...]], Session] = {}

    @property
    def reach(self) -> range:
        """The guesses that the program should take: 1 to 100, as far as its draw reaches."""
        least, most = (self.rig.nominal(0), self.rig.nominal(1)) if self.rig else (1, 100)
        shared = range(max(least, 1), min(most, 100) + 1)
        return shared if len(shared) >= 3 else range(least, min(most, least + 99) + 1)

    @property
    def draws_late(self) -> bool:
        """Whether the secret is drawn only after the first guess."""
        return self.rig is not None and self.rig.draw.turn > len(self.route)

    def setting_at(self, share: float) -> float:
        """The setting that should put the secret this far along those guesses."""
        return self.rig.setting_for(self.reach[round(share * (len(self.reach) - 1))]) if self.rig else 0

    def start_at(self, setting: float, later: float | None = None, *, watch: bool = False) -> Session:
        return self.start(self.rig.at(setting, later) if self.rig else None, observe=["variables"] if watch else [])

    def guessed(self, session: Session) -> tuple[str, ...]:
        """What a run has typed since the route."""
        return session.typed[len(self.route) :]

    def run(self, setting: float, typed: Typed) -> Session:
        """Type these lines and no others, from the first guess on."""
        key = (setting, tuple(map(str, typed)))
        if key not in self.runs:
            with self.start_at(setting) as session:
                self.runs[key] = session.send_all(typed)
        return self.runs[key]

    def reaction(self, setting: float, typed: Typed) -> Reaction:
        session = self.run(setting, typed)
        then = session.ending.how if session.ending else question_key(session.last, by="place")
        lines = tuple(filter(None, map(shape, heard(session.last).splitlines())))
        return Reaction(lines, (then, self.redraws(session, session.last)))

    def own_lines(self, setting: float, guess: int, before: Typed = ()) -> list[str]:
        """The lines that this guess gets and neither of its neighbours does."""
        below, here, above = (heard(self.run(setting, [*before, guess + step]).last) for step in (-1, 0, 1))
        return lines_unique_to(here, [below, above])

    def redraws(self, session: Session, turn: Turn) -> bool:
        """Whether this turn draws a secret when there already is one."""
        secrets = [draw for draw in session.draws if self.rig and self.rig.resembles(draw)]
        return any(draw in secrets and draw.turn > secrets[0].turn for draw in turn.draws)

    def variables(self, setting: float) -> dict[str, float]:
        """The numbers that the program holds at its first guess, outside lists. Empty if they cannot be observed."""
        with self.start_at(setting, watch=True) as session:
            held = numbers_held(session.send_all(self.reach[: self.draws_late]).last, most_items=1)
        return {name: value for name, value in held.items() if abs(value) < 1e9}


def heard(turn: Turn) -> str:
    """The reply, less the middle of a flood."""
    reply = turn.reply
    if len(reply) <= 2 * MAX_HEARD:
        return reply
    end = "" if turn.ending and not turn.ending.normal else reply[-MAX_HEARD:].partition("\n")[2]
    return reply[:MAX_HEARD].rpartition("\n")[0] + "\n" + end
