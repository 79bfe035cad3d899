"""A guessing game that has been understood well enough to be played with a known secret."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from playgrade.play import Session, Turn, same_question, shape

from .trials import Reaction, Trials, Typed, heard
from .wording import WORDS, asks_for_guess, says_win

MAIN_SHARE, OTHER_SHARE = 0.36, 0.72
"""Where in their span the two secrets lie: 37 and 72, of 1 to 100."""
# Closeness hints change at round distances, and faults hide on either side of those.
DISTANCES = (1, 10, 5, 20, 2, 11, 30, 3, 6, 15, 21, 25, 4, 16, 50, 9, 31, 26, 7, 40, 13)


@dataclass(frozen=True)
class Attempt:
    """One guess, and all that was said up to the next."""

    guess: int | str
    before: tuple[str, ...]  # what had been typed since the route
    turns: tuple[Turn, ...]
    redraws: bool
    is_last: bool  # no further guess at this secret can be made

    @property
    def reply(self) -> str:
        return "\n".join(map(heard, self.turns))


@dataclass(frozen=True)
class Round:
    session: Session
    attempts: tuple[Attempt, ...]
    typed: Typed  # since the route, up to the end of the last attempt

    @property
    def goes_on(self) -> bool:
        return bool(self.attempts) and not self.attempts[-1].is_last


class GuessingGame(Trials):
    def __init__(self, trials: Trials, secret: int, *, confirmed: bool) -> None:
        super().__init__(trials.program, trials.opening, trials.rig)
        self.runs = trials.runs
        self.setting = self.setting_at(MAIN_SHARE)
        self.secret = secret
        self.confirmed = confirmed  # if not, no guess stood out and the secret is only what the draw suggests
        self._rounds: dict[object, Round] = {}

    @property
    def offset(self) -> int:
        """What the program adds to its draw."""
        return self.secret - self.rig.nominal(self.setting) if self.rig else 0

    @property
    def span(self) -> range:
        """The guesses that are both in the program's range and in the handout's."""
        span, rig = self.reach, self.rig
        if rig and abs(self.offset) == 1 and rig.draw.kind != "real":
            return range(max(1, rig.nominal(0) + self.offset), min(100, rig.nominal(1) + self.offset) + 1) or span
        return span if self.secret in span else range(1, 101)

    @cached_property
    def other(self) -> tuple[float, int] | None:
        """A second setting and its secret, if the secret follows the draw one for one."""
        if not (rig := self.rig) or not self.confirmed:
            return None
        setting = self.setting_at(OTHER_SHARE)
        secret = rig.nominal(setting) + self.offset
        return (setting, secret) if secret != self.secret and self.wins(setting, secret) else None

    @property
    def breakdown(self) -> Session | None:
        """A run in which a wrong guess on either side crashes or hangs. No more need be tried, and hangs are slow."""
        below, above = (self.run(self.setting, [self.secret + step]) for step in (-1, 1))
        return above if below.broke and above.broke else None

    @cached_property
    def long_round(self) -> Round:
        """A round of wrong guesses, until they, or the attempts, run out."""
        return self.make_guesses(converging(self.wrong_guesses(self.secret), self.secret))

    @property
    def limit(self) -> int | None:
        """How many attempts a player has."""
        attempts = self.long_round.attempts
        return len(attempts) if attempts and attempts[-1].is_last else None

    def wrong_guesses(self, secret: int) -> list[int]:
        """Guesses on both sides and at many distances, the most telling first."""
        span = self.span
        near = [secret + side * distance for distance in DISTANCES for side in (-1, 1)]
        guesses = dict.fromkeys([*near[:4], span[0], span[-1], *near[4:]])
        return [guess for guess in guesses if guess in span and abs(guess - secret) > (0 if self.confirmed else 1)]

    def make_guesses(
        self, guesses: Typed, setting: float | None = None, *, later: float | None = None, then_secret: bool = False
    ) -> Round:
        """Make these guesses for as long as the game lasts, and answer whatever else it asks in between."""
        setting = self.setting if setting is None else setting
        key = (setting, later, tuple(guesses), then_secret)
        if key not in self._rounds:
            with self.start_at(setting, later) as session:
                self._rounds[key] = Round(session, tuple(self._attempts(session, guesses)), self.guessed(session))
                if then_secret and self._rounds[key].goes_on:  # which saves `run` a run of its own
                    self.runs.setdefault((setting, self.guessed(session.send_all([self.secret]))), session)
        return self._rounds[key]

    def wins(self, setting: float, guess: int, before: Typed = ()) -> bool:
        """Whether this guess is treated as the secret was when it was first found."""
        here = self.reaction(setting, [*before, guess])
        if self.confirmed and (here in self._known_wins or not self.win_lines.isdisjoint(here.lines)):
            return True
        beside = [self.reaction(setting, [*before, guess + step]) for step in (-1, 1)]
        moves_on = all(here.then != each.then for each in beside)
        return here not in beside and (moves_on or any(map(says_win, self.own_lines(setting, guess, before))))

    def is_move(self, turn: Turn) -> bool:
        """Whether this is the first guess's question, has its very words, or plainly asks for a guess."""
        first, prompt = self.opening.prompt, turn.prompt
        is_same = bool(first and prompt and re.search(r"[^\W\d]", prompt.text) and prompt.text == first.text)
        return is_same or super().is_move(turn) or asks_for_guess(turn)

    def takes_move(self, session: Session) -> bool:
        """Whether the secret and its neighbour fare differently here."""
        right, wrong = (self.reaction(self.setting, [*self.guessed(session), self.secret + step]) for step in (0, 1))
        return right != wrong

    def onward_answers(self, session: Session) -> Iterable[str]:
        """The usual answers, unless the game is over. What follows the first wrong guess may be a mere "Go on?"."""
        first, *later = self.guessed(session)
        is_over = self.offers_new_game(session.last) and (later or not first.isdigit())
        return () if is_over else super().onward_answers(session)

    def offers_new_game(self, turn: Turn) -> bool:
        """Whether this question is the one that follows a win, or has the words of a game that is over."""
        after_win = self.run(self.setting, [self.secret]).last
        return same_question(after_win, turn) or bool(WORDS.mentions(turn.reply, "loss", "play-again"))

    @cached_property
    def win_lines(self) -> set[str]:
        """The shapes of the lines that announce a win in so many words."""
        return {shape(line) for lines in self._wins.values() for line in lines if says_win(line)}

    @cached_property
    def _wins(self) -> dict[tuple[str, ...], list[str]]:
        """The secret's own lines at the first attempt and the second, which are often worded differently."""
        openings = [(), *(attempt.before for attempt in self.long_round.attempts[1:2])]
        return {before: self.own_lines(self.setting, self.secret, before) for before in openings}

    @cached_property
    def _known_wins(self) -> list[Reaction]:
        said = [before for before, lines in self._wins.items() if lines or not before]
        return [self.reaction(self.setting, [*before, self.secret]) for before in said]

    def _attempts(self, session: Session, guesses: Typed) -> Iterator[Attempt]:
        always_redraws = False
        for number, guess in enumerate(guesses if session.prompt else ()):
            before, first_turn = self.guessed(session), len(session.turns)
            goes_on = self.go_on(session.send_all([guess]))
            redraws = [self.redraws(session, turn) for turn in session.turns[first_turn:]]
            # A new secret starts a new game, except in a program that draws one for every guess.
            always_redraws |= any(redraws) if isinstance(guess, str) else redraws[0] and number <= self.draws_late
            is_last = not goes_on or (any(redraws) and not always_redraws)
            yield Attempt(guess, before, tuple(session.turns[first_turn:]), any(redraws), is_last)
            if is_last:
                return


def converging(guesses: list[int], secret: int, *, high_first: bool = False) -> list[int]:
    """Order guesses as a sensible player would make them: none is ruled out by an earlier hint.

    The sides go low, high, high, low, low, so that each follows each.
    """
    low = sorted(guess for guess in guesses if guess < secret)
    high = sorted((guess for guess in guesses if guess > secret), reverse=True)
    pairs = zip_longest(high, low) if high_first else zip_longest(low, high)
    return [guess for at, pair in enumerate(pairs) for guess in pair[:: -1 if at % 2 else 1] if guess is not None]
