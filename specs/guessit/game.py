"""A guessing game that has been understood well enough to be played with a known secret."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from playgrade.play import Session, Turn, likely_answers, read_question, shape

from .table import Reaction, Table, Typed, heard, question_of, send_all
from .wording import WORDS, asks_for_guess, says_win

MAIN_SHARE, OTHER_SHARE = 0.36, 0.72
"""Where in their span the two secrets lie: 37 and 72, of 1 to 100."""
# Closeness hints change at round distances, and faults hide on either side of those.
DISTANCES = (1, 10, 5, 20, 2, 11, 30, 3, 6, 15, 21, 25, 4, 16, 50, 9, 31, 26, 7, 40, 13)
MAX_ASIDE_ANSWERS = 4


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


class Game:
    def __init__(self, table: Table, secret: int, *, confirmed: bool) -> None:
        self.table = table
        self.setting = table.setting_at(MAIN_SHARE)
        self.secret = secret
        self.confirmed = confirmed  # if not, no guess stood out and the secret is only what the draw suggests
        self._asides: dict[object, tuple[str, ...] | None] = {question_of(self.opening): ()}
        self._rounds: dict[object, Round] = {}
        self._survived: dict[tuple[int | str, ...], Typed] = {}

    @cached_property
    def opening(self) -> Turn:
        """The turn that asks for the first guess."""
        return self.table.run(self.setting, [self.secret]).turns[: len(self.table.route) + 1][-1]

    @property
    def offset(self) -> int:
        """What the program adds to its draw."""
        return self.secret - self.table.dial.nominal(self.setting) if self.table.dial else 0

    @property
    def span(self) -> range:
        """The guesses that are both in the program's range and in the handout's."""
        span, dial = self.table.span, self.table.dial
        if dial and abs(self.offset) == 1 and dial.draw.kind != "real":
            return range(max(1, dial.nominal(0) + self.offset), min(100, dial.nominal(1) + self.offset) + 1) or span
        return span if self.secret in span else range(1, 101)

    @cached_property
    def other(self) -> tuple[float, int] | None:
        """A second setting and its secret, if the secret follows the draw one for one."""
        if not (dial := self.table.dial) or not self.confirmed:
            return None
        setting = self.table.setting_at(OTHER_SHARE)
        secret = dial.nominal(setting) + self.offset
        return (setting, secret) if secret != self.secret and self.wins(setting, secret) else None

    @property
    def breakdown(self) -> Session | None:
        """A run in which a wrong guess on either side crashes or hangs. No more need be tried, and hangs are slow."""
        below, above = (self.table.run(self.setting, [self.secret + step]) for step in (-1, 1))
        return above if below.broke and above.broke else None

    @cached_property
    def long_round(self) -> Round:
        """Wrong guesses until they, or the attempts, run out."""
        return self.play(converging(self.wrong_guesses(self.secret), self.secret))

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

    def play(self, guesses: Typed, setting: float | None = None, *, later: float | None = None) -> Round:
        """Make these guesses for as long as the game lasts, and answer whatever else it asks in between."""
        setting = self.setting if setting is None else setting
        key = (setting, later, tuple(guesses))
        if key not in self._rounds:
            with self.table.start(setting, later=later) as session:
                self._rounds[key] = Round(session, tuple(self._attempts(session, guesses)))
        return self._rounds[key]

    def survives(self, guesses: Typed) -> Typed | None:
        """All that was typed, if the game goes on after these guesses. The same run then guesses the secret."""
        key = (self.setting, None, tuple(guesses))
        if tuple(guesses) not in self._survived and key not in self._rounds:
            with self.table.start(self.setting) as session:
                attempts = tuple(self._attempts(session, guesses))
                if attempts and not attempts[-1].is_last:
                    self._survived[tuple(guesses)] = session.typed[len(self.table.route) :]
                    self.table.keep(self.setting, send_all(session, [self.secret]))
                else:
                    self._rounds[key] = Round(session, attempts)
        return self._survived.get(tuple(guesses))

    def wins(self, setting: float, guess: int, before: Typed = ()) -> bool:
        """Whether this guess is treated as the secret was when it was first found."""
        here = self.table.reaction(setting, [*before, guess])
        if self.confirmed and (here in self._known_wins or not self.win_lines.isdisjoint(here.lines)):
            return True
        beside = [self.table.reaction(setting, [*before, guess + step]) for step in (-1, 1)]
        moves_on = all(here.then != each.then for each in beside)
        return here not in beside and (moves_on or any(map(says_win, self.table.own_lines(setting, guess, before))))

    def is_guess_question(self, turn: Turn) -> bool:
        """As far as is known without another run."""
        if not turn.prompt:
            return False
        if question_of(turn) in self._asides:
            return self._asides[question_of(turn)] == ()
        wording = shape(read_question(turn).text)
        is_same = turn.prompt.text.strip() and self.opening.prompt and turn.prompt.text == self.opening.prompt.text
        return bool(is_same and wording == shape(read_question(self.opening).text)) or asks_for_guess(turn)

    def offers_new_game(self, turn: Turn) -> bool:
        """Whether this question is the one that follows a win, or has the words of a game that is over."""
        after_win = self.table.run(self.setting, [self.secret]).last
        return _same_place(after_win, turn) or WORDS.says("loss", turn.reply) or WORDS.says("play-again", turn.reply)

    @cached_property
    def win_lines(self) -> set[str]:
        """The shapes of the lines that announce a win in so many words."""
        return {shape(line) for lines in self._wins.values() for line in lines if says_win(line)}

    @cached_property
    def _wins(self) -> dict[tuple[str, ...], list[str]]:
        """The secret's own lines at the first attempt and the second, which are often worded differently."""
        openings = [(), *(attempt.before for attempt in self.long_round.attempts[1:2])]
        return {before: self.table.own_lines(self.setting, self.secret, before) for before in openings}

    @cached_property
    def _known_wins(self) -> list[Reaction]:
        said = [before for before, lines in self._wins.items() if lines or not before]
        return [self.table.reaction(self.setting, [*before, self.secret]) for before in said]

    def _attempts(self, session: Session, guesses: Typed) -> Iterator[Attempt]:
        always_redraws = False
        for number, guess in enumerate(guesses):
            if not session.prompt:
                return
            before, first_turn = session.typed[len(self.table.route) :], len(session.turns)
            session.send(guess)
            aside = self._way_back(session, number) if session.prompt else None
            turns = tuple(send_all(session, aside or ()).turns[first_turn:])
            redraws = any(self.table.redraws(session, turn) for turn in turns)
            # A new secret starts a new game, except in a program that draws one for every guess.
            always_redraws |= redraws and (number <= self._draws_late or isinstance(guess, str))
            is_last = aside is None or not session.prompt or (redraws and not always_redraws)
            yield Attempt(guess, before, turns, redraws, is_last)
            if is_last:
                return

    @property
    def _draws_late(self) -> bool:
        return self.table.dial is not None and self.table.dial.draw.turn > len(self.table.route)

    def _way_back(self, session: Session, number: int) -> tuple[str, ...] | None:
        """What to type to get to the next guess: nothing, the answer to an aside, or None if the game is over."""
        question = question_of(session.last)
        if question not in self._asides:
            self._asides[question] = () if self.is_guess_question(session.last) else self._explore(session, number)
        return self._asides[question]

    def _explore(self, session: Session, number: int) -> tuple[str, ...] | None:
        typed = session.typed[len(self.table.route) :]
        if self._takes_guess(typed):
            return ()
        # What follows both a win and the first wrong guess follows every guess, as "Go on?" may.
        if self.offers_new_game(session.last) and (number > 0 or not typed[-1].isdigit()):
            return None
        for answer in likely_answers(self.table.program, session)[:MAX_ASIDE_ANSWERS]:
            trial = self.table.run(self.setting, [*typed, answer])
            is_new_game = self.table.redraws(trial, trial.last) and typed[-1].isdigit()
            if trial.prompt and not is_new_game and self._takes_guess([*typed, answer]):
                return (answer,)
        # Some programs start afresh after bad input.
        route = self.table.route
        starts = (route[at:] for at in range(len(route) - 1) if not typed[-1].isdigit())
        return next((rest for rest in starts if self._takes_guess([*typed, *rest])), None)

    def _takes_guess(self, typed: Typed) -> bool:
        right, wrong = (self.table.reaction(self.setting, [*typed, self.secret + step]) for step in (0, 1))
        return right != wrong


def converging(guesses: list[int], secret: int, *, high_first: bool = False) -> list[int]:
    """Order guesses as a sensible player would make them: none is ruled out by an earlier hint.

    The sides go low, high, high, low, low, so that each follows each.
    """
    low = sorted(guess for guess in guesses if guess < secret)
    high = sorted((guess for guess in guesses if guess > secret), reverse=True)
    pairs = zip_longest(high, low) if high_first else zip_longest(low, high)
    return [guess for at, pair in enumerate(pairs) for guess in pair[:: -1 if at % 2 else 1] if guess is not None]


def _same_place(one: Turn, other: Turn) -> bool:
    if not (one.prompt and other.prompt):
        return False
    return (one.prompt.site, one.prompt.text) == (other.prompt.site, other.prompt.text)
