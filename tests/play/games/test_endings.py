import pytest

from playgrade.play import Game, judge_end, judge_result
from support import program_of

LOOP = "print('A new game')\nfor turn in range({}):\n    move = input('Move? ')\n"


def played(program, moves):
    game = Game(program, program.play([]))
    return game.play(game.start(), moves)


def status(verdict):
    return verdict.status if verdict else "pass"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (LOOP.format(3), "pass"),
        (LOOP.format(2), "fail"),
        (LOOP.format(4), "fail"),
        (LOOP.format(3) + "1 / 0", "fail"),
        (LOOP.format(2) + "print(input('Colour? '))\nwhile True: print(input('Size? '))", "review"),
        ("while True:\n    " + LOOP.format(3).replace("\n", "\n    "), "pass"),
    ],
)
def test_a_game_must_end_on_the_given_move(source, expected):
    with program_of(source) as program:
        assert status(judge_end(played(program, "abc"), 3, "three moves are made")) == expected


@pytest.mark.parametrize(
    ("won", "lost", "sides", "expected"),
    [
        ("You win", "You lose", None, "pass"),
        ("Hurra", "Schade", None, "pass"),
        ("You lose", "You win", None, "fail"),
        ("Bye", "Bye", None, "fail"),
        ("apple", "Schade", None, "fail"),
        ("\N{PARTY POPPER}", "Schade", None, "review"),
        ("Player 2 wins", "Player 1 wins", ("Player 2, move", "Player 1, move"), "pass"),
        ("Player 2 wins", "Player 1 wins", ("X", "O"), "pass"),
        ("O wins", "X wins", ("X", "O"), "fail"),
        ("We have a winner", "We have a winner", ("X", "O"), "fail"),
        ("You win", "You win", ("X", "O"), "review"),
    ],
)
def test_a_result_is_told_by_its_words_or_by_contrast(won, lost, sides, expected):
    with program_of(LOOP.format(2) + f"print({won!r} if move == 'w' else {lost!r})") as program:
        verdict = judge_result(played(program, "aw"), "win", [played(program, "al")], sides=sides, secrets=["apple"])
        assert status(verdict) == expected
