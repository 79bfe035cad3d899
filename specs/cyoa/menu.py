"""The three ways to go from `main`, and the goodbye."""

import ast
from collections import defaultdict
from fractions import Fraction

from playgrade.play import (
    Frame,
    Program,
    Scope,
    Verdict,
    blocked,
    failed,
    once_per_program,
    partial,
    passed,
    read_question,
    review,
)

from .endings import is_asked_again, quitting_moves, says_quit
from .outline import READERS, lines_of, names_in, outline_of
from .playing import WORDS, Move, explored, main_line, moves, playable, ran_in, stack_of, up_to
from .score import shows_points

Branches = dict[frozenset[int], list[Move]]
"""The lines of `main` that an answer sets going -> the moves that gave such an answer."""


def three_options(program: Program) -> Verdict:
    outline = outline_of(program)
    main = outline.main
    found = playable(program)
    paths = [scope for scope in outline.may_call(main) if scope in outline.custom]
    menus = menus_of_main(program)
    options = max(map(len, menus), default=0)
    if options >= 3 and len(paths) >= 2:
        return passed()
    if options >= 3:
        message = "`main` offers three options, but two of them must each call a function of their own."
        return partial(Fraction(1, 2), message, lines=[outline.quote(main.node)])
    unrun = [call for call in main.live_nodes(ast.Call) if not ran_in(found.lines, main, call)]
    if not menus:
        if unrun and any(isinstance(node, ast.If) for node in main.live):
            return review("No question that chooses a path was found in `main`.", found.runs[0])
        return failed("`main` itself never asks the player where to go.", lines=[outline.quote(main.node)])
    dialogue = up_to(program, min((each[0] for each in menus[0].values()), key=lambda move: move.number))
    if len(paths) >= 2 and (len(menus) > 1 or (unrun and not _is_exhausted(main, menus[0]))):
        return review("No one question in `main` was seen to lead three ways. Are there three options?", dialogue)
    return failed(f"The answers to `main`'s question lead {options} way{'s' * (options > 1)}, not three.", dialogue)


def _is_exhausted(main: Scope, menu: Branches) -> bool:
    """Whether three or more answers are shown and all were tried, and `main` branches on nothing but the answer."""
    tried = [move for group in menu.values() for move in group]
    shown = {offer.lower() for move in tried for offer in read_question(move.asked).offers}
    tests = [node.test for node in main.live_nodes(ast.If)]
    compared = {str(node.value).lower() for test in tests for node in ast.walk(test) if isinstance(node, ast.Constant)}
    is_plain = len({name for test in tests for name in names_in(test)}) == 1 and compared <= shown
    return is_plain and len(shown) >= 3 and shown <= {move.answer.lower() for move in tried}


def goodbye(program: Program) -> Verdict:
    """Judge the option in `main`'s menu that ends the game. Failing that, any way to end it will do."""
    found = playable(program)
    menu = next(iter(menus_of_main(program)), {})
    last_moves = [move for move in moves(program) if move.answered.ending and not move.run.broke]
    from_menu = [move for group in menu.values() if all(each.answered.ending for each in group) for move in group]
    leaving = [move for move in from_menu if not move.run.broke] or last_moves or quitting_moves(program)
    if not leaving:
        if found.finished:
            return failed("The game ends without asking anything.", found.finished[0])
        return review("The game did not come to an end, so no goodbye was seen.")
    strays = {run for run in {move.run for move in leaving} if found.standing(run.turns) != "offered"}
    leaving.sort(key=lambda move: (move.run in strays, move.number))
    if any(shows_points(program, move.run, _farewell(move)) for move in leaving[:6]):
        return passed()
    if leaving[0].answered.ending and leaving[0].run.broke:
        return blocked("The game crashes on its way out, before it shows the points.", up_to(program, leaving[0]))
    if not leaving[0].answered.ending and not is_asked_again(leaving[0]):
        return review(
            "The game did not come to an end after this answer, so no goodbye was seen.", up_to(program, leaving[0])
        )
    return failed("The game says goodbye without showing the points.", up_to(program, leaving[0]))


@once_per_program
def menus_of_main(program: Program) -> list[Branches]:
    """Each question that `main` asks, or has a helper ask and hand back. Those that lead most ways come first."""
    outline = outline_of(program)
    own_lines = lines_of(outline.main.node)
    by_answer: dict[tuple[int | None, Frame], dict[str, list[Move]]] = defaultdict(lambda: defaultdict(list))
    for move in moves(program):
        if answers_main(program, move):
            by_answer[main_line(move.stack), move.stack[-1]][move.answer].append(move)
    menus = []
    for answers in by_answer.values():
        branches: Branches = defaultdict(list)
        for group in answers.values():
            ran = ({line for _, line in move.answered.lines if line in own_lines} for move in group)
            always = frozenset(set.intersection(*ran))
            if not _is_refused(program, group):
                branches[always] += group
        menus.append(dict(branches))
    return sorted((menu for menu in menus if len(menu) > 1), key=len, reverse=True)


def answers_main(program: Program, move: Move) -> bool:
    """Whether `main` asked this itself, or through a helper that hands something back."""
    functions = [frame.function for frame in move.stack]
    if "main" not in functions:
        return False
    helpers = functions[len(functions) - functions[::-1].index("main") :]
    return not helpers or helpers[0] in _asking_helpers(program)


@once_per_program
def _asking_helpers(program: Program) -> set[str]:
    """The functions whose result `main` branches on, or that keep an answer in a global that it branches on."""
    outline = outline_of(program)
    main = outline.main
    tests = [node.test for node in main.live if isinstance(node, ast.If | ast.While)]
    tests += [node.subject for node in main.live_nodes(ast.Match)] + [
        node.slice for node in main.live_nodes(ast.Subscript)
    ]
    tested = {name for test in tests for name in names_in(test)} - {"points"}
    tested |= {name for target, value, _ in main.assignments if target.id in tested for name in names_in(value)}
    helpers = (scope for scope in outline.may_call(main) if scope.name != "greet")
    return {scope.name for scope in helpers if scope.name in tested or _kept_answers(scope) & tested}


def _kept_answers(scope: Scope) -> set[str]:
    questions = set(scope.calls_to(READERS))
    kept = (target for target, value, _ in scope.assignments if questions.intersection(ast.walk(value)))
    return {target.id for target in kept if scope.owner(target) is scope.module}


def _is_refused(program: Program, group: list[Move]) -> bool:
    """Whether an answer was not offered, and only brings a question back. It is then no option."""
    found = explored(program)
    is_unoffered = all(found.standing([move.asked, move.answered]) == "unoffered" for move in group)
    return is_unoffered and not any(
        move.answered.ending or len(stack_of(move.answered)) > len(move.stack) for move in group
    )


def _farewell(move: Move) -> range:
    """The last reply, and those before it that ended in "press Enter", "play again?" or "are you sure?"."""
    turns, first = move.run.turns, move.number
    while first > max(1, move.number - 2):
        earlier = Move(move.run, first - 1, turns[first - 2], turns[first - 1])
        if not (
            turns[first].typed == "" or WORDS.says("again", read_question(earlier.answered).text) or says_quit(earlier)
        ):
            break
        first -= 1
    return range(first, move.number + 1)
