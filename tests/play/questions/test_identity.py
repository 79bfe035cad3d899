import pytest

from playgrade.play import is_pause, question_key, same_question
from support import program_of

HELPER = """
    def ask(words):
        return input(words)
    for player in (1, 2):
        ask("Player %d: " % player)
    ask("Player 2: ")
"""
RECURSIVE = """
    def again():
        play()
    def play():
        input("Your move: ")
        again()
    play()
"""


def turns(source, count):
    with program_of(source) as program:
        return program.play(["x"] * count).turns


@pytest.mark.parametrize(
    ("by", "expected"), [("place", [True, False]), ("words", [True, True]), ("exact", [False, False])]
)
def test_each_strictness(by, expected):
    first, second, third = turns(HELPER, 2)
    assert [same_question(first, second, by=by), same_question(second, third, by=by)] == expected


def test_recursion_comes_back_to_the_same_place():
    assert len({question_key(turn, by="exact") for turn in turns(RECURSIVE, 3)}) == 1


def test_an_ending_is_no_question():
    last = turns(HELPER, 3)[-1]
    assert question_key(last) is None
    assert not same_question(last, last)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("input('Weiter...')", True),
        ("rounds = 1; input()", True),
        ("if True: input()", True),
        ("age: str = input()\nprint(age)", False),
        ("wait = input('Weiter...')", True),
        ("key = input('Press Enter to go on')\nprint(key)", True),
        ("who = input('Wer? ')\nprint(f'Hallo {who}')", False),
        ("if input('Press Enter to go on, or q to quit') == 'q':\n    print('Bye')", False),
        ("age = int(input('Type your age and press Enter'))", False),
    ],
)
def test_a_pause_is_a_question_whose_answer_makes_no_difference(source, expected):
    with program_of(source) as program:
        assert is_pause(program, program.play([]).last) == expected
