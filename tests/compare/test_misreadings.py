"""Replies that are easy to misread: each has a right program that must not be docked, or a fault that must be seen."""

import pytest

from compare import labs
from compare.exercise import result, solution, status
from support import with_edits

SHIFT = (
    'print("Code:", "".join(chr(ord(c) + 1) if "a" <= c < "z" else c for c in input()))',
    """inputs = [{ one_of = ["b", "y", "hi y", "no, sir", "ok!", "lazy", "fez"] }]""",
)
SHIFTED = "t = ''.join(chr(ord(c) + 1) if 96 < ord(c) < 122 else c for c in input())\n"
INCHES = "n = int(input())\ny, f, i = n // 36, n % 36 // 12, n % 12\n"
LENGTH = (INCHES + 'print("That is", y, "yards", f, "feet", i, "inches")', "inputs = [{ one_of = [5, 14, 48, 99] }]")
ROWS = "for n in range(1, int(input()) + 1):\n    "
TRIANGLE = (ROWS + "print(*range(1, n + 1))", "inputs = [{ integer = [1, 4] }]")
HALVE = "n = int(input())\nxs = [n >> i for i in range(n.bit_length())]\n"
HALVES = (HALVE + "print(xs)", "inputs = [{ one_of = [6, 9, 20] }]")
TWO = "a, b = int(input('Score? ')), int(input('Score? '))\n"
DUEL = (TWO + 'print("Team 1 wins" if a > b else "Team 2 wins")', "inputs = [{ one_of = [4, 8] }, { one_of = [5, 6] }]")
RULES = "t = input()\nshort, plain = len(t) < 3, t.isalpha()\n"
CODE = (
    RULES
    + 'if short: print("Too short")\nif plain: print("Needs a digit")\nif not short and not plain: print("Valid")',
    """inputs = [{ one_of = ["x", "x1", "xyz", "xy1"] }]""",
)
TOLD = 'if short: print("Use 3 keys")\nif plain: print("Add digit")\nprint("Invalid" if short or plain else "Valid")'
SEASON = (
    'n = int(input())\nprint(["Spring", "Summer"][n] if n < 2 else "Unknown season")',
    "inputs = [{ integer = [0, 3] }]",
)
UNIT = (
    'unit, n = input("Unit: "), int(input("Amount: "))\nprint(n * 12 if unit == "ft" else n * 36)',
    'inputs = [{ one_of = ["ft", "yd"] }, { integer = [1, 3] }]',
)
SIDES = "w, h = int(input()), int(input())\n"
SAME = (TWO + 'print("Same" if a == b else "Different")', "inputs = [{ integer = [1, 2] }, { integer = [1, 2] }]")
HEX = ('print(f"{int(input()):x}")', "inputs = [{ one_of = [10, 31, 171] }]")
NO_INPUT = ("print(sum(range(30)))", "inputs = []")
MOOD = ('print({"up": "+", "down": "-"}[input()])', 'inputs = [{ one_of = ["up", "down"] }]\nwording = "fixed"')
PRICE = (
    'if (item := input()) != "air":\n    print("Price:", len(item))',
    'inputs = [{ one_of = ["air", "tea", "cake"] }]\nwording = "fixed"',
)


@pytest.mark.parametrize(
    ("lab", "program", "wanted"),
    [
        (SHIFT, SHIFTED + "print(t)", "pass"),
        (SHIFT, SHIFTED + "print(t.replace(',', ''))", "fail"),
        (LENGTH, INCHES + 'print("You have", i, "inches", f, "feet", y, "yards")', "pass"),
        (LENGTH, INCHES + 'for x, u in (y, "yards"), (f, "feet"), (i, "inches"):\n    if x: print(x, u)', "review"),
        (
            labs.RECTANGLE,
            SIDES + 'print("Perimeter of", w, "is", w * h)\nprint("Area of", w, "is", 2 * (w + h))',
            "fail",
        ),
        (TRIANGLE, ROWS + "print(*range(1, n + 1), sep='')", "pass"),
        (TRIANGLE, ROWS + "print(*range(1, n + 1), end=' ')", "fail"),
        (HALVES, HALVE + "print('From', n)\nfor at, x in enumerate(xs[1:]):\n    print('Step', at, 'is', x)", "review"),
        (DUEL, TWO + 'print("Team 1 wins" if a > b else "The second team wins")', "pass"),
        (DUEL, 'x, y = input("Name? "), input("Other name? ")\n' + TWO + 'print(x if a > b else y, "wins")', "pass"),
        (DUEL, TWO + 'print("Team 2 wins" if a > b else "Team 1 wins")', "fail"),
        (CODE, RULES + TOLD, "pass"),
        (SEASON, 'n = int(input())\nprint("Season: " + ["Spring", "Summer"][n] if n < 2 else "Error")', "pass"),
        (UNIT, 'n = int(input())\nprint(n * 12 if input() == "ft" else n * 36)', "pass"),
        (UNIT, 'k = input("1. Feet\\n2. Yards\\n")\nprint(int(input()) * {"1": 12, "2": 36}.get(k, 0))', "review"),
        (SAME, TWO + 'print(a, b, "different")', "fail"),
        (HEX, "print(hex(int(input())))", "pass"),
        (NO_INPUT, "for n in range(32):\n    print(sum(range(n)))", "fail"),
        (labs.COUNTING_GAME, ROWS + 'print(n, "fizz " * (n % 3 == 0) + "buzz" * (n % 5 == 0))', "pass"),
        (MOOD, 'print("Mood:", "+" if input() == "up" else "-")', "pass"),
        (PRICE, 'item = input()\nprint("Price:", None if item == "air" else len(item))', "fail"),
    ],
)
def test_the_verdict(lab, program, wanted):
    assert status(lab, program) == wanted


def test_a_long_list_names_the_first_item_that_differs():
    lab = ("print(*range(0, 90, 3))", "inputs = []")
    assert 'Item 30 should be "87", but is absent.' in result(lab, "print(*range(0, 87, 3))").message


def test_a_program_that_prints_too_much_to_read_goes_to_a_person(monkeypatch):
    monkeypatch.setattr("playgrade.compare.judging.script.MAX_EXTRA_OUTPUT", 1000)
    check = result(HALVES, HALVE + "print('.' * 800)\nprint(xs)")
    assert (check.status, check.message) == ("review", "The program prints so much that only 2 of 3 cases were read.")


def test_two_texts_are_tried_with_the_same_letters():
    lab = ("print(sorted(input()) == sorted(input()))", "inputs = [{ matches = '[a-z]{5}' }, { matches = '[a-z]{5}' }]")
    pairs = [case.typed for case in solution(lab).cases]
    assert any(set(one) == set(other) and sorted(one) != sorted(other) for one, other in pairs)


RATED = """
import random
word = random.choice(["cat", "dog", "tea"])
for _ in range(3):
    if (guess := input("Guess: ")) == word:
        print("Correct")
        break
    print("".join("X" if a == b else "O" if a in word else "-" for a, b in zip(guess, word)))
else:
    print("The word was", word)
"""
HINTED = """
import random
secret = random.randint(1, 20)
for left in (2, 1, 0):
    if (guess := int(input("Guess: "))) == secret:
        print("Correct")
        break
    print("Too high" if guess > secret else "Too low")
else:
    print("You lose")
"""
WORDS, NUMBERS = "{ matches = '[a-t]{3}', repeat = true }", "{ integer = [1, 20], repeat = true }"


@pytest.mark.parametrize(
    ("reference", "entry", "edits", "wanted"),
    [
        (
            RATED,
            WORDS,
            {'"".join("X"': '" ".join("#"', "Correct": "You got the word", "The word was": "You lose:"},
            "pass",
        ),
        (RATED, WORDS, {'"X" if a == b else ': ""}, "fail"),
        (HINTED, NUMBERS, {'print("Too high"': 'left and print("Too high"'}, "pass"),
    ],
    ids=["other symbols and words", "a wrong symbol", "no hint after the last move"],
)
def test_a_game_s_hints_and_endings(reference, entry, edits, wanted):
    assert status((reference, f"inputs = [{entry}]"), with_edits(reference, edits)) == wanted
