"""Is the secret random, and can it be exactly the whole numbers from 1 to 100?"""

import re

from playgrade.play import Program, SourceLine, Verdict, failed, passed, review

from .game import GuessingGame
from .opening import find_games
from .secret import rigged_variables
from .secret_rig import SecretRig

LEAST, MOST = 1, 100
_RIGHT_DRAW = re.compile(r"^[^#]*\b(randint\(\s*1\s*,\s*100\s*\)|randrange\(\s*1\s*,\s*101\s*\))")
_PASSED = f"The secret can be any whole number from {LEAST} to {MOST}."


def secret_range(program: Program) -> Verdict:
    """Pass if any one difficulty has the right range."""
    games = find_games(program)
    verdicts = []
    for game in games:
        verdicts.append(_judge(game))
        if verdicts[-1].status == "pass" and game.rig and game.is_seed_fixed(game.secret, game.rig.draw):
            message = "The secret is the same in every game, as the seed is fixed."
            return failed(message, lines=_draw_lines(game), hint="Remove the seed.")
        if verdicts[-1].status == "pass":
            return verdicts[-1]
    return next((each for each in verdicts if each.status == "review"), None) or _doubt(games) or verdicts[0]


def _judge(game: GuessingGame) -> Verdict:
    if not (rig := game.rig):
        return _judge_fixed(game)
    if not game.confirmed:
        held = rigged_variables(game, game.setting)
        return _judge_variable(game, list(held)[-1]) if held else _not_understood(game)
    if rig.draw.kind != "real" and game.other:
        return _judge_population(game, rig)
    return _judge_ends(game)


def _judge_fixed(game: GuessingGame) -> Verdict:
    session = game.run(game.setting, [game.secret])
    for seed in (1, 2, 3):
        again = game.program.play(session.typed, seed=seed)
        if again.draws and again.last.reply != session.last.reply:
            return _not_understood(game)
    hint = "Let the program pick it, with random.randint(1, 100)."
    return failed(f"The secret is not random: it is {game.secret} in every game.", session, hint=hint)


def _judge_population(game: GuessingGame, rig: SecretRig) -> Verdict:
    """Judge a secret that is the draw plus a constant, by the draw's population."""
    least, most = rig.nominal(0) + game.offset, rig.nominal(1) + game.offset
    population = rig.draw.population
    count = rig.draw.size if isinstance(population, range) else len(set(population))
    if (least, most, count) == (LEAST, MOST, MOST - LEAST + 1):
        return passed(_PASSED)
    if count > MOST - LEAST:
        # The program may yet mend a draw that falls outside.
        if _reaches_both_ends(game):
            return passed(_PASSED)
        for setting, end in ((0, least), (1, most)):
            if not LEAST <= end <= MOST and _is_mended(game, setting, end):
                return _not_understood(game)
    return _wrong_range(game, least, most, count)


def _is_mended(game: GuessingGame, setting: float, end: int) -> bool:
    if game.wins(setting, end):
        return False
    draws = [len(game.run(each, []).draws) for each in (game.setting, setting)]
    held = rigged_variables(game, setting)
    return draws[0] != draws[1] or (bool(held) and end not in held.values())


def _judge_ends(game: GuessingGame) -> Verdict:
    """Judge a secret that is worked out from the draws in some other way, by the least and greatest settings."""
    if _reaches_both_ends(game):
        return passed(_PASSED) if _outcomes(game) > MOST - LEAST else _too_few(game)
    names = [name for name, value in rigged_variables(game, game.setting).items() if value == game.secret]
    if names:
        return _judge_variable(game, names[-1])
    least = next((guess for guess in (LEAST, LEAST - 1, LEAST + 1) if game.wins(0, guess)), None)
    most = next((guess for guess in (MOST, MOST - 1, MOST + 1) if game.wins(1, guess)), None)
    return _not_understood(game) if least is None or most is None else _wrong_range(game, least, most)


def _judge_variable(game: GuessingGame, name: str) -> Verdict:
    settings = (0, 0.27, 0.5, 0.77, 1)
    values = [value for setting in settings if (value := game.variables(setting).get(name)) is not None]
    if fraction := next((value for value in values[1:] if value % 1), None):
        message = f"The secret can be {fraction:.6g}, which is not a whole number."
        return failed(message, lines=_draw_lines(game), hint="random.randint(1, 100) gives whole numbers.")
    if len(values) < len(settings) or values not in (sorted(values), sorted(values, reverse=True)):
        return _not_understood(game)
    least, most = int(min(values)), int(max(values))
    if (least, most) != (LEAST, MOST):
        return _wrong_range(game, least, most)
    return passed(_PASSED) if _outcomes(game) > MOST - LEAST else _too_few(game)


def _reaches_both_ends(game: GuessingGame) -> bool:
    return any(game.wins(0, first) and game.wins(1, last) for first, last in ((LEAST, MOST), (MOST, LEAST)))


def _outcomes(game: GuessingGame) -> float:
    """At most how many different secrets the draws can give."""
    outcomes = 1.0
    for draw in game.run(game.setting, [game.span[0]]).draws:
        outcomes *= float("inf") if draw.kind == "real" else draw.size
    return outcomes


def _doubt(games: list[GuessingGame]) -> Verdict | None:
    """Hand over a program whose range of 1 to 100 may lie somewhere that was not reached."""
    game = games[0]
    if not (rig := game.rig):
        return None
    session = game.run(game.setting, [game.secret])
    if any(str(MOST) in each.route and each.span[-1] >= MOST - 1 for each in games):
        return review("The player chooses the range, and no answer that was tried gave exactly 1 to 100.", session)
    reached = {frame.line for each in games for draw in each.run(each.setting, []).draws for frame in draw.stack}
    source = game.program.source
    right = [number for number, line in enumerate(source.lines, 1) if _RIGHT_DRAW.match(line[:300])]
    unreached = [source.quote(number) for number in right if number not in reached]
    later = session.draws if session.ending else game.run(game.setting, [game.secret, "y"]).draws
    has_levels = any(draw.size > rig.draw.size for draw in later)
    if unreached or has_levels:
        message = "The first secret is not drawn from 1 to 100, but one at another level may be."
        return review(message, session, lines=unreached)
    return None


def _wrong_range(game: GuessingGame, least: int, most: int, count: int | None = None) -> Verdict:
    if (least, most) == (LEAST, MOST):
        return _too_few(game, count)
    message = f"The secret is drawn from {least} to {most}, not from {LEAST} to {MOST}."
    return failed(message, lines=_draw_lines(game))


def _too_few(game: GuessingGame, count: int | None = None) -> Verdict:
    message = f"The secret can be only {count or int(_outcomes(game))} of the numbers from {LEAST} to {MOST}."
    return failed(message, lines=_draw_lines(game))


def _not_understood(game: GuessingGame) -> Verdict:
    session = game.run(game.setting, [game.secret])
    return review("It is not clear how the secret follows from the random draws.", session, lines=_draw_lines(game))


def _draw_lines(game: GuessingGame) -> list[SourceLine]:
    return game.lines_of(game.rig.draw) if game.rig else []
