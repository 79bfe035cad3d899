"""Reasons to think that a wrong result was misread, and not misplayed."""

from .game import MOVES, RESULTS, is_plain, moves_in
from .grid import Grid, Pair

LONG_REPLY = 6000  # characters; the rest of a longer one is not read


def doubt_about_results(grid: Grid) -> str | None:
    """A sentence that gives the first such reason, if there is one."""
    if keys_are_misread(grid):
        return "The program names other moves than those that its keys were taken for."
    if all(_is_right_by_itself(grid, mine) for mine in MOVES):
        return "Each result fits the moves printed with it, but not the move that the computer seemed to draw."
    if _is_right_if_renamed(grid) and not _is_beyond_misreading(grid):
        return "Each move wins, loses and ties once, but the program's words or keys seem to have them mixed up."
    if any(len(pair.reply.text) >= LONG_REPLY for pair in grid.pairs):
        return "A round prints too much for its result to be found."
    return None


def keys_are_misread(grid: Grid) -> bool:
    """Whether each key brings up a move of its own whatever the computer draws, and not the expected one."""
    rows = ([set(moves_in(column.replies[mine].text)) for column in grid.columns] for mine in MOVES)
    echoes, expected = [tuple(set.intersection(*row)) for row in rows], [(move,) for move in MOVES]
    return echoes != expected and sorted(echoes) == sorted(expected)


def _is_right_by_itself(grid: Grid, mine: str) -> bool:
    """Whether this move gets each result, and each fits the moves printed. The draw may pick the result itself."""
    pairs = [Pair(mine, min(column.named[mine], default=mine), column) for column in grid.columns]
    is_clear = all(len(column.named[mine]) <= 1 for column in grid.columns)
    return is_clear and all(pair.is_right for pair in pairs) and {pair.truth for pair in pairs} == set(RESULTS)


def _is_right_if_renamed(grid: Grid) -> bool:
    """Whether some renaming of the moves or of the sides would make all nine results right."""
    lines = [[pair for pair in grid.pairs if move == (pair.mine, pair.theirs)[at]] for move in MOVES for at in (0, 1)]
    return all({pair.announcement.result for pair in line} == set(RESULTS) and len(line) == 3 for line in lines)


def _is_beyond_misreading(grid: Grid) -> bool:
    """Whether both moves are always typed or printed by name, and the results are in plain words."""
    return all(
        pair.mine in moves_in(f"{grid.game.keys[pair.mine]} {pair.reply.text}")
        and (pair.truth == "tie" or pair.theirs in moves_in(pair.reply.text))
        and (pair.is_read or any(is_plain(claim.clause) for claim in pair.announcement.claims))
        for pair in grid.pairs
    )
