"""Does the computer draw its move, afresh each round, from all three?"""

from collections.abc import Hashable

from playgrade.play import Decided, Draw, Program, Verdict, broke, failed, passed, review

from .dice import faces, kind_of, loaded, untried
from .grid import Grid, find_grid, picks_a_remark
from .matches import go_on
from .throws import Throw, first_throw, follow, throw
from .words import MOVES, OUTCOMES

SOURCES_OF_CHANCE = frozenset({"random", "secrets"})
SEEDS = 12


def random_choice(program: Program) -> Verdict:
    names = {token.string for source in program.sources.values() for token in source.tokens}
    if "numpy" in names:
        return review("The program uses numpy, whose draws cannot be controlled.")
    try:
        grid = find_grid(program)
    except Decided as decided:
        if decided.verdict.status == "review" and not any(word in name for name in names for word in SOURCES_OF_CHANCE):
            return failed("The program does not use the `random` library.")
        raise
    if grid.draw is None:
        session = grid.columns[0].throws["rock"].session
        if grid.table.keys.meet_chance:
            return review("The computer's move may come from several draws together.", session)
        if session.draws and not _is_always_alike(grid):
            return review("The computer's move changes from game to game, but no one draw was found to do it.", session)
        if session.draws:
            return failed("The computer makes the same move whatever `random` gives.", session)
        return failed("The computer's move is not drawn with `random`.", session)
    return (
        _missing_move(grid, grid.draw)
        or _stale_move(grid, grid.draw)
        or _peeks(grid)
        or _fixed_seed(grid, grid.draw, names)
        or passed()
    )


def every_draw(program: Program) -> Verdict:
    """A fourth value, as from randint(0, 3), must not spoil a round."""
    grid = find_grid(program)
    for column in grid.columns:
        if column.move or not grid.pairs or not grid.draw:
            continue
        session, value = column.throws["rock"].session, faces(grid.draw)[column.face]
        if session.broke:
            return broke(session)
        if any(pair.news for pair in grid.pairs) and isinstance(value, int | float):
            if not any(grid.pair(mine, column, "rock").announcement.claims for mine in MOVES):
                return failed(f"The computer can draw {value:g}, which is no move.", session)
            return review(f"It is not clear which move the computer makes when it draws {value:g}.", session)
    return passed()


def _missing_move(grid: Grid, draw: Draw) -> Verdict | None:
    made = {column.move for column in grid.columns} - {""}
    sound = [column for column in grid.columns if not column.crashes]
    # A move that is printed under another's name still has results of its own.
    results = {tuple(each.gist[1] for each in column.throws.values()) for column in sound}
    played = [each for each in results if {"win", "loss"} <= set(each) and len(set(each)) == len(OUTCOMES)]
    if len(MOVES) in (len(made), len(played)) or (not made and len(sound) >= len(MOVES)):
        return None
    session = grid.columns[0].throws["rock"].session
    missing = " or ".join(move for move in MOVES if move not in made) if made else "one of the three moves"
    # Two coins can make three moves between them, and one draw can pick the strategy that makes another.
    has_help = len({min(map(_real_draws, column.throws.values())) for column in sound}) > 1
    is_unread = len(sound) >= len(MOVES) and any(not column.move for column in sound) and len(made) < 2
    if has_help or is_unread or _has_another_round(grid, draw):
        return review(f"It is not clear whether the computer can pick {missing}.", session)
    file, line, _ = draw.stack[-1]
    quoted = [grid.table.program.sources[file].quote(line)] if file in grid.table.program.sources else []
    return failed(f"Whatever it draws, the computer never picks {missing}.", session, lines=quoted)


def _is_always_alike(grid: Grid) -> bool:
    """With its draws left to chance, it still names the same moves and the same result."""
    table, gists = grid.table, set()
    for seed in range(SEEDS):
        with table.program.start(seed=seed) as session:
            follow(session, table.route)
            gists.add(throw(table.program, session, table.keys.of["rock"]).gist)
    return len(gists) == 1


def _has_another_round(grid: Grid, draw: Draw) -> bool:
    """A move may come from a narrow part of a large range, which no face falls in."""
    table = grid.table
    known = {column.throws["rock"].gist for column in grid.columns}

    def gist(value: object) -> Hashable:
        others = table.dice.rig()
        with table.program.start(rig=lambda each: value if each.index == draw.index else others(each)) as session:
            follow(session, table.route)
            return throw(table.program, session, table.keys.of["rock"]).gist

    return any(gist(value) not in known for value in untried(draw))


def _real_draws(thrown: Throw) -> int:
    return sum(not picks_a_remark(draw) for draw in thrown.session.draws)


def _peeks(grid: Grid) -> Verdict | None:
    for column in grid.columns:
        for mine in sorted(column.redrawn):
            message = f"When the player picks {mine}, the computer draws again rather than pick {column.move or mine}."
            return review(message, column.throws[mine].session)
    return None


def _fixed_seed(grid: Grid, draw: Draw, names: set[str]) -> Verdict | None:
    if "seed" not in names:
        return None
    table = grid.table
    runs = [table.program.play([*table.route, table.keys.of["rock"]], seed=seed) for seed in range(SEEDS)]
    if len({repr(run.draws[draw.index : draw.index + 1]) for run in runs}) > 1:
        return None
    return review("The program seeds `random` itself, so the computer opens every game with the same move.", runs[0])


def _stale_move(grid: Grid, draw: Draw) -> Verdict | None:
    for first in MOVES:
        played: list[Throw] = []
        for face in range(len(MOVES)):
            if len({each.gist for each in played}) > 1 or not (second := _second_throw(grid, draw, first, face)):
                break
            played.append(second)
        if len(played) < len(MOVES):
            continue  # there is no second round, or its move has changed already
        again = any(each.index != draw.index and kind_of(each) == kind_of(draw) for each in played[0].session.draws)
        gists = {each.gist for each in played}
        if len(gists) == 1 and not (
            again and len({each.trace for each in played}) + len({each.text for each in played}) > 2
        ):
            opening = first_throw(grid.table.program, grid.table.route, grid.table.keys.of["paper"], grid.table.dice)
            if len({opening.gist[1], played[0].gist[1]} - {None}) > 1:
                message = "The computer's second move is not its first, but no new draw was found to decide it."
                return review(message, played[0].session)
            hint = "Draw the computer's move inside the loop, so that every round has its own."
            return failed("The computer keeps its first move for the second round.", played[0].session, hint=hint)
    return None


def _second_throw(grid: Grid, draw: Draw, first: str, face: int) -> Throw | None:
    """Keep the first round's draw, and give this face to every other."""
    table = grid.table

    def face_for(each: Draw) -> int:
        return table.dice.face if each.index == draw.index or picks_a_remark(each) else face

    with table.program.start(rig=loaded(face_for), observe=["lines"]) as session:
        follow(session, table.route)
        menu = session.last.reply
        throw(table.program, session, table.keys.of[first])
        return throw(table.program, session, table.keys.of["paper"], menu) if go_on(table, session) else None
