"""Plays both sides of tic-tac-toe. A keypad has the same lines as rows from the top, so no game depends on which."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, zip_longest

from playgrade import play
from playgrade.play import Program, Reply, Verdict, failed, review, worst

SQUARES = "123456789"
LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]
DRAWS = ["123546879", "519328746", "952146378"]
WIN_ON_FULL_BOARD = "123456879"
WORDS = play.GAME_WORDS.extended({"tie": ["cat'?s game"]})
THREE, FULL = "a player has three in a row", "the board is full"


def has_line(squares: str) -> bool:
    return any(set(line) <= set(squares) for line in LINES)


def game_holding(three: str, side: int) -> str:
    """Moves by which the first player (0) or the second (1) takes these squares, while the other makes no line."""
    free = [square for square in SQUARES if square not in three]
    other = next(each for each in map("".join, combinations(free, 2 + side)) if not has_line(each))
    pairs = zip_longest(*((other, three) if side else (three, other)), fillvalue="")
    return "".join(map("".join, pairs))


WINS = [(game_holding(line, side), side) for line in LINES for side in (0, 1)] + [(WIN_ON_FULL_BOARD, 0)]


@play.once_per_program
def game_of(program: Program) -> play.Game:
    return play.find_game(program, list(SQUARES))


@play.once_per_program
def moves(program: Program, squares: str) -> list[Reply]:
    return game_of(program).play(game_of(program).start(), squares)


def judge_end(program: Program, squares: str, why: str = THREE) -> Verdict | None:
    return play.judge_end(moves(program, squares), len(squares), why)


def drawing(text: str) -> list[str]:
    """The lines that have no words."""
    return [line for line in text.splitlines() if line.strip() and not re.search(r"[^\W\d_xXoO]{2}", line)]


def marks(program: Program) -> list[str]:
    """The letter that each of the two players adds to the board, or nothing where none is seen."""
    counts = [Counter(re.findall("[A-Z]", "".join(drawing(reply.shown)).upper())) for reply in moves(program, "1234")]
    return ["".join(counts[at] - counts[at - 1]) if at < len(counts) else "" for at in (2, 3)]


@play.once_per_program
def sound_wins(program: Program) -> list[tuple[str, int]]:
    """The won games that end when they should. One of those, or two marks on the board, shows that moves are taken."""
    sound = [(squares, side) for squares, side in WINS if not judge_end(program, squares)]
    if not sound and not all(marks(program)):
        raise play.Decided(review("The moves were not seen to be taken.", moves(program, WINS[0][0])[-1].session))
    return sound


def addressed(program: Program, side: int) -> str:
    """How the program names a player: by their mark, and in the lines that ask for their move."""
    reply = moves(program, "1234")[1:][side : side + 1]
    asking = (
        re.findall(r"(?im)^.*\b(?:turn|chance|choose|enter|pick|select|your)\b.*$", reply[0].shown) if reply else []
    )
    return " ".join([marks(program)[side], *asking])


def board(program: Program) -> Verdict:
    """Games that differ in an earlier move must look different, and the two players' squares too."""
    sound_wins(program)
    games = [moves(program, square + "5") for square in SQUARES if square != "5"] + [moves(program, "51")]
    for one, other in combinations(games, 2):
        if len(one) == len(other) == 2 and one[1].shown == other[1].shown:
            first, second = (" and ".join(game[1].session.typed[-2:]) for game in (one, other))
            return failed(f"The screen is the same after {first} as after {second}.", one[1].session)
    if all(len(game) == 2 and drawing(game[1].shown) for game in games):
        return play.passed()
    return review("No board was recognised.", games[0][-1].session)


def lines(program: Program) -> Verdict:
    """Each line ends the game, for either player, and no other three squares do."""

    def faults() -> Iterator[Verdict | None]:
        yield from (judge_end(program, squares) for squares, _ in WINS[:-1])
        for three in map("".join, combinations(SQUARES, 3)):
            if not has_line(three) and not (game := moves(program, game_holding(three, 0)))[-1].goes_on:
                yield play.judge_end(game, len(game) + 1, THREE)

    sound_wins(program)
    return worst(faults())


def winner(program: Program) -> Verdict:
    def fault(squares: str, side: int) -> Verdict | None:
        others = [moves(program, each) for each, other in sound_wins(program) if other != side]
        sides = addressed(program, side), addressed(program, 1 - side)
        return play.judge_result(moves(program, squares), "win", others, words=WORDS, sides=sides)

    if not sound_wins(program):
        return review("No game was seen to be won.", moves(program, WINS[0][0])[-1].session)
    return worst(fault(squares, side) for squares, side in sound_wins(program))


def draw(program: Program) -> Verdict:
    wins = [moves(program, squares) for squares, _ in sound_wins(program) if squares != WIN_ON_FULL_BOARD]
    # A game that stops before the board is full has met a false line, which `lines` charges for.
    full = [squares for squares in DRAWS if len(moves(program, squares)) == len(squares)] or DRAWS
    return worst(
        judge_end(program, squares, FULL) or play.judge_result(moves(program, squares), "tie", wins, words=WORDS)
        for squares in full
    )


def taken_square(program: Program) -> Verdict:
    """A game with refused moves in it must end like its twin without them."""

    def faults(squares: str) -> Iterator[Verdict | None]:
        twin = moves(program, squares)[-1]
        # Once the other player's square, and once one's own; for each player; and many times over.
        for at, again in ((1, squares[0]), (2, squares[1]), (2, squares[0]), (3, squares[1]), (3, squares[0] * 12)):
            typed = squares[:at] + again + squares[at:]
            last = moves(program, typed)[-1]
            if fault := judge_end(program, typed):
                why = f"Square {again[0]} was taken, so typing it again should change nothing. {fault.message}"
                yield failed(why, last.session) if fault.status == "fail" else fault
            elif drawing(last.shown)[-len(drawing(twin.shown)) :] != drawing(twin.shown) and drawing(twin.shown):
                yield failed(f"Typing the taken square {again[0]} changes the board.", last.session)
            elif play.read_winner(last.shown).result != play.read_winner(twin.shown).result:
                yield failed(f"Typing the taken square {again[0]} changes who is said to have won.", last.session)

    if not sound_wins(program):
        return review("No game was won, so taken squares were not tried.", game_of(program).opening)
    return worst(fault for squares, _ in sound_wins(program)[:2] for fault in faults(squares))
