"""Plays every move against every draw, and learns which draw is which move."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

from playgrade.play import Decided, Draw, Program, clauses, likely_answers, once_per_program, review, without_common

from .announcements import OPPOSITE, Announcement, Claim, Weight, has_count, read_announcement
from .dice import Dice, faces, kind_of
from .table import Table, find_table
from .throws import Throw, first_throw
from .words import MOVES, WORDS, Outcome, masked, move_named, moves_in, outcome_of, plain

MAX_DRAWS_TRIED = 6


@dataclass(frozen=True)
class Column:
    """One result of the computer's draw, against each of the player's moves."""

    face: int
    throws: dict[str, Throw]
    move: str = ""  # empty where it is not known, or is no move
    redrawn: frozenset[str] = frozenset()  # the player's moves against which the computer throws it back

    @property
    def crashes(self) -> bool:
        return all(throw.session.broke for throw in self.throws.values())

    @property
    def fewest_draws(self) -> int:
        """A value that is always thrown back for another has more than the rest, and is no move in particular."""
        return min(len(throw.session.draws) for throw in self.throws.values())

    @property
    def opponents(self) -> list[str]:
        return [move for move in MOVES if move not in self.redrawn]


@dataclass(frozen=True)
class Pair:
    mine: str
    theirs: str
    throw: Throw
    news: list[str]  # the clauses that are neither in every reply nor there only to show a move

    @property
    def truth(self) -> Outcome:
        return outcome_of(self.mine, self.theirs)

    @cached_property
    def announcement(self) -> Announcement:
        return read_announcement(self.news, self.mine, self.theirs)

    @property
    def is_read(self) -> bool:
        """It states the true result, whatever else it says."""
        stated = {claim.outcome for claim in self.announcement.claims if claim.weight == Weight.SIDE}
        return self.truth in (self.announcement.outcome, *stated)

    def __str__(self) -> str:
        return f"{self.mine} against the computer's {self.theirs}"


@dataclass(frozen=True)
class Grid:
    table: Table
    draw: Draw | None  # the draw that decides the computer's first move
    columns: list[Column]

    @cached_property
    def pairs(self) -> list[Pair]:
        return [
            self.pair(mine, column, column.move) for column in self.columns if column.move for mine in column.opponents
        ]

    @cached_property
    def has_unclear_sides(self) -> bool:
        """The "I" of "I win" is usually the computer, but not if it goes with the player's wins alone."""
        for truth in ("win", "loss"):
            own = [pair for pair in self.pairs if pair.truth == truth]
            said = {claim.clause for pair in own for claim in pair.announcement.claims}
            elsewhere = {clause for pair in self.pairs if pair.truth != truth for clause in pair.news}
            backwards = all(pair.announcement.outcome == OPPOSITE[pair.truth] for pair in own)
            if said and backwards and not said & elsewhere and all(WORDS.says("either-side", each) for each in said):
                return not any(WORDS.says("addressed", each) for each in elsewhere)
        return False

    def wrong_claim(self, pair: Pair) -> Claim | None:
        """A claim that is wrong, and is not just a phrase that was misread, such as "no point for you"."""
        for claim in pair.announcement.claims:
            if claim.outcome == pair.truth or claim.weight == Weight.HINT:
                continue
            users = [each for each in self.pairs if masked(claim.clause) in map(masked, each.news)]
            if any(each.truth == claim.outcome for each in users):
                return claim
            is_habit = all(each in users for each in self.pairs if each.truth == pair.truth)
            has_other_words = any(each.is_read for each in self.pairs if each.truth == claim.outcome)
            if not (pair.is_read or (is_habit and has_other_words)):
                return claim
        return None

    def pair(self, mine: str, column: Column, theirs: str) -> Pair:
        return Pair(mine, theirs, column.throws[mine], self._news[mine, column.face])

    def always(self, column: Column) -> Dice:
        """Dice with which the computer makes this move in every round."""
        return Dice(column.face, kind=kind_of(self.draw), rest=self.table.dice.face) if self.draw else self.table.dice

    def beside_my_move(self, mine: str, column: Column) -> list[str]:
        """A reply, less what the player's move brings whatever the computer's is."""
        row = [each.throws[mine].clauses for each in self._answered] if len(self._answered) > 1 else []
        return without_common(column.throws[mine].clauses, row, plain)

    @cached_property
    def _answered(self) -> list[Column]:
        """A draw on which the program crashes has nothing in common with the rest."""
        return [each for each in self.columns if not each.crashes] or self.columns

    @cached_property
    def _news(self) -> dict[tuple[str, int], list[str]]:
        replies = [throw.clauses for column in self._answered for throw in column.throws.values()]
        seen = Counter(shape for reply in replies for shape in set(map(masked, reply)))
        news = {}
        for column in self.columns:
            # A result that ignores the player's move is still a result.
            shared = [[each for each in throw.clauses if not _names_a_result(each)] for throw in column.throws.values()]
            for mine, throw in column.throws.items():
                kept = without_common(throw.clauses, shared, plain)
                beside = self.beside_my_move(mine, column)
                news[mine, column.face] = [
                    clause
                    for clause in kept
                    if (clause in beside or not moves_in(clause))
                    and (
                        _names_a_winning_move(clause, replies)
                        or not _is_routine(clause, seen[masked(clause)] / len(replies))
                    )
                ]
        return news


def _names_a_result(clause: str) -> bool:
    return not moves_in(clause) and bool(read_announcement([clause]).claims)


def _names_a_winning_move(clause: str, replies: list[list[str]]) -> bool:
    """Where the computer avoids ties, every reply has a "paper wins" or the like."""
    moves = moves_in(clause)
    is_claim = bool(moves) and bool(read_announcement([clause], moves[0], moves[-1]).claims)
    return is_claim and not has_count(clause) and not all(clause in reply for reply in replies)


def _is_routine(clause: str, share: float) -> bool:
    """A scoreboard may be left out on a tie. "Paper wins" is in as many replies, but has no count."""
    return share == 1 or (share > 0.5 and has_count(clause))


@once_per_program
def find_grid(program: Program) -> Grid:
    table = find_table(program)
    draw = _deciding_draw(table)
    columns: dict[Hashable, Column] = {}
    for face in range(len(faces(draw)) if draw else 1):
        dice = _only(table, draw, face) if draw else table.dice
        throws = {move: first_throw(program, table.route, key, dice) for move, key in table.keys.of.items()}
        column, replies = Column(face, throws), tuple((each.text, each.trace) for each in throws.values())
        columns[replies] = min(columns.get(replies, column), column, key=lambda each: each.fewest_draws)
    found = list(columns.values())
    if all(_result_comes_later(table, throw) for throw in found[0].throws.values()):
        message = "The program asks another question between the move and its result, so it could not be followed."
        raise Decided(review(message, found[0].throws["rock"].session))
    return _with_moves(Grid(table, draw, [replace(each, redrawn=_redrawn(each, found)) for each in found]))


def _result_comes_later(table: Table, throw: Throw) -> bool:
    """As after "Are you sure?". The end of a match comes only with an answer that leaves."""
    session, asked = throw.session, table.opening.prompt
    if not (session.prompt and asked) or session.prompt.site == asked.site or read_announcement(throw.clauses).claims:
        return False
    after = table.program.replay(session, [*session.typed, likely_answers(table.program, session)[0]]).last
    said = read_announcement(without_common(clauses(after.said), [clauses(table.opening.output)]))
    return after.typed not in table.keys.of.values() and any(claim.weight == Weight.SIDE for claim in said.claims)


def _redrawn(column: Column, columns: list[Column]) -> frozenset[str]:
    """Some programs draw again until the moves differ. That round is then another column's, with more draws."""
    return frozenset(
        mine
        for mine, throw in column.throws.items()
        for twin in (other.throws[mine] for other in columns)
        if throw.text == twin.text and len(throw.session.draws) > max(column.fewest_draws, len(twin.session.draws))
    )


def _only(table: Table, draw: Draw, face: int) -> Dice:
    return Dice(face, index=draw.index, rest=table.dice.face)


def _deciding_draw(table: Table) -> Draw | None:
    """The draw that does most to the first round when it alone is changed."""

    def throws(dice: Dice) -> list[Throw]:
        return [first_throw(table.program, table.route, key, dice) for key in table.keys.of.values()]

    def effect(draw: Draw) -> tuple[bool, ...]:
        rows = list(zip(*(throws(_only(table, draw, face)) for face in range(3)), strict=True))
        results = [{read_announcement(each.clauses).outcome for each in row} - {None} for row in rows]
        # Where each of the player's moves has a result of its own, this draw can only be for decoration.
        decorates = picks_a_remark(draw) or (
            all(len(each) == 1 for each in results) and len(set(map(frozenset, results))) == 3
        )
        return (
            any(len({moves_in(each.session.output) for each in row}) > 1 for row in rows),
            any(len(each) > 1 for each in results),
            not decorates and any(len({each.trace for each in row}) > 1 for row in rows),
            not decorates and any(len({each.text for each in row}) > 1 for row in rows),
        )

    # A draw that only some moves bring on is a second try, or is for the next round.
    runs = [each.session.draws for each in throws(table.dice)]
    draws = [draw for draw in min(runs, key=len) or max(runs, key=len) if draw.size != 1]
    latest_first = sorted(draws, key=lambda draw: (picks_a_remark(draw), -draw.index))
    tried = dict.fromkeys([*latest_first[: MAX_DRAWS_TRIED - 2], *latest_first[-2:]])
    effects = {draw: effect(draw) for draw in tried}
    return max((draw for draw in tried if any(effects[draw])), key=lambda draw: effects[draw], default=None)


def picks_a_remark(draw: Draw) -> bool:
    """It chooses among sentences, and not among moves with a picture. ASCII art has line ends."""
    items = draw.population if draw.kind != "real" and not isinstance(draw.population, range) else ()
    texts = [item.strip() for item in items if isinstance(item, str) and "\n" not in item]
    are_moves = {moves_in(text)[:1] for text in texts} >= {(move,) for move in MOVES}
    return not are_moves and any(" " in text for text in texts)


def _with_moves(grid: Grid) -> Grid:
    """Go by what was drawn, then by what is printed, then by the results that fit best."""
    moves = [_move_drawn(grid, column) or _move_shown(grid, column) for column in grid.columns]
    if not grid.draw and not moves[0] and len(_votes(grid, grid.columns[0])) > 1:
        return grid  # its move depends on the player's
    unknown = [at for at, move in enumerate(moves) if not move]
    missing = [move for move in MOVES if move not in moves]

    def fit(at: int, move: str) -> int:
        pairs = [grid.pair(mine, grid.columns[at], move) for mine in grid.columns[at].opponents]
        return sum(pair.announcement.outcome == pair.truth for pair in pairs)

    ways: Sequence[list[tuple[int, str]]] = [
        list(zip(places, order, strict=False))
        for places in permutations(unknown[:5], min(len(unknown), len(missing)))
        for order in permutations(missing)
    ]
    best = max(ways, key=lambda way: sum(fit(*each) for each in way))
    if any(moves) or any(fit(*each) for each in best):
        for at, move in best:
            # Failing that, a draw is the one move that is left, unless it is past the end of a list.
            if fit(at, move) or (len(moves) == len(MOVES) and not grid.columns[at].crashes):
                moves[at] = move
    return replace(grid, columns=[replace(each, move=move) for each, move in zip(grid.columns, moves, strict=True)])


def _move_drawn(grid: Grid, column: Column) -> str:
    value = faces(grid.draw)[column.face] if grid.draw else None
    if not isinstance(value, str):
        return ""
    return move_named(value) or grid.table.keys.letters.get(value.lower(), "")


def _move_shown(grid: Grid, column: Column) -> str:
    votes = _votes(grid, column).most_common()
    return votes[0][0] if votes and (len(votes) == 1 or votes[0][1] > votes[1][1]) else ""


def _votes(grid: Grid, column: Column) -> Counter[str]:
    """How many of the replies name each move, when the player did not make it."""
    named = {mine: set(moves_in("\n".join(grid.beside_my_move(mine, column)))) for mine in column.opponents}
    return Counter(move for mine, moves in named.items() for move in MOVES if move in moves - {mine})
