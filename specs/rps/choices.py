"""Are both moves printed in every round?"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from playgrade.play import (
    Column,
    Program,
    Reply,
    Verdict,
    broke,
    clauses,
    failed,
    passed,
    review,
    without_common,
    worst,
)

from .game import MOVES, WORDS, moves_in, plain
from .grid import Grid, find_grid
from .misreadings import keys_are_misread

LIKENESS = 0.75  # of a misspelt move to the real word


@dataclass(frozen=True)
class Showing:
    """One round, as to whether it shows one side's move."""

    move: str  # empty if unknown
    other_move: str
    reply: Reply
    rivals: list[Reply]  # the rounds that differ only in that side's move

    @property
    def clauses(self) -> list[str]:
        """The clauses that the other side's move does not bring by itself."""
        others = [rival.clauses for rival in self.rivals if rival.text and not rival.session.broke]
        return without_common(self.reply.clauses, others, plain)

    @property
    def tokens(self) -> set[str]:
        """The lines, words and signs of which it has more than some rival."""
        own = _tokens(self.reply.text)
        return {token for rival in self.rivals for token in own - _tokens(rival.text)}


def shows_computers_move(program: Program) -> Verdict:
    grid = find_grid(program)
    columns = [column for column in grid.columns if column.move] or grid.columns

    def showing(mine: str, column: Column) -> Showing:
        # Several values of a draw may stand for one move.
        others = [each for each in columns if each is not column and (each.move != column.move or not each.move)]
        rivals = [each.replies[mine] for each in others if mine in each.opponents]
        return Showing(column.move, mine, column.replies[mine], rivals)

    groups = [[showing(mine, column) for mine in column.opponents] for column in columns]
    if all(_is_shown_beforehand(grid, group[0]) for group in groups):
        return passed()
    return worst(_judge(grid, groups, of_player=False))


def shows_players_move(program: Program) -> Verdict:
    grid = find_grid(program)
    columns = [column for column in grid.columns if column.move] or grid.columns

    def showing(mine: str, column: Column) -> Showing:
        rivals = [column.replies[each] for each in column.opponents if each != mine]
        return Showing(mine, column.move, column.replies[mine], rivals)

    groups = [[showing(mine, column) for column in columns if mine in column.opponents] for mine in MOVES]
    return worst(_judge(grid, groups, of_player=True))


def _is_shown_beforehand(grid: Grid, showing: Showing) -> bool:
    """Whether the move is printed before the player makes theirs. That spoils the game, but it is printed."""
    own, *others = (
        clauses(each.session.turns[len(grid.game.route)].reply) for each in (showing.reply, *showing.rivals)
    )
    return bool(others) and showing.move in moves_in("\n".join(without_common(own, others, plain)))


def _judge(grid: Grid, groups: list[list[Showing]], *, of_player: bool) -> Iterator[Verdict]:
    """A verdict on each round that lacks one side's move. A group holds the rounds in which that side makes one."""
    what = "the player's move" if of_player else "the computer's move"
    showings = [showing for group in groups for showing in group]
    named = [showing for showing in showings if _is_named(showing, grid)]
    # Its words for the moves are known, and it leaves them out only once or twice.
    is_seldom = len(showings) - len(named) <= min(2, len(named) // 2)
    for whole in groups:
        group = [showing for showing in whole if not _is_shown_for_both(showing, showings)]
        sign = _sign(group) or _menu_number(group, grid)
        for each in group:
            if each in named or (_is_readable(sign, grid) and not _names_a_third_move(each)):
                continue
            session, tie = each.reply.session, " (a tie)" if each.move == each.other_move else ""
            when = f"When the player picks {each.move if of_player else each.other_move}{tie}"
            is_doubtful = _may_be_implied(each, grid) or _has_words_of_its_own(each, showings) or keys_are_misread(grid)
            if session.broke:
                yield broke(session)
            elif (is_seldom or _says_as_much_for_another_move(each, showings)) and not sign and not is_doubtful:
                yield failed(f"{when}, the program does not print {what}{each.move and ', ' + each.move}.", session)
            else:
                yield review(f"{when}, it is not clear whether the program prints {what}.", session)


def _is_named(showing: Showing, grid: Grid) -> bool:
    """Whether the round names the move: in words, misspelt or not, or by the letters that the player types."""
    text = "\n".join(showing.clauses)
    words = re.findall(r"(?<![\w(])(?<!\w['\N{RIGHT SINGLE QUOTATION MARK}])\w+", text.lower())
    misspelt = [move for move in MOVES if get_close_matches(move, words, cutoff=LIKENESS)]
    named = {*moves_in(text), *misspelt, *map(grid.game.move_named, words)} - {""}
    return showing.move in named if showing.move else bool(named - {showing.other_move})


def _is_shown_for_both(showing: Showing, showings: list[Showing]) -> bool:
    """Whether a tie shows the move once, and says that it is the other side's too."""
    ties = {plain(each.reply.text) for each in showings if each.move == each.other_move}
    return showing.move == showing.other_move and _speaks_of_both(showing) and len(ties) == len(MOVES)


def _speaks_of_both(showing: Showing) -> bool:
    """Whether it says that both chose alike, or names both sides as it says what was chosen."""
    return any(
        WORDS.says("chose", clause)
        and (WORDS.says("alike", clause) or (WORDS.says("player", clause) and WORDS.says("opponent", clause)))
        for clause in showing.clauses
    )


def _may_be_implied(showing: Showing, grid: Grid) -> bool:
    """Whether the move may be given by "we chose the same", or by the move's number in the menu."""
    is_tie = showing.move == showing.other_move
    is_alike = _speaks_of_both(showing) or any(WORDS.says("copied", clause) for clause in showing.clauses)
    return (is_tie and is_alike) or grid.game.keys.get(showing.move) in showing.tokens


def _has_words_of_its_own(showing: Showing, showings: list[Showing]) -> bool:
    """Whether it has a word or a line of a picture that comes with no other move of that side."""
    elsewhere = {token for each in showings if each.move != showing.move for token in _tokens(each.reply.text)}
    own = [token for token in _tokens("\n".join(showing.clauses)) if token not in elsewhere]
    is_new = any(token.isalpha() or not re.search(r"[^\W_]", token) for token in own if not moves_in(token))
    return (
        bool(showing.move and elsewhere)
        and is_new
        and not (showing.reply.session.broke or _names_a_third_move(showing))
    )


def _sign(group: list[Showing]) -> set[str]:
    """What stands for a move whatever the other side does: a nickname, a misspelling or a picture.

    No word for a result can, since each move wins, loses and ties once.
    """
    return set.intersection(*(showing.tokens for showing in group)) if len(group) > 1 else set()


def _menu_number(group: list[Showing], grid: Grid) -> set[str]:
    """The move's number in the menu, if that keeps one place in the replies. It may be lost among equal scores."""

    def places(reply: Reply, move: str) -> set[int]:
        key = grid.game.keys.get(move)
        return {place for place, digits in enumerate(re.findall(r"\d+", reply.text)) if digits == key}

    own = [
        places(each.reply, each.move).difference(*(places(rival, each.move) for rival in each.rivals)) for each in group
    ]
    return {grid.game.keys[group[0].move]} if len(own) > 1 and set.intersection(*own) else set()


def _is_readable(sign: set[str], grid: Grid) -> bool:
    """Whether a sign tells the player anything. A bare number does only where the menu is numbered too."""
    numbered = all(key.isdigit() for key in grid.game.keys.values())
    return any(numbered or not re.search(r"\d", token) for token in sign)


def _names_a_third_move(showing: Showing) -> bool:
    return bool(showing.move and set(moves_in("\n".join(showing.clauses))) - {showing.move, showing.other_move})


def _says_as_much_for_another_move(showing: Showing, showings: list[Showing]) -> bool:
    wording = list(map(plain, showing.clauses))
    others = (
        each for each in showings if each.reply is not showing.reply and (each.move != showing.move or not each.move)
    )
    return not wording or any(list(map(plain, each.clauses)) == wording for each in others)


def _tokens(text: str) -> Counter[str]:
    return Counter([*(line.strip() for line in text.splitlines() if line.strip()), *re.findall(r"\w+|[^\w\s]+", text)])
