"""Is a right guess acknowledged, at any attempt, and does it end the game?"""

from collections.abc import Iterator

from playgrade.play import (
    Program,
    Session,
    Verdict,
    broke,
    clauses,
    failed,
    lines_unique_to,
    numbers,
    passed,
    review,
    shape,
    worst,
)

from .game import GuessingGame
from .opening import find_game
from .trials import Typed, heard
from .wording import WORDS, says_win


def win(program: Program) -> Verdict:
    success = passed("A right guess wins, whichever attempt it is, and a wrong one does not.")
    return worst(_faults(find_game(program)), success)


def _faults(game: GuessingGame) -> Iterator[Verdict | None]:
    yield _judge_right_guess(game, (), "the first attempt")
    attempts = game.long_round.attempts
    for attempt, ordinal in zip(attempts[1:], ("second", "third"), strict=False):
        yield _judge_right_guess(game, attempt.before, f"the {ordinal} attempt")
    if game.limit and game.limit > 3:
        yield _judge_right_guess(game, attempts[-1].before, "the last attempt")
    yield _wrong_guess_wins(game)
    yield from _ends_of_range(game)


def _judge_right_guess(game: GuessingGame, before: Typed, when: str) -> Verdict | None:
    session = game.run(game.setting, [*before, game.secret])
    right = f"The secret was {game.secret}, and guessing it at {when}"
    own = _acknowledgement(game, session, before)
    if session.broke:
        if session.ending and session.ending.how == "crashed" and any(map(says_win, own)):
            return review(f"{right} was acknowledged, but then the program {session.ending.description}.", session)
        return broke(session)
    if not own:
        return _unacknowledged(game, session, before, right)
    if not any(map(says_win, own)) and WORDS.says_only(" ".join(own), "farewell"):
        if not session.last.said.strip():
            return failed(f"{right} ended the game without a word.", session)
        return review(f"{right} ended the game, but nothing seems to say that it was right.", session)
    if _says_loss(game, session):
        if any(map(says_win, own)):
            return review(f"{right} was announced both as a win and as a loss.", session)
        if game.win_lines:
            return failed(f"{right} was announced as a loss.", session)
    return _goes_on(game, session, own, right)


def _says_loss(game: GuessingGame, session: Session) -> bool:
    """Whether a line of the message of defeat is here too. One with a number in it may be a scoreboard."""
    if not game.limit:
        return False
    defeat = set(game.long_round.attempts[-1].reply.splitlines())
    lines = (line for line in heard(session.last).splitlines() if line in defeat and not numbers(line))
    return any(WORDS.says("loss", line) for line in lines)


def _acknowledgement(game: GuessingGame, session: Session, before: Typed) -> list[str]:
    """The lines that only the right guess gets at this attempt."""
    attempts = game.long_round.attempts
    wrong = [attempt.reply for attempt in attempts if attempt.before == tuple(before)]
    own = lines_unique_to(heard(session.last), wrong)
    if before and wrong and any(shape(line) in game.win_lines for line in own):
        return own  # which saves running the neighbours
    return game.own_lines(game.setting, game.secret, before)


def _unacknowledged(game: GuessingGame, session: Session, before: Typed, right: str) -> Verdict:
    if any(map(says_win, session.last.said.splitlines())):
        for guess in (game.secret - 1, game.secret + 1):
            wrong = game.run(game.setting, [*before, guess])
            if set(map(shape, wrong.last.reply.splitlines())) >= set(map(shape, session.last.reply.splitlines())):
                return failed(f"The secret was {game.secret}, yet {guess} got the same words as a right guess.", wrong)
    if session.prompt and not game.wants_move(session) and game.limit != len(before) + 1:
        return review(f"{right} led to another question, with no word of a win so far.", session)
    return failed(f"{right} was not acknowledged.", session)


def _goes_on(game: GuessingGame, session: Session, own: list[str], right: str) -> Verdict | None:
    if not game.wants_move(session) or game.redraws(session, session.last):
        return None
    typed = game.guessed(session)
    following = game.run(game.setting, [*typed, game.secret + 1])
    if game.redraws(following, following.last):
        return None
    opening = {shape(line) for turn in session.turns[: len(game.route) + 1] for line in turn.reply.splitlines()}
    if any(shape(line) in opening or WORDS.says("new-game", line) for line in own):
        return review(f"{right} won, and then more guesses were asked for with no new secret.", session)
    if following.last.reply == game.run(game.setting, [*typed, game.secret]).last.reply and following.prompt:
        return None  # it only looked like a request for a guess
    if _may_announce_round(own):
        return review(f"{right} won, and then more guesses were asked for. Is that a new round?", session)
    hint = "Leave the loop, with `break` or through its condition, once the guess is right."
    return failed(f"{right} did not end the game: it asked for another guess.", session, hint=hint)


def _may_announce_round(own: list[str]) -> bool:
    """Whether words that are not known follow the announcement of the win, which is taken to come first."""
    parts = [part for part in clauses("\n".join(own)) if not WORDS.says_only(part, "filler")]
    announced = next((at for at, part in enumerate(parts) if says_win(part)), 0)
    return any(not (says_win(part) or WORDS.says_only(part, "result")) for part in parts[announced + 1 :])


def _wrong_guess_wins(game: GuessingGame) -> Verdict | None:
    won = {shape(line) for line in game.own_lines(game.setting, game.secret) if says_win(line)}
    for number, attempt in enumerate(game.long_round.attempts):
        lines = set(map(shape, attempt.reply.splitlines()))
        if won and won <= lines and not (attempt.is_last and _is_neutral_ending(game, lines)):
            session = game.make_guesses([each.guess for each in game.long_round.attempts[: number + 1]]).session
            return failed(
                f"The secret was {game.secret}, yet the guess {attempt.guess} was announced as a win.", session
            )
    return None


def _is_neutral_ending(game: GuessingGame, lines: set[str]) -> bool:
    """Whether a win has lines beyond these. Those that close every game, such as a score, may speak of winning."""
    last = game.long_round.attempts[-1]
    return any(shape(line) not in lines for line in game.own_lines(game.setting, game.secret, last.before))


def _ends_of_range(game: GuessingGame) -> Iterator[Verdict | None]:
    """Try the least and the greatest secret. A check on the range of a guess easily shuts out 1 or 100."""
    rig = game.rig
    if not (rig and game.other and rig.draw.kind != "real"):
        return
    for secret in (game.span[0], game.span[-1]):
        setting = rig.setting_for(secret - game.offset)
        if rig.nominal(setting) + game.offset == secret and not game.wins(setting, secret):
            session = game.run(setting, [secret])
            if secret not in game.variables(setting).values():
                yield review(f"The secret should have been {secret}, but guessing it did not win.", session)
            else:
                yield failed(f"The secret was {secret}, and guessing it did not win.", session)
