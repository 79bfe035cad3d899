import pytest

from playgrade.play import Decided, find_game
from support import program_of

MOVES = list("123456")
GAME = """
taken = []
while len(taken) < 3:
    move = input("Move? ")
    while move in taken:
        move = input("Taken, try again: ")
    taken.append(move)
    print(*("#" if each in taken else "." for each in "123456"))
while input("One more? (y/n) ") != "n":
    input("Move? ")
"""


@pytest.mark.parametrize(
    ("opening", "route"),
    [
        ("", []),
        ("a, b = input('Name? '), input('Other name? ')\nassert a != b", ["Zadie", "Quillon"]),
        ("while input('X or O? ') not in ('X', 'O'):\n    print('No.')", ["X"]),
        ("a, b = input('First, X or O? '), input('Second, X or O? ')\nassert a != b", ["X", "O"]),
        ("while (c := input('1. Rules\\n2. Play\\n')) != '2':\n    print('Rules' if c == '1' else 'Eh?')", ["2"]),
    ],
)
def test_the_opening_is_passed_and_one_game_is_played(opening, route):
    with program_of(opening + GAME) as program:
        game = find_game(program, MOVES)
        assert list(game.route) == route
        replies = game.play(game.start(), "112345")
        assert [reply.goes_on for reply in replies] == [True, True, True, False]
        assert replies[-1].is_last


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("while True:\n    input('Move? ')\n    print('No.')", "review"),
        ("print('Hit' if int(input('Move? ')) % 2 else 'Miss')", "fail"),
        ("if hash(input('Password: ')) != 7:\n    print('Wrong')", "review"),
    ],
)
def test_without_a_game_only_an_end_after_one_move_fails(source, status):
    with program_of(source) as program:
        with pytest.raises(Decided) as decided:
            find_game(program, MOVES)
        assert decided.value.verdict.status == status
