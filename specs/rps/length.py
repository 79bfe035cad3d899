"""Does the match last until one side has the number of wins that was asked for?"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from playgrade.play import (
    Program,
    Session,
    Verdict,
    broke,
    failed,
    numbers,
    once_per_program,
    passed,
    review,
    without_common,
)

from .announcements import OPPOSITE
from .grid import Grid, find_grid
from .matches import play_match
from .pauses import is_input
from .roles import Roles, judge_matches
from .table import Table
from .words import MOVES, WORDS, Outcome, lists_the_moves, masked

MAX_MATCH_LENGTH = 12
TARGETS = (1, 2, 3, 5, 7)
ENOUGH_TARGETS = 3
SHORT_MATCH = 2


@dataclass(frozen=True)
class Target:
    """The question for the number of wins."""

    place: int  # in the route
    openings: dict[int, Session]  # for each number that it takes

    def route(self, wins: int) -> tuple[str, ...]:
        return self.openings[wins].typed


def match_length(program: Program) -> Verdict:
    grid, target = find_grid(program), find_target(program)
    if target is None:
        if words := _question_not_tried(grid.table):
            return review(
                f'The program can ask "{words[:80]}", which may set the length of the match.', grid.table.opening
            )
        return failed("The program does not ask how many wins to play to.", grid.table.opening)
    if len(target.openings) < 2:
        return review("The question for the length of the match takes too few numbers to be tried.", grid.table.opening)
    offers = grid.table.questions[target.place].offers
    if offers and not any(map(str.isdigit, offers)) and not _sets_the_length(grid, target):
        return review("The question for the length of the match seems to take words, not numbers.", grid.table.opening)
    verdict = judge_matches(grid, lambda roles: _judge(roles, target))
    if verdict.status == "fail" and is_a_menu(grid.table, target):
        return review("The length of the match is picked from a menu. Is that near enough?", grid.table.opening)
    return verdict


def is_a_menu(table: Table, target: Target) -> bool:
    """In "1. First to 3, 2. First to 5", what is typed is not the number of wins."""
    offers = table.questions[target.place].offers
    return sum(key.isdigit() and bool(set(numbers(label)) - {int(key)}) for key, label in offers.items()) > 1


@once_per_program
def find_target(program: Program) -> Target | None:
    """The question whose answer changes how long a match lasts, or else one whose words ask for that."""
    grid = find_grid(program)
    table = grid.table
    places = [place for place, answer in enumerate(table.route) if answer.isdigit()]
    targets = [Target(place, _openings(table, place)) for place in reversed(places)]
    worded = [each for each in targets if WORDS.says("target", table.questions[each.place].text)]
    if len(targets) == len(worded) == 1:
        return worded[0]

    likeliest_first = sorted(targets, key=lambda each: each not in worded)
    return next((each for each in likeliest_first if _sets_the_length(grid, each)), worded[0] if worded else None)


def _question_not_tried(table: Table) -> str:
    """The number of wins may be asked for behind a menu, or be answered with a word."""
    asked = zip(table.opening.turns, table.route, strict=False)
    tried = {turn.prompt.site[:2] for turn, answer in asked if turn.prompt and answer.isdigit()}
    for file, source in table.program.sources.items():
        for call in ast.walk(source.tree) if source.tree else ():
            if isinstance(call, ast.Call) and is_input(call) and (file, call.lineno) not in tried:
                parts = (each.value for each in ast.walk(call) if isinstance(each, ast.Constant))
                words = " ".join(part.strip() for part in parts if isinstance(part, str))
                if WORDS.says("length", words) and not lists_the_moves(words):
                    return words
    return ""


def _sets_the_length(grid: Grid, target: Target) -> bool:
    dice = grid.always(grid.columns[0])
    for move in MOVES:
        matches = (
            play_match(grid.table, [move] * MAX_MATCH_LENGTH, dice.rig(), target.route(wins))
            for wins in target.openings
        )
        if len({len(match.rounds) for match in matches}) > 1:
            return True
    return False


def _openings(table: Table, place: int) -> dict[int, Session]:
    """A number that draws a remark of its own, such as "at least 3, so 3 it is", was not taken."""
    low, high = table.questions[place].bounds or (0, max(TARGETS))
    tried = {int(table.route[place]), *(each for each in TARGETS if low <= each <= high)}
    openings = {wins: table.opening_with(place, wins) for wins in sorted(tried) if 0 < wins <= MAX_MATCH_LENGTH}
    lines = {wins: opening.output.count("\n") for wins, opening in openings.items() if opening}
    return {wins: opening for wins, opening in openings.items() if opening and lines[wins] == min(lines.values())}


def _judge(roles: Roles, target: Target) -> Verdict:
    for wins in list(target.openings)[:ENOUGH_TARGETS]:
        if verdict := _first_fault(roles, target, wins):
            others = (_first_fault(roles, target, each) for each in target.openings if each > SHORT_MATCH)
            if verdict.status == "fail" and wins <= SHORT_MATCH < max(target.openings) and not any(others):
                # A program may have a least number of wins, and a match of one round is easily misread.
                message = f"{verdict.message} Longer matches end rightly."
                return review(message, roles.play(["win"], target.route(wins)).session)
            return _best_of(roles, target) or verdict
    return passed()


def _first_fault(roles: Roles, target: Target, wins: int) -> Verdict | None:
    faults = (_fault(roles, roles.possible(each), target.route(wins), wins) for each in _courses(wins))
    return next(filter(None, faults), None)


def _best_of(roles: Roles, target: Target) -> Verdict | None:
    """The best of 5 is a match to 3 wins, asked for in another way."""
    odd = [games for games in target.openings if games % 2 and games > 1][:2]
    trials = [(outcomes, games) for games in odd for outcomes in _courses(games // 2 + 1)]
    if len(odd) < 2 or any(_fault(roles, roles.possible(each), target.route(games), games) for each, games in trials):
        return None
    message = f"The program plays the best of {odd[0]} rounds, not to {odd[0]} wins. Is that near enough?"
    return review(message, roles.play(["win"] * odd[0], target.route(odd[0])).session)


def _courses(wins: int) -> Iterator[list[Outcome]]:
    """Each side wins in straight rounds, and then in the closest match that there can be."""
    sides: tuple[Outcome, ...] = ("win", "loss")
    for side in sides:
        yield [side] * wins
    for side in sides:
        close: list[Outcome] = ["tie", side, OPPOSITE[side]]
        yield [*close * (wins - 1), "tie", side]


def _fault(roles: Roles, outcomes: list[Outcome], route: tuple[str, ...], wins: int) -> Verdict | None:
    match = roles.play(outcomes, route)
    played = outcomes[: len(match.rounds)]
    score = f"the player has {played.count('win')} and the computer {played.count('loss')}"
    setting = f"In a match to {wins} win{'s' * (wins != 1)},"
    if len(played) < len(outcomes):
        if match.session.broke:
            return broke(match.session)
        if match.is_over:
            return failed(f"{setting} play stops when {score}.", match.session)
        return review(f"{setting} it is not clear how to go on when {score}.", match.session)
    if match.is_over:
        return None
    if _starts_anew(roles, outcomes, route):
        return review(f"{setting} play goes on when {score}, perhaps in a new match.", match.session)
    return failed(f"{setting} play goes on although {score}.", match.session)


def _starts_anew(roles: Roles, outcomes: list[Outcome], route: tuple[str, ...]) -> bool:
    """Its last round says more than an ordinary one does, and so does the last round of a second match."""
    rounds = roles.play(outcomes * 2, route).rounds
    usual = roles.play(outcomes[-1:]).rounds[0].throw.clauses
    ends = [without_common(each.throw.clauses, [usual], masked) for each in rounds[len(outcomes) - 1 :: len(outcomes)]]
    return len(ends) == 2 and all(ends) and not rounds[-1].is_last
