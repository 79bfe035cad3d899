"""Does the match last until one side has the number of wins that was asked for?"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from playgrade.play import (
    CallGraph,
    Program,
    Result,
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

from .forced_results import ForcedResults, judge_matches
from .game import MOVES, OPPOSITE, SIDES, WORDS, RpsGame, masked
from .grid import Grid, find_grid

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
    opening = grid.game.opening
    if target is None:
        if words := _question_not_tried(grid.game):
            return review(f'The program can ask "{words[:80]}", which may set the length of the match.', opening)
        return failed("The program does not ask how many wins to play to.", opening)
    if len(target.openings) < 2:
        return review("The question for the length of the match takes too few numbers to be tried.", opening)
    offers = grid.game.questions[target.place].offers
    if offers and not any(map(str.isdigit, offers)) and not _sets_the_length(grid, target):
        return review("The question for the length of the match seems to take words, not numbers.", opening)
    verdict = judge_matches(grid, lambda forced: _judge(forced, target))
    if verdict.status == "fail" and is_a_menu(grid.game, target):
        return review("The length of the match is picked from a menu. Is that near enough?", opening)
    return verdict


def is_a_menu(game: RpsGame, target: Target) -> bool:
    """Whether what is typed is not itself the number of wins, as at "1. First to 3, 2. First to 5"."""
    offers = game.questions[target.place].offers
    return sum(key.isdigit() and bool(set(numbers(label)) - {int(key)}) for key, label in offers.items()) > 1


@once_per_program
def find_target(program: Program) -> Target | None:
    """The question whose answer changes how long a match lasts, or else one whose words ask for that."""
    grid = find_grid(program)
    game = grid.game
    places = [place for place, answer in enumerate(game.route) if answer.isdigit()]
    targets = [Target(place, _openings(game, place)) for place in reversed(places)]
    worded = [each for each in targets if WORDS.says("setting", game.questions[each.place].text)]
    if len(targets) == len(worded) == 1:
        return worded[0]
    likeliest_first = sorted(targets, key=lambda each: each not in worded)
    return next((each for each in likeliest_first if _sets_the_length(grid, each)), worded[0] if worded else None)


def _question_not_tried(game: RpsGame) -> str:
    """The words of a question for the length of the match that lies behind a menu, or was answered with a word."""
    asked = zip(game.opening.turns, game.route, strict=False)
    tried = {turn.prompt.site[:2] for turn, answer in asked if turn.prompt and answer.isdigit()}
    modules = (CallGraph(source).module for source in game.program.sources.values() if source.tree)
    for scope in (each for module in modules for each in module.walk()):
        for call in (each for each in scope.calls_to({"input"}) if (scope.source.name, each.lineno) not in tried):
            parts = (each.value for each in ast.walk(call) if isinstance(each, ast.Constant))
            words = " ".join(part.strip() for part in parts if isinstance(part, str))
            if WORDS.says("length", words) and not game.vocabulary.lists_moves(words):
                return words
    return ""


def _sets_the_length(grid: Grid, target: Target) -> bool:
    """Whether the answer changes how long some one move can be played."""
    dice, routes = grid.always(grid.columns[0].face), [target.route(wins) for wins in target.openings]
    lengths = ({len(grid.game.match([move] * MAX_MATCH_LENGTH, dice, each)) for each in routes} for move in MOVES)
    return any(len(each) > 1 for each in lengths)


def _openings(game: RpsGame, place: int) -> dict[int, Session]:
    """The opening for each number that is taken. One that gets a remark, such as "at least 3, so 3", is not."""
    low, high = game.questions[place].bounds or (0, max(TARGETS))
    tried = {int(game.route[place]), *(each for each in TARGETS if low <= each <= high)}
    openings = {wins: game.opening_with(place, wins) for wins in sorted(tried) if 0 < wins <= MAX_MATCH_LENGTH}
    lines = {wins: opening.output.count("\n") for wins, opening in openings.items() if opening}
    return {wins: opening for wins, opening in openings.items() if opening and lines[wins] == min(lines.values())}


def _judge(forced: ForcedResults, target: Target) -> Verdict:
    for wins in list(target.openings)[:ENOUGH_TARGETS]:
        if verdict := _first_fault(forced, target, wins):
            others = (_first_fault(forced, target, each) for each in target.openings if each > SHORT_MATCH)
            if verdict.status == "fail" and wins <= SHORT_MATCH < max(target.openings) and not any(others):
                # A program may have a least number of wins, and a match of one round is easily misread.
                message = f"{verdict.message} Longer matches end rightly."
                return review(message, forced.play(["win"], target.route(wins))[-1].session)
            return _best_of(forced, target) or verdict
    return passed()


def _first_fault(forced: ForcedResults, target: Target, wins: int) -> Verdict | None:
    faults = (_fault(forced, forced.possible(each), target.route(wins), wins) for each in _courses(wins))
    return next(filter(None, faults), None)


def _best_of(forced: ForcedResults, target: Target) -> Verdict | None:
    """Hand over a match that is the best of so many rounds. The best of 5 is a match to 3 wins."""
    odd = [games for games in target.openings if games % 2 and games > 1][:2]
    trials = [(results, games) for games in odd for results in _courses(games // 2 + 1)]
    if len(odd) < 2 or any(_fault(forced, forced.possible(each), target.route(games), games) for each, games in trials):
        return None
    message = f"The program plays the best of {odd[0]} rounds, not to {odd[0]} wins. Is that near enough?"
    return review(message, forced.play(["win"] * odd[0], target.route(odd[0]))[-1].session)


def _courses(wins: int) -> Iterator[list[Result]]:
    """Matches that each side wins in straight rounds, and then as closely as can be."""
    yield from ([side] * wins for side in SIDES.values())
    for side in SIDES.values():
        close: list[Result] = ["tie", side, OPPOSITE[side]]
        yield [*close * (wins - 1), "tie", side]


def _fault(forced: ForcedResults, results: list[Result], route: tuple[str, ...], wins: int) -> Verdict | None:
    match = forced.play(results, route)
    played, last = results[: len(match)], match[-1]
    score = f"the player has {played.count('win')} and the computer {played.count('loss')}"
    setting = f"In a match to {wins} win{'s' * (wins != 1)},"
    if len(played) < len(results):
        if last.session.broke:
            return broke(last.session)
        if last.is_last:
            return failed(f"{setting} play stops when {score}.", last.session)
        return review(f"{setting} it is not clear how to go on when {score}.", last.session)
    if last.is_last:
        return None
    if _starts_anew(forced, results, route):
        return review(f"{setting} play goes on when {score}, perhaps in a new match.", last.session)
    return failed(f"{setting} play goes on although {score}.", last.session)


def _starts_anew(forced: ForcedResults, results: list[Result], route: tuple[str, ...]) -> bool:
    """Whether the last round says more than an ordinary one does, and so does the last of a second match."""
    rounds = forced.play(results * 2, route)
    usual = forced.play(results[-1:])[0].clauses
    ends = [without_common(each.clauses, [usual], masked) for each in rounds[len(results) - 1 :: len(results)]]
    return len(ends) == 2 and all(ends) and not rounds[-1].is_last
