"""Are both moves printed in every round?"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from playgrade.play import Program, Verdict, broke, failed, passed, review, without_common

from .grid import Grid, find_grid
from .throws import Throw
from .words import MOVES, moves_in, plain


@dataclass(frozen=True)
class Sight:
    """One round, as to whether it shows one side's move."""

    move: str  # empty if unknown
    other_move: str
    throw: Throw
    rivals: list[Throw]  # the rounds that differ only in that side's move

    @property
    def clauses(self) -> list[str]:
        """Those that the other side's move does not bring by itself."""
        others = [rival.clauses for rival in self.rivals if rival.text and not rival.session.broke]
        return without_common(self.throw.clauses, others, plain)

    @property
    def tokens(self) -> set[str]:
        """The lines, words and signs of which it has more than some rival."""
        own = _tokens(self.throw.text)
        return {token for rival in self.rivals for token in own - _tokens(rival.text)}


def shows_computers_move(program: Program) -> Verdict:
    grid = find_grid(program)
    columns = [column for column in grid.columns if column.move] or grid.columns
    groups = [
        [
            Sight(
                column.move,
                mine,
                column.throws[mine],
                [each.throws[mine] for each in columns if each is not column and mine in each.opponents],
            )
            for mine in column.opponents
        ]
        for column in columns
    ]
    return _judge(grid, groups, "the computer's move", lambda sight: sight.other_move)


def shows_players_move(program: Program) -> Verdict:
    grid = find_grid(program)
    columns = [column for column in grid.columns if column.move] or grid.columns
    groups = [
        [
            Sight(
                mine,
                column.move,
                column.throws[mine],
                [column.throws[each] for each in column.opponents if each != mine],
            )
            for column in columns
            if mine in column.opponents
        ]
        for mine in MOVES
    ]
    return _judge(grid, groups, "the player's move", lambda sight: sight.move)


def _judge(grid: Grid, groups: list[list[Sight]], what: str, typed: Callable[[Sight], str]) -> Verdict:
    """Each group holds the rounds in which that side makes one move."""
    sights = [sight for group in groups for sight in group]
    named = [sight for sight in sights if _is_named(sight, grid)]
    doubt = None
    for group in groups:
        sign = _sign(group)
        for sight in group:
            if sight in named or (_is_readable(sign, grid) and not _names_a_third_move(sight)):
                continue
            if sight.throw.session.broke:
                return broke(sight.throw.session)
            tie = " (a tie)" if sight.move == sight.other_move else ""
            when = f"When the player picks {typed(sight)}{tie}"
            if not sign and (_says_as_much_for_another_move(sight, sights) or _is_the_exception(sights, named)):
                return failed(
                    f"{when}, the program does not print {what}{sight.move and ', ' + sight.move}.", sight.throw.session
                )
            doubt = doubt or review(f"{when}, it is not clear whether the program prints {what}.", sight.throw.session)
    return doubt or passed()


def _is_named(sight: Sight, grid: Grid) -> bool:
    named = _moves_named(sight, grid)
    return sight.move in named if sight.move else bool(named - {sight.other_move})


def _moves_named(sight: Sight, grid: Grid) -> set[str]:
    """In words, or by the letters that the player types."""
    text, letters = "\n".join(sight.clauses), grid.table.keys.letters
    words = re.findall(r"(?<![\w(])(?<!\w['\N{RIGHT SINGLE QUOTATION MARK}])\w+", text.lower())
    return {*moves_in(text), *(letters[word] for word in words if word in letters)}


def _sign(group: list[Sight]) -> set[str]:
    """What stands for a move whatever the other side does: a nickname, a misspelling or a picture.

    No word for a result can, since each move wins, loses and ties once.
    """
    return set.intersection(*(sight.tokens for sight in group)) if len(group) > 1 else set()


def _is_readable(sign: set[str], grid: Grid) -> bool:
    """A bare number tells the player something only where the menu is numbered too."""
    numbered = all(key.isdigit() for key in grid.table.keys.of.values())
    return any(numbered or not re.search(r"\d", token) for token in sign)


def _names_a_third_move(sight: Sight) -> bool:
    return bool(sight.move and set(moves_in("\n".join(sight.clauses))) - {sight.move, sight.other_move})


def _says_as_much_for_another_move(sight: Sight, sights: list[Sight]) -> bool:
    wording = list(map(plain, sight.clauses))
    others = (each for each in sights if each.throw is not sight.throw and (each.move != sight.move or not each.move))
    return not wording or any(list(map(plain, each.clauses)) == wording for each in others)


def _is_the_exception(sights: list[Sight], named: list[Sight]) -> bool:
    """The program's words for the moves are known, and it leaves them out only once or twice."""
    return len(sights) - len(named) <= min(2, len(named) // 2)


def _tokens(text: str) -> Counter[str]:
    return Counter([*(line.strip() for line in text.splitlines() if line.strip()), *re.findall(r"\w+|[^\w\s]+", text)])
