"""Plays every move against every draw, and learns which draw is which move."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

from playgrade.play import (
    Announcement,
    Claim,
    Decided,
    Program,
    Reply,
    Result,
    Rig,
    clauses,
    likely_answers,
    once_per_program,
    review,
    without_common,
)

from .opening import RpsGame, find_game
from .words import MOVES, OPPOSITE, WORDS, announced, masked, moves_in, plain, result_of


@dataclass(frozen=True)
class Column:
    """One result of the computer's draw, against each of the player's moves."""

    face: int  # its place among the draw's samples
    replies: dict[str, Reply]
    move: str = ""  # empty where it is not known, or is no move
    opponents: tuple[str, ...] = MOVES  # less the player's moves against which the computer draws again

    @property
    def crashes(self) -> bool:
        return all(reply.session.broke for reply in self.replies.values())

    @property
    def fewest_draws(self) -> int:
        """The draws in its shortest round. A value that is always drawn again has more than the rest."""
        return min(len(reply.session.draws) for reply in self.replies.values())


@dataclass(frozen=True)
class Pair:
    """One round: the player's move against the computer's."""

    mine: str
    theirs: str
    column: Column
    news: list[str]  # the clauses that are neither in every reply nor there only to show a move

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
        return [self.pair(mine, column, theirs) for mine in column.opponents]

    def pair(self, mine: str, column: Column, theirs: str) -> Pair:
        return Pair(mine, theirs, column, self._news[mine, column.face])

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

    def beside_my_move(self, mine: str, column: Column) -> list[str]:
        """A reply, less what the player's move brings whatever the computer's is."""
        row = [each.replies[mine].clauses for each in self._answered] if len(self._answered) > 1 else []
        return without_common(column.replies[mine].clauses, row, plain)

    def others_named(self, mine: str, column: Column) -> set[str]:
        """The moves that a reply names for the computer's sake, other than the player's own."""
        return set(moves_in("\n".join(self.beside_my_move(mine, column)))) - {mine}

    @cached_property
    def _answered(self) -> list[Column]:
        """The columns that do not crash. One that does has nothing in common with the rest."""
        return [each for each in self.columns if not each.crashes] or self.columns

    @cached_property
    def _news(self) -> dict[tuple[str, int], list[str]]:
        replies = [reply.clauses for column in self._answered for reply in column.replies.values()]
        news = {}
        for column in self.columns:
            # A result that ignores the player's move is still a result.
            shared = [
                [each for each in reply.clauses if not _names_a_result(each)] for reply in column.replies.values()
            ]
            for mine, reply in column.replies.items():
                beside = self.beside_my_move(mine, column)
                kept = [each for each in without_common(reply.clauses, shared, plain) if not _is_routine(each, replies)]
                news[mine, column.face] = [clause for clause in kept if clause in beside or not moves_in(clause)]
        return news


def _names_a_result(clause: str) -> bool:
    return not moves_in(clause) and bool(announced([clause]).claims)


def _is_routine(clause: str, replies: list[list[str]]) -> bool:
    """Whether all replies have a clause like this, or most have and it holds a count, as a scoreboard does."""
    moves, share = moves_in(clause), sum(masked(clause) in map(masked, each) for each in replies) / len(replies)
    if re.search(r"\d", WORDS.replace(clause, "ordinal")):
        return share > 0.5
    # Where the computer avoids ties, every reply has a "paper wins" or the like.
    is_claim = bool(moves) and bool(announced([clause], moves[0], moves[-1]).claims)
    return all(clause in each for each in replies) if is_claim else share == 1


@once_per_program
def find_grid(program: Program) -> Grid:
    game = find_game(program)
    draw = game.deciding_draw
    columns: dict[Hashable, Column] = {}
    for face in range(len(draw.samples) if draw else 1):
        column = Column(face, game.first_replies(game.dice_showing(face, draw) if draw else None))
        alike = tuple((each.text, each.trace) for each in column.replies.values())
        columns[alike] = min(columns.get(alike, column), column, key=lambda each: each.fewest_draws)
    found = list(columns.values())
    if all(_result_comes_later(game, reply) for reply in found[0].replies.values()):
        message = "The program asks another question between the move and its result, so it could not be followed."
        raise Decided(review(message, found[0].replies["rock"].session))
    return _with_moves(Grid(game, [replace(each, opponents=_opponents(each, found)) for each in found]))


def _result_comes_later(game: RpsGame, reply: Reply) -> bool:
    """Whether a result is announced only once another question has been answered."""
    session = reply.session
    if not session.prompt or game.is_move(session.last) or reply.announcement.claims:
        return False
    after = game.program.replay(session, [*session.typed, likely_answers(game.program, session)[0]]).last
    said = announced(without_common(clauses(after.said), [clauses(game.opening.output)]))
    return after.typed not in game.keys.values() and bool(said.stated)


def _opponents(column: Column, columns: list[Column]) -> tuple[str, ...]:
    """The moves against which the computer keeps this draw. If it draws again, the round is another column's."""

    def is_redrawn(own: Reply, twin: Reply) -> bool:
        return own.text == twin.text and len(own.session.draws) > max(column.fewest_draws, len(twin.session.draws))

    rows = column.replies.items()
    return tuple(mine for mine, own in rows if not any(is_redrawn(own, other.replies[mine]) for other in columns))


def _with_moves(grid: Grid) -> Grid:
    """Name each column's move: by what was drawn, then by what is printed, then by the results that fit best."""
    moves = [_move_drawn(grid.game, column) or _move_shown(grid, column) for column in grid.columns]
    if not grid.game.deciding_draw and not moves[0] and len(_votes(grid, grid.columns[0])) > 1:
        return grid  # its move depends on the player's
    unknown = [at for at, move in enumerate(moves) if not move]
    missing = [move for move in MOVES if move not in moves]

    def fit(at: int, move: str) -> int:
        return sum(pair.is_right for pair in grid.pairs_in(grid.columns[at], move))

    places = permutations(unknown[:5], min(len(unknown), len(missing)))
    ways = [list(zip(each, order, strict=False)) for each in places for order in permutations(missing)]
    best = max(ways, key=lambda way: sum(fit(*each) for each in way))
    for at, move in best if any(moves) or any(fit(*each) for each in best) else ():
        # Failing that, a draw is the one move that is left, unless it is past the end of a list.
        if fit(at, move) or (len(moves) == len(MOVES) and not grid.columns[at].crashes):
            moves[at] = move
    return replace(grid, columns=[replace(each, move=move) for each, move in zip(grid.columns, moves, strict=True)])


def _move_drawn(game: RpsGame, column: Column) -> str:
    value = game.deciding_draw.samples[column.face] if game.deciding_draw else None
    return game.move_named(value) if isinstance(value, str) else ""


def _move_shown(grid: Grid, column: Column) -> str:
    votes = _votes(grid, column).most_common()
    return votes[0][0] if votes and (len(votes) == 1 or votes[0][1] > votes[1][1]) else ""


def _votes(grid: Grid, column: Column) -> Counter[str]:
    """How many of the replies name each move, when the player did not make it."""
    return Counter(move for mine in column.opponents for move in grid.others_named(mine, column))
