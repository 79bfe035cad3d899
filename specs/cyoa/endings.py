"""Whether the adventure can end, and whether it can break."""

import ast

from playgrade.play import Program, Scope, Session, Verdict, broke, failed, passed, read_question, review

from .outline import names_in, outline_of
from .playing import WORDS, Move, explored, moves, playable, ran_in, stack_of, up_to

EXITS = {"exit", "quit", "sys.exit", "os._exit"}
MANY_REPLAYS = 100  # lines; a stack that is full after so many is not the student's fault


def can_finish(program: Program) -> Verdict:
    found = playable(program)
    if found.finished:
        return passed()
    if found.was_cut_short and len({run.typed for run in found.runs}) > 1:
        return review("The game froze too often for every way to be tried. Does one of them end it?", found.runs[0])
    quits = quitting_moves(program)
    broken = [*found.broken(), *found.broken("guessed")]
    if found.broken() and all(run.broke for run in found.runs):
        return broke(found.shortest(broken[0]))
    if not untried_ways_out(program):
        if broken and all(move.run.broke for move in quits[:1]):
            return broke(found.shortest(broken[0]))
        if ignored := next(filter(is_asked_again, quits), None):
            message = f"The game never ends: after {ignored.answer!r}, and after every other answer, it goes on."
            return failed(message, up_to(program, ignored))
        if not _unrun_calls(program):
            return failed("Every line of the game ran, and none of them ends it.", _opening(program, found.runs[0]))
    if broken and any(move.answered.ending for move in quits):
        return broke(found.shortest(next(move.run for move in quits if move.answered.ending)))
    return review(f"None of {len(found.runs)} games came to an end. Is there a way?", _opening(program, found.runs[0]))


def no_crash(program: Program) -> Verdict:
    return _judge_faults(program, crashes=True)


def no_hang(program: Program) -> Verdict:
    return _judge_faults(program, crashes=False)


def quitting_moves(program: Program) -> list[Move]:
    """The answers that say "quit", by themselves or by their words in the menu, earliest first."""
    return sorted(filter(says_quit, moves(program)), key=lambda move: move.number)


def says_quit(move: Move) -> bool:
    question = read_question(move.asked)
    declines = WORDS.says("no", move.answer) and WORDS.says("again", question.text)
    return declines or question.means(move.answer, WORDS, "quit")


def untried_ways_out(program: Program) -> list[ast.AST]:
    """What never ran, and might have ended the game or a loop that it was kept in."""
    outline, lines = outline_of(program), explored(program).lines
    always_waiting = {"main"} | {
        frame.function for run in explored(program).runs if run.prompt for frame in run.prompt.stack
    }
    ways: list[tuple[Scope, ast.AST]] = []
    tested = {name for scope in outline.in_use for loop in scope.live_nodes(ast.While) for name in names_in(loop.test)}
    for scope in outline.in_use:
        ways += [(scope, call) for call in scope.calls_to(EXITS)]
        if scope.name in always_waiting:
            ways += [(scope, node) for node in scope.live if isinstance(node, ast.Return | ast.Break | ast.Raise)]
        ways += [
            (scope, node)
            for target, _, node in scope.assignments
            if target.id in tested and (scope.name in always_waiting or scope.owner(target) is scope.module)
        ]
    return [node for scope, node in ways if not ran_in(lines, scope, node)]


def _judge_faults(program: Program, *, crashes: bool) -> Verdict:
    found = explored(program)

    def counts(run: Session) -> bool:
        ending = run.ending
        if ending is None or ("RecursionError" in ending.errors and len(run.typed) > MANY_REPLAYS):
            return False
        return (ending.how == "crashed") == crashes

    if run := next(filter(counts, found.broken()), None):
        return broke(found.shortest(run))
    if run := next(filter(counts, found.broken("guessed")), None):
        run = found.shortest(run)
        fault = run.ending.description if run.ending else ""
        return review(f"The program {fault}. It is unclear whether the questions asked for these answers.", run)
    return passed()


def is_asked_again(move: Move) -> bool:
    return any(stack_of(turn)[-1:] == move.stack[-1:] for turn in move.run.turns[move.number :])


def _unrun_calls(program: Program) -> list[ast.AST]:
    lines = explored(program).lines
    calls = ((scope, call) for scope in outline_of(program).in_use for call in scope.live_nodes(ast.Call))
    return [call for scope, call in calls if not ran_in(lines, scope, call)]


def _opening(program: Program, run: Session) -> Session:
    return program.replay(run, run.typed[:12])
