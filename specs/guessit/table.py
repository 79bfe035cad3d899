"""Runs the program from its first guess on, and compares the replies without reading them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from playgrade.play import Instance, Program, Session, Turn, lines_unique_to, shape

from .dial import Dial

MAX_HEARD = 3000  # characters

Typed = Sequence[int | str]


class Reaction(NamedTuple):
    """A turn without its numbers. Two guesses that are treated alike get equal reactions."""

    lines: tuple[str, ...]
    then: object  # the next question or the kind of ending, and whether a secret was drawn


class Table:
    """A program with a route to what may be its first guess. No run is made twice."""

    def __init__(self, program: Program, route: Sequence[str], dial: Dial | None) -> None:
        self.program = program
        self.route = tuple(route)
        self.dial = dial
        self._runs: dict[tuple[float, tuple[str, ...]], Session] = {}

    @property
    def span(self) -> range:
        """The guesses that the program should take: 1 to 100, as far as its draw reaches."""
        least, most = (self.dial.nominal(0), self.dial.nominal(1)) if self.dial else (1, 100)
        shared = range(max(least, 1), min(most, 100) + 1)
        return shared if len(shared) >= 3 else range(least, min(most, least + 99) + 1)

    def setting_at(self, share: float) -> float:
        """The setting that should put the secret this far along the span."""
        span = self.span
        return self.dial.setting_for(span[round(share * (len(span) - 1))]) if self.dial else 0

    def start(self, setting: float, *, later: float | None = None, watch: bool = False) -> Session:
        rig = self.dial.rig(setting, later=later) if self.dial else None
        session = self.program.start(rig=rig, observe=["variables"] if watch else [])
        return send_all(session, self.route)

    def run(self, setting: float, typed: Typed) -> Session:
        key = (setting, tuple(map(str, typed)))
        if key not in self._runs:
            with self.start(setting) as session:
                self._runs[key] = send_all(session, typed)
        return self._runs[key]

    def keep(self, setting: float, session: Session) -> None:
        """Let `run` use a run that was made with `start`."""
        self._runs.setdefault((setting, session.typed[len(self.route) :]), session)

    def reaction(self, setting: float, typed: Typed) -> Reaction:
        session = self.run(setting, typed)
        turn = session.last
        then = turn.ending.how if turn.ending else question_of(turn)
        lines = tuple(filter(None, map(shape, heard(turn).splitlines())))
        return Reaction(lines, (then, self.redraws(session, turn)))

    def own_lines(self, setting: float, guess: int, before: Typed = ()) -> list[str]:
        """The lines that this guess gets and neither of its neighbours does."""
        below, here, above = (heard(self.run(setting, [*before, guess + step]).last) for step in (-1, 0, 1))
        return lines_unique_to(here, [below, above])

    def redraws(self, session: Session, turn: Turn) -> bool:
        """Whether this turn draws a secret when there already is one."""
        if not (dial := self.dial):
            return False
        first = next((draw.turn for draw in session.draws if dial.resembles(draw)), 0)
        return any(dial.resembles(draw) and draw.turn > first for draw in turn.draws)

    def variables(self, setting: float) -> dict[str, float]:
        """The numbers that the program holds at its first guess. Empty where variables cannot be observed."""
        with self.start(setting, watch=True) as session:
            if self.dial and self.dial.draw.turn > len(self.route):
                send_all(session, [self.span[0]])
        return dict(_numbers_in("", {"": session.last.globals, **session.last.locals}))


def send_all(session: Session, typed: Typed) -> Session:
    for line in typed:
        if session.prompt:
            session.send(line)
    return session


def heard(turn: Turn) -> str:
    """The reply, less the middle of a flood."""
    reply = turn.reply
    if len(reply) <= 2 * MAX_HEARD:
        return reply
    end = "" if turn.ending and not turn.ending.normal else reply[-MAX_HEARD:].partition("\n")[2]
    return reply[:MAX_HEARD].rpartition("\n")[0] + "\n" + end


def question_of(turn: Turn) -> object:
    """Identifies a question by where it is asked. As a set, it stays the same when a function calls itself."""
    return frozenset(turn.prompt.stack) if turn.prompt else None


def _numbers_in(name: str, value: Any) -> Iterator[tuple[str, float]]:
    if isinstance(value, Instance):
        value = dict(value.fields)
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _numbers_in(f"{name}.{key}", item)
    elif type(value) in (int, float) and abs(value) < 1e9:
        yield name, value
