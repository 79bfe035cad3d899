"""Second witnesses: reasons to think that a wrong result was misread, and not misplayed."""

import re

from .announcements import as_you
from .grid import Grid, Pair
from .throws import MAX_REPLY_LENGTH
from .words import MOVES, OUTCOMES, WORDS, masked, moves_in, outcome_of

PLAIN_WORDS = ("player", "computer", "wins", "loses", "beats", "tie", "filler", "cheer", "pity", *MOVES)


def doubt_about_results(grid: Grid) -> str | None:
    if keys_are_misread(grid):
        return "The program names other moves than those that its keys were taken for."
    if _each_reply_is_right_by_itself(grid):
        return "Each result fits the moves printed with it, but not the move that the computer seemed to draw."
    if _has_a_fair_shape(grid) and not _is_beyond_misreading(grid):
        return "Each move wins, loses and ties once, but the program's words or keys seem to have them mixed up."
    if any(len(pair.throw.text) >= MAX_REPLY_LENGTH for pair in grid.pairs):
        return "A round prints too much for its result to be found."
    return None


def keys_are_misread(grid: Grid) -> bool:
    """Whatever the computer draws, each key brings up a move of its own, and not the expected one."""
    echoes = [
        tuple(set.intersection(*(set(moves_in(column.throws[mine].text)) for column in grid.columns))) for mine in MOVES
    ]
    expected = [(move,) for move in MOVES]
    return echoes != expected and sorted(echoes) == sorted(expected)


def may_be_misread(grid: Grid, pair: Pair, clause: str) -> bool:
    """Roundabout words that go with one result, always and only, may well mean that result."""
    users = [each for each in grid.pairs if masked(clause) in map(masked, each.news)]
    return users == [each for each in grid.pairs if each.truth == pair.truth] and not is_plain(clause)


def _each_reply_is_right_by_itself(grid: Grid) -> bool:
    """This needs no link from draws to moves, so it holds where the draw picks the result, or a step from a move."""
    for mine in MOVES:
        outcomes = set()
        for column in grid.columns:
            others = set(moves_in("\n".join(grid.beside_my_move(mine, column)))) - {mine}
            theirs = min(others, default=mine)
            pair = grid.pair(mine, column, theirs)
            if len(others) > 1 or pair.announcement.outcome != outcome_of(mine, theirs):
                return False
            outcomes.add(pair.truth)
        if outcomes != set(OUTCOMES):
            return False
    return True


def _has_a_fair_shape(grid: Grid) -> bool:
    """Some renaming of the moves or of the sides would make all nine results right."""
    lines = [[pair for pair in grid.pairs if move == side(pair)] for move in MOVES for side in (_mine, _theirs)]
    return all({pair.announcement.outcome for pair in line} == set(OUTCOMES) and len(line) == 3 for line in lines)


def _is_beyond_misreading(grid: Grid) -> bool:
    """The player's move is typed or printed by name, the computer's is printed, and the results are in plain words."""
    keys = grid.table.keys.of
    return all(
        pair.mine in moves_in(f"{keys[pair.mine]} {pair.throw.text}")
        and (pair.truth == "tie" or pair.theirs in moves_in(pair.throw.text))
        and (pair.is_read or any(is_plain(claim.clause) for claim in pair.announcement.claims))
        for pair in grid.pairs
    )


def is_plain(clause: str) -> bool:
    """Such as "You win this round": it has no word that could turn its sense."""
    text = as_you(clause)
    known = WORDS.mentions(text, *PLAIN_WORDS)
    return all(any(each.start <= word.start() < each.end for each in known) for word in re.finditer(r"[^\W\d]+", text))


def _mine(pair: Pair) -> str:
    return pair.mine


def _theirs(pair: Pair) -> str:
    return pair.theirs
