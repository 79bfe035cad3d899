"""Does every wrong guess get a truthful direction?"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from playgrade.play import (
    Program,
    Session,
    Verdict,
    broke,
    common_parts,
    failed,
    lines_unique_to,
    numbers,
    passed,
    review,
    shape,
)

from .game import Attempt, GuessingGame, Round, converging
from .opening import find_game
from .wording import WORDS, Direction, read_directions

MAX_SHORT_ROUNDS = 6
MAX_MIRRORS = 12


@dataclass(frozen=True)
class Miss:
    """A wrong guess that is owed a hint."""

    game: GuessingGame
    setting: float
    secret: int
    guess: int
    earlier: tuple[int | str, ...]
    attempt: Attempt

    @property
    def too_high(self) -> bool:
        return self.guess > self.secret

    @cached_property
    def lines(self) -> dict[str, str]:
        """The reply's lines, by their shapes."""
        return {shape(line): line.strip() for line in self.attempt.reply.splitlines() if line.strip()}

    def session(self) -> Session:
        return self.game.make_guesses([*self.earlier, self.guess], self.setting).session

    def alone(self) -> "Miss":
        """The same guess as the first of its game, if that gets the same reply."""
        for miss in _misses_in(
            self.game, self.game.make_guesses([self.guess], self.setting), self.setting, self.secret
        ):
            if miss.lines.keys() == self.lines.keys():
                return miss
        return self


def hints(program: Program) -> Verdict:
    game = find_game(program)
    if game.breakdown:
        return broke(game.breakdown)
    misses = sorted(_misses(game), key=lambda miss: len(miss.earlier))
    if crash := next((miss for miss in misses if _broke(miss.attempt)), None):
        return broke(crash.alone().session())
    if len({miss.too_high for miss in misses}) < 2:
        return review("Guesses on both sides of the secret could not be tried.", game.long_round.session)
    return _moving_secret(game) or _judge(misses)


def _judge(misses: list[Miss]) -> Verdict:
    # A line that every guess gets, such as the question, is no hint, whatever its words.
    constant = common_parts(miss.lines for miss in misses)
    doubts: list[tuple[Miss, str]] = []
    unread: list[Miss] = []
    truthful: list[Miss] = []
    for miss in misses:
        said = [(line, each) for key, line in miss.lines.items() if key not in constant for each in _read(line, miss)]
        sure = [(line, each) for line, each in said if each.sure] or said
        false = [(line, each) for line, each in sure if each.too_high != miss.too_high]
        if false and false[0][1].sure and all(each.too_high != miss.too_high for _, each in said):
            message = f'With the secret at {miss.secret}, the guess {miss.guess} got "{false[0][0]}", which is untrue.'
            return failed(message, miss.alone().session(), hint="Check which way round your < and > are.")
        if false:
            doubts.append((miss, false[0][0]))
        else:
            (truthful if said else unread).append(miss)
    # A guess that may have been misread is still owed a reply that differs from the other side's.
    if verdict := _same_on_both_sides([*unread, *(miss for miss, _ in doubts)]):
        return verdict
    if doubts:
        miss, line = doubts[0]
        message = f'With the secret at {miss.secret}, the guess {miss.guess} got "{line}". Is that the right way round?'
        return review(message, miss.alone().session())
    for miss in unread:
        if truthful and any(WORDS.says("refusal", line) for key, line in miss.lines.items() if key not in constant):
            return failed(f"The guess {miss.guess} is in range, yet it was refused.", miss.alone().session())
    for miss in unread:
        if not _is_told_apart(miss, misses, truthful):
            message = f"No direction could be read in the reply to {miss.guess}, with the secret at {miss.secret}."
            return review(message, miss.alone().session())
    return passed(f"All {len(misses)} wrong guesses that were tried got the right direction.")


def _read(line: str, miss: Miss) -> list[Direction]:
    """The directions in a line. One that recalls an earlier guess, as a list of them does, gives none."""
    named = set(numbers(line))
    recalls = miss.guess not in named and not named.isdisjoint(miss.earlier)
    return [] if recalls and _lists_guesses(miss) else read_directions(line, miss.guess)


def _lists_guesses(miss: Miss) -> bool:
    lines = miss.attempt.reply.splitlines()
    return any(miss.guess in numbers(line) and read_directions(line, miss.guess) for line in lines)


def _misses(game: GuessingGame) -> Iterator[Miss]:
    yield from _misses_in(game, game.long_round, game.setting, game.secret)
    setting, secret = game.other or (game.setting, game.secret)
    guesses = game.wrong_guesses(secret)
    size = max(1, game.limit - 1) if game.limit else 8
    for number, start in enumerate(range(0, len(guesses), size)[: MAX_SHORT_ROUNDS if game.limit else 1]):
        played = game.make_guesses(
            converging(guesses[start : start + size], secret, high_first=number % 2 == 0), setting
        )
        yield from _misses_in(game, played, setting, secret)


def _misses_in(game: GuessingGame, played: Round, setting: float, secret: int) -> Iterator[Miss]:
    """The guesses of a round that are owed a hint. The one that loses the game is not, unless it is the first."""
    for number, attempt in enumerate(played.attempts):
        if number and _loses(game, attempt):
            return
        if len(attempt.turns) > len(played.attempts[0].turns):
            continue  # a question came between, which may have been the end of the game in other words
        earlier = tuple(each.guess for each in played.attempts[:number])
        yield Miss(game, setting, secret, int(attempt.guess), earlier, attempt)


def _loses(game: GuessingGame, attempt: Attempt) -> bool:
    if _broke(attempt):
        # A crash as the attempts run out is in the message of defeat, and not in a hint.
        return not game.make_guesses([attempt.guess]).session.broke and len(attempt.before) > 1
    new_lines = lines_unique_to(attempt.reply, [each.reply for each in game.long_round.attempts[:1]])
    return attempt.is_last or any(WORDS.says("loss", line) for line in new_lines)


def _broke(attempt: Attempt) -> bool:
    ending = attempt.turns[-1].ending
    return ending is not None and not ending.normal


def _same_on_both_sides(misses: list[Miss]) -> Verdict | None:
    """Prove, without reading it, that a reply holds no direction: a guess as far off the other way gets it too."""
    distinct: dict[object, Miss] = {}
    for miss in misses:
        if 2 * miss.secret - miss.guess in miss.game.span and 2 * miss.secret - miss.guess not in miss.earlier:
            distinct.setdefault((miss.too_high, *miss.lines), miss)
    for each in list(distinct.values())[:MAX_MIRRORS]:
        miss = each.alone()
        opposite = 2 * miss.secret - miss.guess
        mirror = miss.game.make_guesses([*miss.earlier, opposite], miss.setting).attempts[-1]
        own, others = (_without_echo(attempt) for attempt in (miss.attempt, mirror))
        if own == others:
            message = (
                f"With the secret at {miss.secret}, the guesses {miss.guess} and {opposite} get the same reply, "
                "so it does not say whether a guess is too high or too low."
            )
            return failed(message, miss.session())
        if own < others and any(read_directions(line, opposite) for line in others - own):
            side = "high" if miss.too_high else "low"
            message = f"With the secret at {miss.secret}, nothing said that the guess {miss.guess} was too {side}."
            return failed(message, miss.session())
    return None


def _without_echo(attempt: Attempt) -> set[str]:
    """The reply's lines, less the guess. Other numbers stay, for "between 30 and 100" or "-7" gives a direction."""
    lines = [line.strip() for line in attempt.reply.splitlines() if line.strip()]
    return {re.sub(rf"(?<![\d.]){attempt.guess}(?!\d)", "#", line) for line in lines}


def _is_told_apart(miss: Miss, misses: list[Miss], truthful: list[Miss]) -> bool:
    """Whether unknown words are kept for this side of the secret, while the other side's hints are true."""
    opposite = [each for each in misses if each.too_high != miss.too_high]
    own = common_parts([miss.lines], (each.lines for each in opposite))
    is_known = {each.too_high for each in truthful} == {not miss.too_high}
    return is_known and not all(WORDS.says_only(line, "filler") for line in own)


def _moving_secret(game: GuessingGame) -> Verdict | None:
    """Fail a secret that is drawn afresh for every guess, which makes hints useless."""
    attempts = game.long_round.attempts
    if not (game.other and len(attempts) > 2 and attempts[1].redraws):
        return None
    setting, secret = game.other
    played = game.make_guesses([attempts[0].guess, secret], later=setting)
    if shape(played.attempts[-1].reply) == shape(game.make_guesses([attempts[0].guess, secret]).attempts[-1].reply):
        return None
    if re.search(rf"\b{game.secret}\b", attempts[0].reply) or len(attempts[0].turns) > 1:
        return review("Every guess is at a new secret, so no hint can be followed.", played.session)
    message = f"The secret changes during the game: it was {game.secret} at the first guess and {secret} at the second."
    return failed(message, played.session, hint="Pick the secret once, before the loop.")
