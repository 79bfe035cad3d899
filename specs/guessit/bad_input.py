"""After letters or a decimal, does the program ask again, and can the game still be won?"""

from collections.abc import Iterable
from typing import Literal

from playgrade.play import Program, Verdict, broke, failed, passed, review, stopped_by, worst

from .game import GuessingGame
from .opening import find_game
from .trials import Typed

LETTERS = "abc"
DECIMAL = 12.5


def letters(program: Program, stage: Literal["first", "later"]) -> Verdict:
    game = find_game(program)
    return _judge(game, ([*wrong, LETTERS] for wrong in _openings(game, stage)))


def decimal(program: Program, stage: Literal["first", "later"]) -> Verdict:
    game = find_game(program)
    return _judge(game, ([*wrong, _decimal(game)] for wrong in _openings(game, stage)))


def persistent(program: Program) -> Verdict:
    """Type bad input twice in a row, and deep into the game. A kind that fails at once is charged elsewhere."""
    game = find_game(program)
    kinds = [bad for bad in (LETTERS, _decimal(game)) if _fault(game, [bad]) is None] or [LETTERS]
    wrong = [] if game.breakdown else [attempt.guess for attempt in game.long_round.attempts]
    twice = [kinds[0], kinds[-1]]
    scripts: list[Typed] = [twice, [*wrong[:1], *twice], [*wrong[:4], kinds[0], *wrong[4:5], kinds[-1]]]
    # Bad input may cost an attempt, so one must be left over.
    fitting = [script for script in scripts if not game.limit or len(script) < game.limit]
    return _judge(game, fitting or [kinds[:1]])


def _openings(game: GuessingGame, stage: str) -> list[list[int]]:
    """The wrong guesses to make first. A low and a high one often lead to different `input` lines."""
    if stage == "first":
        return [[]]
    if stage != "later":
        raise ValueError(f'stage must be "first" or "later", not {stage!r}')
    wrong = game.wrong_guesses(game.secret)
    sides = ([guess for guess in wrong if guess < game.secret], [guess for guess in wrong if guess > game.secret])
    return [side[:2][-1:] for side in sides if side] or [[game.secret + 2]]


def _decimal(game: GuessingGame) -> str:
    """A decimal that is not the secret, however it is rounded."""
    return str(DECIMAL if abs(game.secret - DECIMAL) > 2 else DECIMAL - 5)


def _judge(game: GuessingGame, scripts: Iterable[Typed]) -> Verdict:
    faults = (_fault(game, script) for script in scripts)
    return worst(faults, passed("The program asked again, and the game could still be won."))


def _fault(game: GuessingGame, script: Typed) -> Verdict | None:
    if game.breakdown and not isinstance(script[0], str):
        return broke(game.breakdown)
    played = game.make_guesses(script, then_secret=True)
    if played.goes_on:
        return _cannot_win(game, played.typed, str(script[-1]))
    session = played.session
    if not played.attempts:
        return broke(session) if session.broke else review("The program did not get as far as a guess.", session)
    last = played.attempts[-1]
    if session.broke:
        return stopped_by(session, last.guess)
    if session.prompt and not last.redraws and not game.offers_new_game(session.last):
        return review(f"After {last.guess!r} was typed, no way back to the game was found.", session)
    if not isinstance(last.guess, str):
        message = f"The game was over after the wrong guess {last.guess}, so it takes no later input at all."
        return failed(message, session, hint="Keep asking, in a loop, until the guess is right.")
    if game.limit and 1 < game.limit <= len(script):
        return review(f"The game was over after {last.guess!r}, which may have used up the attempts.", session)
    return failed(f"After {last.guess!r} was typed, the game ended instead of asking again.", session)


def _cannot_win(game: GuessingGame, typed: Typed, bad: str) -> Verdict | None:
    session = game.run(game.setting, [*typed, game.secret])
    clean = game.run(game.setting, [game.secret])
    if session.broke and not clean.broke:
        return broke(session)
    if not game.confirmed:
        return review(f"The program asked again after {bad!r}, but no guess wins even without it.", session)
    if game.wins(game.setting, game.secret, typed):
        return None
    if game.wins(game.setting, game.secret, [*typed, game.secret]) and session.prompt:
        if not game.own_lines(game.setting, game.secret):
            return None  # a first guess never wins here, which is not this check's concern
        return review(f"After {bad!r} was typed, the secret had to be guessed twice before it won.", session)
    if game.limit and game.limit <= len(typed) + 1:
        return review(f"After {bad!r} was typed, the secret did not win at what may be the last attempt.", session)
    return failed(f"After {bad!r} was typed, guessing the secret, {game.secret}, no longer won.", session)
