"""The rounds of every move against every draw, and what the program announces in each."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

from playgrade.play import Announcement, Claim, Column, Program, Reply, Result, Rig, once_per_program

from .game import MOVES, OPPOSITE, WORDS, RpsGame, announced, find_game, masked, result_of


@dataclass(frozen=True)
class Pair:
    """One round: the player's move against the computer's."""

    mine: str
    theirs: str
    column: Column

    @property
    def news(self) -> list[str]:
        return self.column.news[self.mine]

    @property
    def reply(self) -> Reply:
        return self.column.replies[self.mine]

    @property
    def truth(self) -> Result:
        return result_of(self.mine, self.theirs)

    @cached_property
    def announcement(self) -> Announcement:
        return announced(self.news, self.mine, self.theirs)

    @property
    def is_right(self) -> bool:
        """Whether it announces the true result, and no other."""
        return self.announcement.result == self.truth

    @property
    def is_read(self) -> bool:
        """Whether it states the true result, whatever else it says."""
        return self.is_right or any(claim.result == self.truth for claim in self.announcement.stated)

    def __str__(self) -> str:
        return f"{self.mine} against the computer's {self.theirs}"


@dataclass(frozen=True)
class Grid:
    game: RpsGame
    columns: list[Column]

    @cached_property
    def pairs(self) -> list[Pair]:
        return [pair for column in self.columns if column.move for pair in self.pairs_in(column, column.move)]

    def pairs_in(self, column: Column, theirs: str) -> list[Pair]:
        """A column's rounds, if the computer's move there is this one."""
        return [Pair(mine, theirs, column) for mine in column.opponents]

    def with_result(self, truth: Result) -> list[Pair]:
        return [pair for pair in self.pairs if pair.truth == truth]

    def with_clause(self, clause: str) -> list[Pair]:
        return [pair for pair in self.pairs if masked(clause) in map(masked, pair.news)]

    @cached_property
    def has_unclear_sides(self) -> bool:
        """Whether "I win" or "Player 2 wins" goes with the other side's wins alone, and so may mean that side."""
        for truth in ("win", "loss"):
            said = {claim.clause for pair in self.with_result(truth) for claim in pair.announcement.claims}
            elsewhere = {clause for pair in self.pairs if pair.truth != truth for clause in pair.news}
            backwards = all(pair.announcement.result == OPPOSITE[truth] for pair in self.with_result(truth))
            if said and backwards and not said & elsewhere and all(WORDS.says("either-side", each) for each in said):
                return not any(WORDS.says("addressed", each) for each in elsewhere)
        return False

    def wrong_claim(self, pair: Pair) -> Claim | None:
        """A claim that is wrong, and is not just a phrase that was misread, such as "no point for you"."""
        for claim in (claim for claim in pair.announcement.claims if claim.is_sure and claim.result != pair.truth):
            users = self.with_clause(claim.clause)
            is_habit = all(each in users for each in self.with_result(pair.truth))
            is_taunt = pair.is_read or (is_habit and any(each.is_read for each in self.with_result(claim.result)))
            if not is_taunt or any(each.truth == claim.result for each in users):
                return claim
        return None

    def always(self, face: int) -> Rig:
        """Dice with which the computer draws this face in every round."""
        draw = self.game.deciding_draw
        return self.game.dice_showing(face, draw, every=True) if draw else self.game.dice


@once_per_program
def find_grid(program: Program) -> Grid:
    """The grid. A value whose move is neither drawn nor printed by name gets the one whose results fit best."""
    game = find_game(program)
    grid, columns, moves = Grid(game, game.columns), game.columns, [column.move for column in game.columns]
    if not game.deciding_draw and not moves[0] and any(columns[0].named.values()):
        return grid  # its move depends on the player's
    unknown = [at for at, move in enumerate(moves) if not move]
    missing = [move for move in MOVES if move not in moves]

    def fit(at: int, move: str) -> int:
        return sum(pair.is_right for pair in grid.pairs_in(columns[at], move))

    places = permutations(unknown[:5], min(len(unknown), len(missing)))
    ways = [list(zip(each, order, strict=False)) for each in places for order in permutations(missing)]
    best = max(ways, key=lambda way: sum(fit(*each) for each in way))
    for at, move in best if any(moves) or any(fit(*each) for each in best) else ():
        # Failing that, a draw is the one move that is left, unless it is past the end of a list.
        if fit(at, move) or (len(moves) == len(MOVES) and not columns[at].crashes):
            moves[at] = move
    return Grid(game, [replace(each, move=move) for each, move in zip(columns, moves, strict=True)])
