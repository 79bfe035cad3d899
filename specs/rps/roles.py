"""Chooses the moves with which to win, lose and tie at will. A match avoids any pair that the program gets wrong."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from playgrade.play import Decided, Verdict, review

from .dice import Dice
from .grid import Column, Grid
from .matches import Match, play_match
from .table import Table
from .words import MOVES, Outcome, masked


@dataclass(frozen=True)
class Roles:
    """The computer always makes one move, so the player's move decides each round."""

    table: Table
    dice: Dice
    moves: dict[Outcome, str]
    words: dict[Outcome, set[str]]  # with which the program announces each
    is_guess: bool  # the computer's move is not known

    def play(self, outcomes: Iterable[Outcome], route: tuple[str, ...] | None = None) -> Match:
        """If a round goes otherwise than planned, the match proves nothing, and the check ends here."""
        planned = list(outcomes)
        match = play_match(self.table, [self.moves[each] for each in planned], self.dice.rig(), route)
        for outcome, played in zip(planned, match.rounds, strict=False):
            said = set(map(masked, played.throw.clauses))
            heard = {each for each, words in self.words.items() if words & said}
            if heard and self.words[outcome] and outcome not in heard and not played.is_last:
                raise Decided(review("The computer's move could not be controlled from round to round.", match.session))
        return match

    def possible(self, outcomes: Iterable[Outcome]) -> list[Outcome]:
        """A program that calls a tie a loss has no ties."""
        return [each for each in outcomes if each in self.moves]


def judge_matches(grid: Grid, judge: Callable[[Roles], Verdict]) -> Verdict:
    """Pass if matches are right against any one of the computer's moves. A fault in one pair is charged elsewhere."""
    verdicts = []
    for roles in _all_roles(grid):
        verdict = judge(roles)
        if verdict.status == "pass":
            return verdict
        if roles.is_guess and verdict.status == "fail":
            verdict = review(
                "It is not clear who wins each round, so a match could not be followed.", grid.table.opening
            )
        verdicts.append(verdict)
    return verdicts[0]


def _all_roles(grid: Grid) -> list[Roles]:
    columns = list({column.move: column for column in reversed(grid.columns) if column.move}.values())[::-1]
    if not columns:
        return [_roles(grid, grid.columns[0], move) for move in MOVES]
    columns.sort(key=lambda column: -sum(_is_right(grid, mine, column) for mine in MOVES))
    return [_roles(grid, column, column.move) for column in columns]


def _is_right(grid: Grid, mine: str, column: Column) -> bool:
    pair = grid.pair(mine, column, column.move)
    return pair.announcement.outcome == pair.truth


def _roles(grid: Grid, column: Column, theirs: str) -> Roles:
    """Go by what the program announces, unless that leaves one side unable to win."""
    pairs = [grid.pair(mine, column, theirs) for mine in column.opponents]
    moves = {pair.truth: pair.mine for pair in pairs}
    told = {
        (wrong.outcome if (wrong := pair.announcement.against(pair.truth)) else pair.truth): pair.mine
        for pair in sorted(pairs, key=lambda pair: not pair.announcement.against(pair.truth))
    }
    moves = told if {"win", "loss"} <= told.keys() else moves
    claims = {pair.mine: pair.announcement.claims for pair in pairs}
    words = {outcome: {masked(claim.clause) for claim in claims[mine]} for outcome, mine in moves.items()}
    return Roles(grid.table, grid.always(column), moves, words, not column.move)
