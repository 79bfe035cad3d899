"""Does a word that is no move get a message and the question again, with nothing scored?"""

from playgrade.play import JUNK, Column, Program, Session, Verdict, broke, failed, numbers_held, passed, review, worst

from .game import announced, masked
from .grid import Grid, find_grid

MAX_BAD_WORDS = 12


def invalid_choice(program: Program) -> Verdict:
    grid = find_grid(program)
    columns = list({column.move: column for column in grid.columns if column.move}.values()) or grid.columns[:1]
    trials = [*((column, False) for column in columns), (columns[0], True)]
    verdict = worst(_two_bad_words(grid, *each) for each in trials)
    if verdict.status != "pass":
        return verdict
    return _next_move_lost(grid, columns[0]) or _stops_asking(grid, columns[0]) or passed()


def _two_bad_words(grid: Grid, column: Column, in_second_round: bool) -> Verdict | None:
    """Type two in a row. Some programs test only the first word that they are given, or only in the first round."""
    game = grid.game
    with game.start(grid.always(column.face), observe=["variables"]) as session:
        if in_second_round and not game.go_on(game.move(session, game.keys["paper"]).session):
            return None
        if verdict := _one_bad_word(grid, column, session):
            return verdict
        second = _one_bad_word(grid, column, session)
    # To keep on asking is the work of getChoice, which has a check of its own.
    return second and review(f"One bad word is refused, but not a second in a row. {second.message}", session)


def _one_bad_word(grid: Grid, column: Column, session: Session) -> Verdict | None:
    before = numbers_held(session.last)
    fault, now = grid.game.judge_nonsense(session), numbers_held(session.last)
    grown = {name for name, count in before.items() if session.prompt and abs(now.get(name, 0)) > abs(count)}
    if changed := sorted(grown and grown & _score_variables(grid, column)):
        return failed(f"After {JUNK!r}, which is no move, the round is scored: `{changed[0]}` changes.", session)
    return fault


def _next_move_lost(grid: Grid, column: Column) -> Verdict | None:
    """Fail a program that asks again and drops the answer, as a function that calls itself may."""
    for usual in grid.pairs_in(column, column.move or "rock"):
        with grid.game.start(grid.always(column.face)) as session:
            grid.game.move(session, JUNK)
            said = grid.game.move(session, grid.game.keys[usual.mine]).clauses
        if session.broke and not usual.reply.session.broke:
            return broke(session)
        results = [claim.clause for claim in usual.announcement.claims] or usual.news
        is_right = usual.is_read and announced(said, usual.mine, usual.theirs).result == usual.truth
        if results and not is_right and not set(map(masked, results)) & set(map(masked, said)):
            message = f"After {JUNK!r}, the program asks again, but does not play the {usual.mine} that comes next."
            return failed(message, session, hint="Store, or return, the new answer.")
    return None


def _stops_asking(grid: Grid, column: Column) -> Verdict | None:
    with grid.game.start(grid.always(column.face)) as session:
        for count in range(1, MAX_BAD_WORDS + 1):
            if not grid.game.wants_move(grid.game.move(session, JUNK).session):
                return review(f"The program stops asking after {count} bad words, so each may cost a round.", session)
    return None


def _score_variables(grid: Grid, column: Column) -> set[str]:
    """The variables that start at 0 and that one of a round's three results adds 1 to."""
    steps: dict[str, list[float]] = {}
    for key in grid.game.keys.values():
        with grid.game.start(grid.always(column.face), observe=["variables"]) as session:
            zeros = {name for name, value in numbers_held(session.last).items() if value == 0}
            after = numbers_held(grid.game.move(session, key).session.last)
        for name in zeros & after.keys():
            steps.setdefault(name, []).append(after[name])
    return {name for name, each in steps.items() if sorted(each) in ([0, 0, 1], [-1, 0, 1])}
