"""Are both moves printed in every round?"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches

from playgrade.play import Program, Verdict, broke, clauses, failed, passed, review, without_common

from .doubts import keys_are_misread
from .grid import Column, Grid, find_grid
from .throws import Throw
from .words import MOVES, WORDS, moves_in, plain

LIKENESS = 0.75  # of a misspelt move to the real word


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
                [each.throws[mine] for each in columns if _differ(each, column) and mine in each.opponents],
            )
            for mine in column.opponents
        ]
        for column in columns
    ]
    if all(_is_shown_beforehand(grid, group[0]) for group in groups):
        return passed()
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


def _differ(one: Column, other: Column) -> bool:
    """Several values of a draw may stand for one move."""
    return one is not other and (one.move != other.move or not one.move)


def _is_shown_beforehand(grid: Grid, sight: Sight) -> bool:
    """That spoils the game, but the move is printed."""
    own, *others = (clauses(each.session.turns[len(grid.table.route)].reply) for each in (sight.throw, *sight.rivals))
    return bool(others) and sight.move in moves_in("\n".join(without_common(own, others, plain)))


def _judge(grid: Grid, groups: list[list[Sight]], what: str, typed: Callable[[Sight], str]) -> Verdict:
    """Each group holds the rounds in which that side makes one move."""
    sights = [sight for group in groups for sight in group]
    named = [sight for sight in sights if _is_named(sight, grid)]
    doubt = None
    for whole in groups:
        group = [sight for sight in whole if not _is_shown_for_both(sight, sights)]
        sign = _sign(group) or _menu_number(group, grid)
        for sight in group:
            if sight in named or (_is_readable(sign, grid) and not _names_a_third_move(sight)):
                continue
            if sight.throw.session.broke:
                return broke(sight.throw.session)
            tie = " (a tie)" if sight.move == sight.other_move else ""
            when = f"When the player picks {typed(sight)}{tie}"
            is_missing = _says_as_much_for_another_move(sight, sights) or _is_the_exception(sights, named)
            is_doubtful = _may_be_implied(sight, grid) or _has_words_of_its_own(sight, sights) or keys_are_misread(grid)
            if is_missing and not sign and not is_doubtful:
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
    misspelt = [move for move in MOVES if get_close_matches(move, words, cutoff=LIKENESS)]
    return {*moves_in(text), *misspelt, *(letters[word] for word in words if word in letters)}


def _is_shown_for_both(sight: Sight, sights: list[Sight]) -> bool:
    """A tie may show the move once, and say that it is the other side's too."""
    ties = {plain(each.throw.text) for each in sights if each.move == each.other_move}
    return sight.move == sight.other_move and _speaks_of_both(sight) and len(ties) == len(MOVES)


def _speaks_of_both(sight: Sight) -> bool:
    """It says that both chose alike, or names both sides as it says what was chosen."""
    return any(
        WORDS.says("chose", clause)
        and (WORDS.says("alike", clause) or (WORDS.says("player", clause) and WORDS.says("computer", clause)))
        for clause in sight.clauses
    )


def _may_be_implied(sight: Sight, grid: Grid) -> bool:
    """By "we chose the same", or by the move's number in the menu."""
    is_tie = sight.move == sight.other_move
    is_alike = _speaks_of_both(sight) or any(WORDS.says("copied", clause) for clause in sight.clauses)
    return (is_tie and is_alike) or grid.table.keys.of.get(sight.move) in sight.tokens


def _has_words_of_its_own(sight: Sight, sights: list[Sight]) -> bool:
    """A word or a line of a picture that comes with no other move of that side may be how the move is shown."""
    elsewhere = {token for each in sights if each.move != sight.move for token in _tokens(each.throw.text)}
    own = [token for token in _tokens("\n".join(sight.clauses)) if token not in elsewhere]
    is_new = any(token.isalpha() or not re.search(r"[^\W_]", token) for token in own if not moves_in(token))
    return bool(sight.move and elsewhere) and is_new and not (sight.throw.session.broke or _names_a_third_move(sight))


def _sign(group: list[Sight]) -> set[str]:
    """What stands for a move whatever the other side does: a nickname, a misspelling or a picture.

    No word for a result can, since each move wins, loses and ties once.
    """
    return set.intersection(*(sight.tokens for sight in group)) if len(group) > 1 else set()


def _menu_number(group: list[Sight], grid: Grid) -> set[str]:
    """The move's number may be lost among equal scores, but it keeps its place in the reply."""

    def places(throw: Throw, move: str) -> set[int]:
        key = grid.table.keys.of.get(move)
        return {place for place, digits in enumerate(re.findall(r"\d+", throw.text)) if digits == key}

    own = [
        places(each.throw, each.move).difference(*(places(rival, each.move) for rival in each.rivals)) for each in group
    ]
    return {grid.table.keys.of[group[0].move]} if len(own) > 1 and set.intersection(*own) else set()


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
