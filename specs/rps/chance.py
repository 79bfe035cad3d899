"""Does the computer draw its move, afresh each round, from all three?"""

from playgrade.play import Decided, Draw, Program, Reply, Verdict, broke, failed, passed, review

from .game import MOVES, RESULTS, RpsGame
from .grid import Grid, find_grid

SEEDS = 12
SWEEP = 40  # further values of a draw that has too many for each to be a sample


def random_choice(program: Program) -> Verdict:
    names = {token.string for source in program.sources.values() for token in source.tokens}
    if "numpy" in names:
        return review("The program uses numpy, whose draws cannot be controlled.")
    try:
        grid = find_grid(program)
    except Decided as decided:
        if decided.verdict.status == "review" and not any("random" in name or "secrets" in name for name in names):
            return failed("The program does not use the `random` library.")
        raise
    game, session = grid.game, grid.columns[0].replies["rock"].session
    if (draw := game.deciding_draw) is None:
        if game.meets_chance or (session.draws and _varies_with_seed(game)):
            return review("The computer's move changes from game to game, but no one draw was found to do it.", session)
        if session.draws:
            return failed("The computer makes the same move whatever `random` gives.", session)
        return failed("The computer's move is not drawn with `random`.", session)
    if verdict := _missing_move(grid, draw) or _stale_move(game, draw) or _draws_again(grid):
        return verdict
    if game.is_seed_fixed(game.keys["rock"], draw):
        return review(
            "The program seeds `random` itself, so the computer opens every game with the same move.", session
        )
    return passed()


def every_draw(program: Program) -> Verdict:
    """Fail a fourth value, as from randint(0, 3), that spoils a round."""
    grid = find_grid(program)
    for column in grid.columns:
        if column.move or not grid.pairs or not grid.game.deciding_draw:
            continue
        session, value = column.replies["rock"].session, grid.game.deciding_draw.samples[column.face]
        if session.broke:
            return broke(session)
        if any(pair.news for pair in grid.pairs) and isinstance(value, int | float):
            if not any(pair.announcement.claims for pair in grid.pairs_in(column, "rock")):
                return failed(f"The computer can draw {value:g}, which is no move.", session)
            return review(f"It is not clear which move the computer makes when it draws {value:g}.", session)
    return passed()


def _missing_move(grid: Grid, draw: Draw) -> Verdict | None:
    game, made = grid.game, {column.move for column in grid.columns} - {""}
    sound = [column for column in grid.columns if not column.crashes]
    # A move that is printed under another's name still has results of its own.
    results = {tuple(each.announcement.result for each in column.replies.values()) for column in sound}
    played = [each for each in results if {"win", "loss"} <= set(each) and len(set(each)) == len(RESULTS)]
    if len(MOVES) in (len(made), len(played)) or (not made and len(sound) >= len(MOVES)):
        return None
    session = grid.columns[0].replies["rock"].session
    missing = " or ".join(move for move in MOVES if move not in made) if made else "one of the three moves"
    # Two coins can make three moves between them, and one draw can pick the strategy that makes another.
    draws = {min(_real_draws(game, reply) for reply in column.replies.values()) for column in sound}
    is_unread = len(sound) >= len(MOVES) and any(not column.move for column in sound) and len(made) < 2
    if len(draws) > 1 or is_unread or _has_another_round(grid, draw):
        return review(f"It is not clear whether the computer can pick {missing}.", session)
    return failed(f"Whatever it draws, the computer never picks {missing}.", session, lines=game.lines_of(draw))


def _varies_with_seed(game: RpsGame) -> bool:
    """Whether the moves or the result that it names change when its draws are left to chance."""
    return len({game.play(game.start(seed=seed), [game.keys["rock"]])[0].gist for seed in range(SEEDS)}) > 1


def _has_another_round(grid: Grid, draw: Draw) -> bool:
    """Whether a narrow part of a wide draw, which no sample falls in, gives a round of its own."""
    game, known = grid.game, {column.replies["rock"].gist for column in grid.columns}

    def reply(value: object) -> Reply:
        return game.first_reply(game.keys["rock"], lambda each: value if each.index == draw.index else game.dice(each))

    values = (draw.at((step + 0.37) / SWEEP) for step in range(SWEEP) if draw.kind != "shuffle")
    return any(reply(value).gist not in known for value in values)


def _real_draws(game: RpsGame, reply: Reply) -> int:
    return sum(not game.picks_a_remark(draw) for draw in reply.session.draws)


def _draws_again(grid: Grid) -> Verdict | None:
    """Hand over a program that looks at the player's move, and draws again."""
    for column in grid.columns:
        for mine in sorted(set(MOVES) - set(column.opponents)):
            message = f"When the player picks {mine}, the computer draws again rather than pick {column.move or mine}."
            return review(message, column.replies[mine].session)
    return None


def _stale_move(game: RpsGame, draw: Draw) -> Verdict | None:
    """Fail a program whose second move no later draw changes, after a win, a loss or a tie."""
    for first in MOVES:
        played: list[Reply] = []
        while len(played) < len(MOVES) and len({each.gist for each in played}) <= 1:
            if not (second := _second_round(game, draw, first, face=len(played))):
                break
            played.append(second)
        if len(played) < len(MOVES) or len({each.gist for each in played}) > 1:
            continue  # there is no second round, or its move changes
        session = played[0].session
        is_drawn = any(each.index != draw.index and each.signature == draw.signature for each in session.draws)
        if is_drawn and len({(each.trace, each.text) for each in played}) > 1:
            continue
        if len({game.first_replies()["paper"].announcement.result, played[0].announcement.result} - {None}) > 1:
            return review(
                "The computer's second move is not its first, but no new draw was found to decide it.", session
            )
        hint = "Draw the computer's move inside the loop, so that every round has its own."
        return failed("The computer keeps its first move for the second round.", session, hint=hint)
    return None


def _second_round(game: RpsGame, draw: Draw, first: str, face: int) -> Reply | None:
    """Play two rounds. Keep the first round's draw, and give this face to every other."""

    def rig(each: Draw) -> object:
        return (game.dice if each.index == draw.index or game.picks_a_remark(each) else game.dice_showing(face))(each)

    with game.start(rig, observe=["lines"]) as session:
        game.move(session, game.keys[first])
        return game.move(session, game.keys["paper"]) if game.go_on(session) else None
