"""Does a word that is no move get a message and the question again, with nothing scored?"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from playgrade.play import JUNK, Instance, Program, Session, Turn, Verdict, broke, clauses, failed, passed, review

from .announcements import Weight, read_announcement
from .doubts import is_plain
from .grid import Column, Grid, find_grid
from .matches import go_on, only_ends, wants_move
from .throws import Throw, follow, throw
from .words import WORDS, masked

PATIENCE = 12


def invalid_choice(program: Program) -> Verdict:
    grid = find_grid(program)
    columns = list({column.move: column for column in grid.columns if column.move}.values()) or grid.columns[:1]
    trials = [(column, ()) for column in columns] + [(columns[0], ("paper",))]
    verdicts = (_two_bad_words(grid, column, before) for column, before in trials)
    doubt = None
    for verdict in filter(None, verdicts):
        if verdict.status == "fail":
            return verdict
        doubt = doubt or verdict
    return doubt or _next_move_lost(grid, columns[0]) or _patience_runs_out(grid, columns[0]) or passed()


def _two_bad_words(grid: Grid, column: Column, before: tuple[str, ...]) -> Verdict | None:
    """Some programs test only the first word that they are given, or only in the first round."""
    table = grid.table
    with table.program.start(rig=grid.always(column).rig(), observe=["variables"]) as session:
        follow(session, table.route)
        menu = session.last.reply
        for move in before:
            throw(table.program, session, table.keys.of[move])
            if not go_on(table, session):
                return None
        if verdict := _one_bad_word(grid, column, session, menu):
            return verdict
        second = _one_bad_word(grid, column, session, menu)
    # To keep on asking is the work of getChoice, which has a check of its own.
    return second and review(f"One bad word is refused, but not a second in a row. {second.message}", session)


def _one_bad_word(grid: Grid, column: Column, session: Session, menu: str) -> Verdict | None:
    before = _counts(session.last)
    reply = throw(grid.table.program, session, JUNK, menu)
    after = f"After {JUNK!r}, which is no move,"
    if session.broke:
        return broke(session)
    if session.ending:
        return failed(f"{after} the program ends instead of asking again.", session)
    now = _counts(session.last)
    grown = {name for name, count in before.items() if abs(now.get(name, 0)) > abs(count)}
    if changed := sorted(grown and grown & _score_variables(grid, column)):
        return failed(f"{after} the round is scored: `{changed[0]}` changes.", session)
    if result := _result(grid, reply):
        return failed(f'{after} the round is played all the same: "{result[:80]}".', session)
    message = _message(grid, reply) or _repeated(grid, session.last)
    if not message:
        return failed(f"{after} the program prints no message about it.", session)
    if not wants_move(grid.table, session):
        if only_ends(grid.table, session):
            return failed(f"{after} the program complains, and then ends whatever is typed.", session)
        return review(f"{after} the program complains, but then asks something other than the move.", session)
    is_only_a_question = all(clause in (session.prompt.text if session.prompt else "") for clause in message)
    if is_only_a_question and not any(_complains(clause) or WORDS.says("retry", clause) for clause in message):
        return review(f"{after} the program asks in other words, which may or may not be a complaint.", session)
    return None


def _result(grid: Grid, reply: Throw) -> str:
    """The words of a round's result, where the reply has them."""
    results = {
        masked(claim.clause)
        for pair in grid.pairs
        for claim in pair.announcement.claims
        if claim.weight == Weight.SIDE and not _complains(claim.clause)
    }
    # A scoreboard's "Computer wins" follows every round.
    routine = set.intersection(*(set(map(masked, clauses(each))) for each in _replies(grid)))
    routine |= {masked(clause) for clause in clauses(grid.table.opening.output)}
    said = [clause for clause in reply.clauses if masked(clause) not in routine]
    claims = [claim for claim in read_announcement(said).claims if claim.weight == Weight.SIDE]
    return next((clause for clause in said if masked(clause) in results), "") or next(
        (claim.clause for claim in claims if claim.outcome != "tie" and is_plain(claim.clause)), ""
    )


def _message(grid: Grid, reply: Throw) -> list[str]:
    """What it says to a bad word only. A pair that falls into the same `else` does not make those words usual."""
    replies = _replies(grid)
    seen = Counter(shape for each in replies for shape in set(map(masked, clauses(each))))
    usual = {shape for shape, count in seen.items() if count > 1}
    menu = {masked(clause) for clause in clauses(grid.table.opening.last.reply)}
    said = [clause for clause in reply.clauses if masked(clause) not in menu and re.search(r"[^\s\d\-=_*~#]", clause)]
    rare = [clause for clause in said if seen[masked(clause)] < len(replies)]
    return [each for each in said if masked(each) not in usual or (each in rare and _serves_twice(grid, each, reply))]


def _repeated(grid: Grid, turn: Turn) -> list[str]:
    """The message may be the very words of the question, printed once more."""
    menu = grid.table.opening.last.reply
    said, *usual = (Counter(map(masked, clauses(each))) for each in (turn.reply, menu, *_replies(grid)))
    more = [shape for shape, count in said.items() if count > max(1, *(each[shape] for each in usual))]
    return [shape for shape in more if shape in usual[0] and re.search(r"[^\W\d]", shape)]


def _replies(grid: Grid) -> list[str]:
    """All that follows each pair of real moves."""
    throws = [each for column in grid.columns for each in column.throws.values()]
    return ["\n".join(turn.reply for turn in each.session.turns[len(grid.table.route) + 1 :]) for each in throws]


def _serves_twice(grid: Grid, clause: str, reply: Throw) -> bool:
    """A message for a bad word may follow a result too, as "try again" may follow a tie."""
    is_question = reply.session.prompt is not None and clause in reply.session.prompt.text
    is_result = any(pair.news == [clause] for pair in grid.pairs)
    return WORDS.says("complaint", clause) or (WORDS.says("retry", clause) and not (is_question or is_result))


def _complains(clause: str) -> bool:
    return WORDS.says("complaint", clause) or JUNK in clause.lower()


def _next_move_lost(grid: Grid, column: Column) -> Verdict | None:
    """As when a function asks again by calling itself, and drops what that call returns."""
    table = grid.table
    for mine in column.opponents:
        usual = grid.pair(mine, column, column.move or "rock")
        with table.program.start(rig=grid.always(column).rig()) as session:
            follow(session, table.route)
            throw(table.program, session, JUNK)
            reply = throw(table.program, session, table.keys.of[mine], table.opening.last.reply)
        if session.broke and not usual.throw.session.broke:
            return broke(session)
        results = [claim.clause for claim in usual.announcement.claims] or usual.news
        if usual.is_read and read_announcement(reply.clauses, mine, usual.theirs).outcome == usual.truth:
            continue
        if results and not set(map(masked, results)) & set(map(masked, reply.clauses)):
            message = f"After {JUNK!r}, the program asks again, but does not play the {mine} that comes next."
            return failed(message, session, hint="Store, or return, the new answer.")
    return None


def _patience_runs_out(grid: Grid, column: Column) -> Verdict | None:
    table = grid.table
    with table.program.start(rig=grid.always(column).rig()) as session:
        follow(session, table.route)
        for count in range(1, PATIENCE + 1):
            throw(table.program, session, JUNK)
            if not wants_move(table, session):
                return review(f"The program stops asking after {count} bad words, so each may cost a round.", session)
    return None


def _score_variables(grid: Grid, column: Column) -> set[str]:
    """The variables that start at 0 and that one of a round's three results adds 1 to."""
    table = grid.table
    steps: dict[str, list[int]] = {}
    for key in table.keys.of.values():
        with table.program.start(rig=grid.always(column).rig(), observe=["variables"]) as session:
            follow(session, table.route)
            before = _counts(session.last)
            throw(table.program, session, key)
            after = _counts(session.last)
        for name in before.keys() & after.keys():
            if before[name] == 0:
                steps.setdefault(name, []).append(after[name])
    return {name for name, each in steps.items() if sorted(each) in ([0, 0, 1], [-1, 0, 1])}


def _counts(turn: Turn) -> dict[str, int]:
    scopes = [turn.globals, *turn.locals.values()]
    return {
        name: count for scope in scopes for key, value in scope.items() for name, count in _whole_numbers(key, value)
    }


def _whole_numbers(name: str, value: Any) -> Iterator[tuple[str, int]]:
    if type(value) is int:
        yield name, value
    elif isinstance(value, Instance):
        for field, item in value.fields:
            yield from _whole_numbers(f"{name}.{field}", item)
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _whole_numbers(f"{name}[{key!r}]", item)
