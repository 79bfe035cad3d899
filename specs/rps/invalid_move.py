"""Does a word that is no move get a message and the question again, with nothing scored?"""

import re
from collections import Counter

from playgrade.play import (
    JUNK,
    Program,
    Reply,
    Session,
    Verdict,
    broke,
    clauses,
    common_parts,
    failed,
    numbers_held,
    passed,
    review,
    stopped_by,
    worst,
)

from .grid import Column, Grid, find_grid
from .words import WORDS, announced, is_plain, masked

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
    game, before = grid.game, numbers_held(session.last)
    reply = game.move(session, JUNK)
    if fault := stopped_by(session, JUNK):
        return fault
    after, now = f"After {JUNK!r}, which is no move,", numbers_held(session.last)
    grown = {name for name, count in before.items() if abs(now.get(name, 0)) > abs(count)}
    if changed := sorted(grown and grown & _score_variables(grid, column)):
        return failed(f"{after} the round is scored: `{changed[0]}` changes.", session)
    if result := _result(grid, reply):
        return failed(f'{after} the round is played all the same: "{result[:80]}".', session)
    if not (message := _message(grid, reply) or _repeated(grid, session.last.reply)):
        return failed(f"{after} the program prints no message about it.", session)
    if not game.wants_move(session):
        answers = [*game.keys.values(), *game.onward_answers(session)]
        if all(game.program.replay(session, [*session.typed, answer]).ending for answer in answers):
            return failed(f"{after} the program complains, and then ends whatever is typed.", session)
        return review(f"{after} the program complains, but then asks something other than the move.", session)
    if all(_is_asked(each, session) and not (_complains(each) or WORDS.says("retry", each)) for each in message):
        return review(f"{after} the program asks in other words, which may or may not be a complaint.", session)
    return None


def _result(grid: Grid, reply: Reply) -> str:
    """The words of a round's result, where the reply has them."""
    stated = (claim.clause for pair in grid.pairs for claim in pair.announcement.stated)
    results = {masked(clause) for clause in stated if not _complains(clause)}
    # A scoreboard's "Computer wins" follows every round.
    routine = common_parts(_replies(grid), key=masked) | set(map(masked, clauses(grid.game.opening.output)))
    said = [clause for clause in reply.clauses if masked(clause) not in routine]
    plainly = [claim.clause for claim in announced(said).stated if claim.result != "tie" and is_plain(claim.clause)]
    return next((clause for clause in said if masked(clause) in results), plainly[0] if plainly else "")


def _message(grid: Grid, reply: Reply) -> list[str]:
    """What it says to a bad word only. A pair that falls into the same `else` does not make those words usual."""
    replies = _replies(grid)
    seen = Counter(shape for each in replies for shape in set(map(masked, each)))
    menu = set(map(masked, clauses(grid.game.opening.last.reply)))

    def serves_twice(clause: str) -> bool:
        """Whether a message may follow a result too, as "try again" may follow a tie."""
        is_other = _is_asked(clause, reply.session) or any(pair.news == [clause] for pair in grid.pairs)
        is_message = WORDS.says("complaint", clause) or (WORDS.says("retry", clause) and not is_other)
        return is_message and seen[masked(clause)] < len(replies)

    said = [clause for clause in reply.clauses if masked(clause) not in menu and re.search(r"[^\s\d\-=_*~#]", clause)]
    return [clause for clause in said if seen[masked(clause)] <= 1 or serves_twice(clause)]


def _repeated(grid: Grid, text: str) -> list[str]:
    """The words of the question that are printed once more than usual, which may be the message."""
    menu = clauses(grid.game.opening.last.reply)
    said, *usual = (Counter(map(masked, each)) for each in (clauses(text), menu, *_replies(grid)))
    more = [shape for shape, count in said.items() if count > max(1, *(each[shape] for each in usual))]
    return [shape for shape in more if shape in usual[0] and re.search(r"[^\W\d]", shape)]


def _replies(grid: Grid) -> list[list[str]]:
    """The clauses that follow each pair of real moves, with the next menu."""
    return [clauses(reply.shown) for column in grid.columns for reply in column.replies.values()]


def _is_asked(clause: str, session: Session) -> bool:
    return session.prompt is not None and clause in session.prompt.text


def _complains(clause: str) -> bool:
    return WORDS.says("complaint", clause) or JUNK in clause.lower()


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
