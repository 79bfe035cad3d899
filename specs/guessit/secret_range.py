"""Is the secret random, and can it be exactly the whole numbers from 1 to 100?"""

import re

from playgrade.play import Program, SourceLine, Verdict, failed, passed, review

from .dial import Dial, outline
from .finding import find_games
from .game import Game
from .secret import dialled_variables

LEAST, MOST = 1, 100
_FIXED_SEED = re.compile(r"^[^#]*\b(seed|Random)\(\s*(\d+|'[^']*'|\"[^\"]*\")\s*\)")
_RIGHT_DRAW = re.compile(r"^[^#]*\b(randint\(\s*1\s*,\s*100\s*\)|randrange\(\s*1\s*,\s*101\s*\))")
_PASSED = f"The secret can be any whole number from {LEAST} to {MOST}."


def secret_range(program: Program) -> Verdict:
    """One difficulty with the right range is enough."""
    games = find_games(program)
    verdicts = []
    for game in games:
        verdicts.append(_judge(game))
        if verdicts[-1].status == "pass":
            return _fixed_seed(game) or verdicts[-1]
    return next((each for each in verdicts if each.status == "review"), None) or _doubt(games) or verdicts[0]


def _judge(game: Game) -> Verdict:
    if not (dial := game.table.dial):
        return _judge_fixed(game)
    if not game.confirmed:
        held = dialled_variables(game.table, game.setting)
        return _judge_variable(game, list(held)[-1]) if held else _not_understood(game)
    if dial.draw.kind != "real" and game.other:
        return _judge_population(game, dial)
    return _judge_ends(game)


def _judge_fixed(game: Game) -> Verdict:
    session = game.table.run(game.setting, [game.secret])
    for seed in (1, 2, 3):
        again = game.table.program.play(session.typed, seed=seed)
        if again.draws and again.last.reply != session.last.reply:
            return _not_understood(game)
    hint = "Let the program pick it, with random.randint(1, 100)."
    return failed(f"The secret is not random: it is {game.secret} in every game.", session, hint=hint)


def _judge_population(game: Game, dial: Dial) -> Verdict:
    """The secret is the draw plus a constant, so the draw's population says what it can be."""
    least, most = dial.nominal(0) + game.offset, dial.nominal(1) + game.offset
    population = dial.draw.population
    count = dial.draw.size if isinstance(population, range) else len(set(population))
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


def _is_mended(game: Game, setting: float, end: int) -> bool:
    if game.wins(setting, end):
        return False
    draws = [len(game.table.run(each, []).draws) for each in (game.setting, setting)]
    held = dialled_variables(game.table, setting)
    return draws[0] != draws[1] or (bool(held) and end not in held.values())


def _judge_ends(game: Game) -> Verdict:
    """The secret is worked out from the draws in some other way, so find it at both ends of the dial."""
    if _reaches_both_ends(game):
        return passed(_PASSED) if _outcomes(game) > MOST - LEAST else _too_few(game)
    names = [name for name, value in dialled_variables(game.table, game.setting).items() if value == game.secret]
    if names:
        return _judge_variable(game, names[-1])
    least = next((guess for guess in (LEAST, LEAST - 1, LEAST + 1) if game.wins(0, guess)), None)
    most = next((guess for guess in (MOST, MOST - 1, MOST + 1) if game.wins(1, guess)), None)
    return _not_understood(game) if least is None or most is None else _wrong_range(game, least, most)


def _judge_variable(game: Game, name: str) -> Verdict:
    settings = (0, 0.27, 0.5, 0.77, 1)
    values = [value for setting in settings if (value := game.table.variables(setting).get(name)) is not None]
    if fraction := next((value for value in values[1:] if value % 1), None):
        message = f"The secret can be {fraction:.6g}, which is not a whole number."
        return failed(message, lines=_draw_lines(game), hint="random.randint(1, 100) gives whole numbers.")
    if len(values) < len(settings) or values not in (sorted(values), sorted(values, reverse=True)):
        return _not_understood(game)
    least, most = int(min(values)), int(max(values))
    if (least, most) != (LEAST, MOST):
        return _wrong_range(game, least, most)
    return passed(_PASSED) if _outcomes(game) > MOST - LEAST else _too_few(game)


def _reaches_both_ends(game: Game) -> bool:
    return any(game.wins(0, first) and game.wins(1, last) for first, last in ((LEAST, MOST), (MOST, LEAST)))


def _outcomes(game: Game) -> float:
    """At most how many different secrets the draws can give."""
    outcomes = 1.0
    for draw in game.table.run(game.setting, [game.span[0]]).draws:
        outcomes *= float("inf") if draw.kind == "real" else draw.size
    return outcomes


def _fixed_seed(game: Game) -> Verdict | None:
    program = game.table.program
    lines = _lines_matching(program, _FIXED_SEED)
    if not lines or not (dial := game.table.dial):
        return None
    sessions = [program.play([*game.table.route, game.secret], seed=seed) for seed in range(4)]
    firsts = {next((repr(draw) for draw in each.draws if dial.resembles(draw)), "") for each in sessions}
    if len(firsts) > 1:
        return None
    return failed("The secret is the same in every game, as the seed is fixed.", lines=lines, hint="Remove the seed.")


def _doubt(games: list[Game]) -> Verdict | None:
    """A range of 1 to 100 may lie somewhere that was not reached."""
    game = games[0]
    if not (dial := game.table.dial):
        return None
    session = game.table.run(game.setting, [game.secret])
    if any(str(MOST) in each.table.route and each.span[-1] >= MOST - 1 for each in games):
        return review("The player chooses the range, and no answer that was tried gave exactly 1 to 100.", session)
    reached = {frame.line for each in games for draw in each.table.run(each.setting, []).draws for frame in draw.stack}
    unreached = [each for each in _lines_matching(game.table.program, _RIGHT_DRAW) if each.line not in reached]
    later = session.draws if session.ending else game.table.run(game.setting, [game.secret, "y"]).draws
    has_levels = any(draw.size > dial.draw.size and outline(draw) != outline(dial.draw) for draw in later)
    if unreached or has_levels:
        message = "The first secret is not drawn from 1 to 100, but one at another level may be."
        return review(message, session, lines=unreached)
    return None


def _wrong_range(game: Game, least: int, most: int, count: int | None = None) -> Verdict:
    if (least, most) == (LEAST, MOST):
        return _too_few(game, count)
    message = f"The secret is drawn from {least} to {most}, not from {LEAST} to {MOST}."
    return failed(message, lines=_draw_lines(game))


def _too_few(game: Game, count: int | None = None) -> Verdict:
    message = f"The secret can be only {count or int(_outcomes(game))} of the numbers from {LEAST} to {MOST}."
    return failed(message, lines=_draw_lines(game))


def _not_understood(game: Game) -> Verdict:
    session = game.table.run(game.setting, [game.secret])
    return review("It is not clear how the secret follows from the random draws.", session, lines=_draw_lines(game))


def _draw_lines(game: Game) -> list[SourceLine]:
    sources = game.table.program.sources
    frames = game.table.dial.draw.stack[-1:] if game.table.dial else ()
    return [sources[frame.file].quote(frame.line) for frame in frames if frame.file in sources]


def _lines_matching(program: Program, pattern: re.Pattern[str]) -> list[SourceLine]:
    source = program.source
    return [source.quote(number) for number, line in enumerate(source.lines, 1) if pattern.match(line[:300])]
