"""Chooses the moves with which to win, lose and tie at will. A match avoids any pair that the program gets wrong."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count

from playgrade.play import Decided, Draw, Program, Rig, Verdict, once_per_program, review

from .announcements import Claim, read_announcement
from .dice import kind_of, loaded
from .doubts import doubt_about_results
from .grid import Column, Grid, Pair
from .matches import Match, has_surely_stopped, play_match
from .words import MOVES, Outcome, masked

Part = tuple[Column, Pair]
"""What the computer draws, and the round that comes of it."""


@dataclass(frozen=True)
class Roles:
    """A round for each result."""

    grid: Grid
    parts: Mapping[Outcome, Part]
    is_guess: bool = False  # the program may not see these rounds as the player does

    def play(self, outcomes: Iterable[Outcome], route: tuple[str, ...] | None = None) -> Match:
        """If a round goes otherwise than planned, the match proves nothing, and the check ends here."""
        planned = list(outcomes)
        parts = [self.parts[each] for each in planned]
        played_before = _matches_played(self.grid.table.program)
        plan = tuple((pair.mine, column.face) for column, pair in parts), route or self.grid.table.route
        if plan not in played_before:
            rig = self._rig([column for column, _ in parts])
            played_before[plan] = play_match(self.grid.table, [pair.mine for _, pair in parts], rig, route)
        match = played_before[plan]
        for outcome, played in zip(planned, match.rounds, strict=False):
            said = set(map(masked, played.throw.clauses))
            heard = {each for each in self.parts if self._words(each) & said}
            if heard and self._words(outcome) and outcome not in heard and not played.is_last:
                message = "The computer's move could not be controlled from round to round."
                raise Decided(review(message, match.session))
        so_far = planned[: len(match.rounds)]
        is_decided = str(max(so_far.count("win"), so_far.count("loss"))) in (route or self.grid.table.route)
        if so_far != planned and not is_decided and not has_surely_stopped(self.grid.table, match):
            message = f"After round {len(match.rounds)}, it is not clear whether the match is over, or how to go on."
            raise Decided(review(message, match.session))
        return match

    def possible(self, outcomes: Iterable[Outcome]) -> list[Outcome]:
        """A program that calls a tie a loss has no ties."""
        return [each for each in outcomes if each in self.parts]

    def _words(self, outcome: Outcome) -> set[str]:
        return {masked(claim.clause) for claim in self.parts[outcome][1].announcement.claims}

    def _rig(self, columns: list[Column]) -> Rig:
        first = self.grid.draw
        if first is None or len({column.face for column in columns}) == 1:
            return self.grid.always(columns[0]).rig()
        rounds = count()

        def face_for(draw: Draw) -> int:
            if draw.index < first.index or kind_of(draw) != kind_of(first):
                return self.grid.table.dice.face
            return columns[min(next(rounds), len(columns) - 1)].face

        return loaded(face_for)


@once_per_program
def _matches_played(program: Program) -> dict[Hashable, Match]:
    return {}


def judge_matches(grid: Grid, judge: Callable[[Roles], Verdict]) -> Verdict:
    """Pass if matches are right against any one of the computer's moves. A fault in one pair is charged elsewhere."""
    verdicts = []
    may_be_misread = any(map(grid.wrong_claim, grid.pairs)) and doubt_about_results(grid)
    for roles in _all_roles(grid):
        verdict = judge(roles)
        if verdict.status == "pass":
            return verdict
        if (roles.is_guess or may_be_misread) and verdict.status == "fail":
            message = "It is not clear who wins each round, so a match could not be followed."
            verdict = review(message, grid.table.opening)
        verdicts.append(verdict)
    return verdicts[0]


def _all_roles(grid: Grid) -> list[Roles]:
    """Where it can, the computer keeps to one move: then it does not matter when, or how often, it draws."""
    surest_first = sorted(grid.columns, key=lambda column: column.fewest_draws)
    known = {column.move: column for column in reversed(surest_first) if column.move}
    if not known:
        guesses = (_parts(grid, grid.columns[0], move) for move in MOVES)
        return [Roles(grid, {pair.truth: (column, pair) for column, pair in each}, is_guess=True) for each in guesses]
    columns = [_parts(grid, known[move], move) for move in MOVES if move in known]
    columns.sort(key=lambda parts: -sum(pair.announcement.outcome == pair.truth for _, pair in parts))
    everything = [part for parts in columns for part in parts]
    for candidates in (columns, [everything]):
        if found := [
            Roles(grid, told)
            for told in (_as_told(grid, each) for each in candidates)
            if {"win", "loss"} <= told.keys()
        ]:
            return found
    return [Roles(grid, {pair.truth: (column, pair) for column, pair in everything}, is_guess=True)]


def _parts(grid: Grid, column: Column, theirs: str) -> list[Part]:
    return [(column, grid.pair(mine, column, theirs)) for mine in MOVES if mine in column.opponents]


def _as_told(grid: Grid, parts: list[Part]) -> dict[Outcome, Part]:
    """Go by what the program announces, right or wrong, but prefer the rounds that it gets right."""
    told: dict[Outcome, Part] = {}
    for column, pair in sorted(parts, key=lambda part: part[1].announcement.outcome != part[1].truth):
        wrong = grid.wrong_claim(pair) or (not pair.news and _constant_claim(pair))
        told.setdefault(wrong.outcome if wrong and not grid.has_unclear_sides else pair.truth, (column, pair))
    return told


def _constant_claim(pair: Pair) -> Claim | None:
    """What a program says that gives every round the same result."""
    return read_announcement(pair.throw.clauses).against(pair.truth)
