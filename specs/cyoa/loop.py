"""The game loop in `main`."""

import ast
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from playgrade.play import (
    Frame,
    Program,
    Session,
    SourceLine,
    Verdict,
    blocked,
    failed,
    once_per_program,
    passed,
    review,
)

from .endings import can_finish, says_quit, untried_ways_out
from .menu import answers_main
from .outline import READERS, lines_of, outline_of
from .playing import Move, explored, main_line, moves, playable, ran_in, stack_of, up_to
from .score import prints_points, shows_points

Loop = ast.While | ast.For
SURE = 3  # an answer that has ended the loop this often, and never failed to, ends it by choice and not by luck
MAX_ROUNDS_REPLAYED = 8


@dataclass(frozen=True)
class Round:
    """One pass of a loop in which a path was played, and which another pass followed."""

    run: Session
    turns: range


def game_loop(program: Program) -> Verdict:
    outline = outline_of(program)
    main = outline.main
    playable(program)
    loops = _game_loops(program)
    repeating = [loop for loop in loops if _rounds(program, loop)]
    if any(_can_be_stopped(program, loop) for loop in repeating):
        return passed()
    restarts = _restarts(program)
    if restarts and can_finish(program).status == "fail" and not explored(program).broken():
        return failed("`main` is called again and again, and no answer stops that.", lines=restarts)
    if restarts:
        return review("The game repeats by calling `main` again, not by a loop in it. Does that count?", lines=restarts)
    if repeating:
        return _judge_unstopped(program, repeating[0])
    if not loops:
        message = "`main` has no loop in which the player chooses a path, so it runs through only once."
        return failed(message, lines=[outline.quote(main.node)])
    lines = [outline.quote(loops[0])]
    if all(_always_leaves(loop.body) or _all_ran(program, loop) for loop in loops):
        return failed("The loop in `main` never goes round again after a path has been played.", lines=lines)
    return review("The loop in `main` was never seen to go round again. Can it?", lines=lines)


def shows_points_each_round(program: Program) -> Verdict:
    playable(program)
    rounds = max((_rounds(program, loop) for loop in _game_loops(program)), key=len, default=[])
    if not rounds:
        if game_loop(program).status == "fail":
            return blocked("There is no game loop in `main` to show the points in.")
        return review("No round of a game loop was seen. Are the points shown before each new choice?")
    silent = [each for each in rounds if not prints_points(program, each.run, each.turns)]
    silent.sort(key=lambda each: each.turns[-1])
    if len(silent) < len(rounds):
        silent = [each for each in silent[: 3 * MAX_ROUNDS_REPLAYED] if _changes_points(program, each)]
    for each in silent[:MAX_ROUNDS_REPLAYED]:
        if not shows_points(program, each.run, each.turns):
            dialogue = program.replay(each.run, each.run.typed[: each.turns[-1]])
            return failed("After this path, the loop goes round again without showing the total points.", dialogue)
    return passed()


def _restarts(program: Program) -> list[SourceLine]:
    """The first few lines on which a function calls `main` again."""
    outline = outline_of(program)
    calls = ((scope, call) for scope in outline.in_use if scope.parent for call in scope.live_nodes(ast.Call))
    again = [(scope, call) for scope, call in calls if outline.main in outline.may_call(scope, call)]
    return [scope.source.quote(call.lineno) for scope, call in again[:3]]


def _judge_unstopped(program: Program, loop: Loop) -> Verdict:
    lines = [outline_of(program).quote(loop)]
    inside = [move for move in moves(program) if main_line(move.stack) in lines_of(loop)]
    quits = sorted(filter(says_quit, inside), key=lambda move: move.number)
    if not any(_leaves(move, loop) for move in inside):
        if can_finish(program).status == "fail" or (explored(program).finished and not untried_ways_out(program)):
            return failed(
                "No answer stops the loop in `main`.", up_to(program, quits[0]) if quits else None, lines=lines
            )
    elif not quits and not any(answers_main(program, move) for move in inside) and not untried_ways_out(program):
        return failed("The loop in `main` repeats a path, but never lets the player choose again or stop.", lines=lines)
    return review("The loop in `main` repeats, but no answer was found that always stops it.", lines=lines)


def _game_loops(program: Program) -> list[Loop]:
    """The loops in `main` that ask something and do more than insist on a valid answer, outermost first."""
    outline = outline_of(program)
    main = outline.main
    questions = main.calls_to(READERS)
    found = []
    for loop in (node for node in main.live if isinstance(node, Loop)):
        inside = set(ast.walk(loop))
        called = {each for call in main.live_nodes(ast.Call) if call in inside for each in outline.may_call(main, call)}
        asked = len(inside.intersection(questions)) + sum(outline.asks(each) for each in called)
        branches = sum(isinstance(node, ast.If) for node in inside)
        if asked > 1 or (asked and (called or branches > 1)):
            found.append(loop)
    return found


@once_per_program
def _rounds(program: Program, loop: Loop) -> list[Round]:
    outline = outline_of(program)
    main, found = outline.main, []
    first = next(node for node in loop.body if not _is_declaration(node) or node is loop.body[-1])
    top = (main.source.name, first.lineno if not isinstance(first, ast.If | ast.While) else first.test.lineno)
    entry = {(main.source.name, node.lineno) for node in main.node.body if node.lineno < loop.lineno} - {top}
    work = _work_in(program, loop)
    for run in explored(program).runs:
        starts = [at for at, turn in enumerate(run.turns) if top in turn.lines]
        for start, end in pairwise(starts):
            turns = run.turns[start + 1 : end + 1]
            restarted = any(entry & turn.lines for turn in turns)
            # Where the question stands at the foot of the loop, the path has begun in the turn before.
            played = any(work & turn.lines for turn in run.turns[start : end + 1])
            if played and not restarted:
                found.append(Round(run, range(start + 1, end + 1)))
    return found


def _work_in(program: Program, loop: Loop) -> set[tuple[str, int]]:
    """The lines of a loop that play a path: they call a function of the student's, or score."""
    outline = outline_of(program)
    main = outline.main
    calls = [call for call in main.live_nodes(ast.Call) if outline.may_call(main, call)]
    scoring = [node for node in main.live_nodes(ast.Name) if node.id == "points" and isinstance(node.ctx, ast.Store)]
    return {(main.source.name, node.lineno) for node in (*calls, *scoring) if node.lineno in lines_of(loop)}


def _can_be_stopped(program: Program, loop: Loop) -> bool:
    by_choice: dict[tuple[Frame, str], list[Move]] = defaultdict(list)
    for move in moves(program):
        if main_line(move.stack) in lines_of(loop):
            by_choice[move.stack[-1], move.answer].append(move)
    for (site, _), group in by_choice.items():
        leaving = [move for move in group if _leaves(move, loop)]
        if leaving and says_quit(leaving[0]):
            return True
        if len(leaving) == len(group) and (len(group) >= SURE or site.function == "main"):
            return True
    return False


def _leaves(move: Move, loop: Loop) -> bool:
    """Whether this answer leaves the loop. Pauses on the way do not count, and a crash there is another check's."""
    turns, at = move.run.turns, move.number
    while at + 1 < len(turns) and turns[at + 1].typed == "" and main_line(stack_of(turns[at])) in lines_of(loop):
        at += 1
    ending = turns[at].ending
    if ending and (ending.normal or (ending.how == "crashed" and says_quit(move))):
        return True
    line = main_line(ending.stack if ending else stack_of(turns[at]))
    return line is not None and line > lines_of(loop)[-1]


def _changes_points(program: Program, round: Round) -> bool:
    turns = program.replay(round.run, round.run.typed[: round.turns[-1]], observe=["variables"]).turns
    return len({str(turn.globals.get("points")) for turn in turns[round.turns[0] - 1 :]}) > 1


def _always_leaves(body: list[ast.stmt]) -> bool:
    goes_on = any(isinstance(node, ast.Continue) for statement in body for node in ast.walk(statement))
    return not goes_on and any(isinstance(statement, ast.Break | ast.Return) for statement in body)


def _all_ran(program: Program, loop: Loop) -> bool:
    main, found = outline_of(program).main, explored(program)
    statements = (
        node for node in main.live_nodes(ast.stmt) if node.lineno in lines_of(loop) and not _is_declaration(node)
    )
    return not found.broken() and all(ran_in(found.lines, main, node) for node in statements)


def _is_declaration(node: ast.stmt) -> bool:
    """Whether a statement only declares or remarks, and so leaves no trace when it runs."""
    is_remark = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_remark or isinstance(node, ast.Global) or (isinstance(node, ast.AnnAssign) and node.value is None)
