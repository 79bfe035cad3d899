"""Games with a secret, with rolls, and with constants that the handout leaves free."""

import zipfile
from io import BytesIO

import pytest

from compare.exercise import exercise, result, status
from playgrade.bundling.students import student_bundle
from playgrade.errors import UsageError
from playgrade.rubric.locate import find_assignment
from support import with_edits, write_files

WORD_REFERENCE = """
import random
LIVES = 4
word, tried, lives = random.choice(["apple", "sky"]), set(), LIVES
while True:
    letter = input("Letter: ")
    lives -= letter not in word and letter not in tried
    tried.add(letter)
    if set(word) <= tried or not lives:
        break
    print(*(each if each in tried else "_" for each in word))
print("You win!" if lives else "You lose.")
"""
LETTERS = "inputs = [{ matches = '[a-z]', repeat = true }]\n"
WORD = (WORD_REFERENCE, LETTERS + "vary = { LIVES = [3, 5] }")
WORD_GAME = """
from random import randint
name = input("Your name? ")
words = ["noon", "cat", "bee"]
secret = words[randint(0, 2)].upper()
shown, misses = ["-"] * len(secret), set()
while "-" in shown and len(misses) < 5:
    guess = input(f"{''.join(shown)} Guess: ").upper()
    shown = [a if a == guess else b for a, b in zip(secret, shown)]
    misses |= {guess} - set(secret)
print("Out of tries, sorry" if "-" in shown else "Congratulations")
input("Play again? (y/n) ")
"""
DIGITS = (
    """
    import random
    secret = "".join(random.sample("123456", 3))
    while (guess := input("Guess: ")) != secret:
        placed = sum(a == b for a, b in zip(guess, secret))
        print("Placed:", placed, "Elsewhere:", len(set(guess) & set(secret)) - placed)
    print("You win")
    """,
    r"inputs = [{ matches = '(?!.*(.).*\1)[1-6]{3}', repeat = true }]",
)
DIGITS_GAME = """
import random
code = []
while len(code) < 3:
    if (digit := random.randint(1, 6)) not in code:
        code.append(digit)
while (guess := [int(each) for each in input("> ")]) != code:
    hits = sum(a == b for a, b in zip(guess, code))
    print(len(set(guess) & set(code)) - hits, "elsewhere and", hits, "placed")
print("You won!")
"""
SWAPPED = {'"elsewhere and", hits, "placed"': '"placed and", hits, "elsewhere"'}
OTHER_TERMS = with_edits(DIGITS[0], {'"Placed:", placed, "Elsewhere:"': '"Elsewhere:", placed, "Placed:"'})
EITHER_WAY = (DIGITS[0], DIGITS[1] + '\nalso = ["other.py"]', "main.py", OTHER_TERMS)
NUMBER = (
    """
    import random
    secret = random.randint(1, 20)
    while (guess := int(input("Guess: "))) != secret:
        print("Too high" if guess > secret else "Too low")
    print("Right!")
    """,
    "inputs = [{ integer = [1, 20], repeat = true }]",
)
NUMBER_GAME = """
import random
n = random.randrange(20) + 1
guess = int(input("First guess? "))
while guess != n:
    print(guess, "is too high." if guess > n else "is too low.")
    guess = int(input("Try again: "))
print("You got it")
"""
ROLLS = (
    """
    import random
    total = 0
    while total < 12:
        input("Enter to roll: ")
        total += random.randint(1, 6)
        print("Total:", total)
    """,
    'inputs = [{ one_of = [""], repeat = true }]',
)
ROLLS_GAME = """
from random import choice
rolls = []
while sum(rolls) < 12:
    input("Press Enter")
    rolls.append(choice([6, 5, 4, 3, 2, 1]))
    print("You threw", rolls[-1], "and have", sum(rolls))
"""


@pytest.mark.parametrize(
    ("lab", "program", "edits", "wanted"),
    [
        (WORD, WORD_GAME, {}, "pass"),
        (WORD, WORD_GAME, {"< 5": "< 8"}, "fail"),
        (WORD, WORD_GAME, {"''.join(shown)": "''.join(shown[:-1]) + '-'"}, "fail"),
        (WORD, WORD_GAME, {'"Out of tries, sorry" if': '"You win" if', '"Congratulations"': '"You lose"'}, "fail"),
        (WORD, WORD_GAME, {"words[randint(0, 2)]": "words[0]"}, "review"),
        ((WORD_REFERENCE, LETTERS), WORD_GAME, {}, "review"),
        (DIGITS, DIGITS_GAME, {}, "pass"),
        (DIGITS, DIGITS_GAME, {") - hits,": "),"}, "fail"),
        (DIGITS, DIGITS_GAME, SWAPPED, "review"),
        (EITHER_WAY, DIGITS_GAME, SWAPPED, "pass"),
        (NUMBER, NUMBER_GAME, {}, "pass"),
        (NUMBER, NUMBER_GAME, {'guess = int(input("First': 'print(n)\nguess = int(input("First'}, "review"),
        (NUMBER, NUMBER_GAME, {"guess > n": "guess < n"}, "fail"),
        (NUMBER, NUMBER_GAME, {"guess != n": "guess != n + 100"}, "review"),
        (ROLLS, ROLLS_GAME, {}, "pass"),
        (ROLLS, ROLLS_GAME, {"< 12": "<= 12"}, "fail"),
        (ROLLS, ROLLS_GAME, {"choice([6, 5, 4, 3, 2, 1])": "choice([1, 2, 3]) + choice([0, 3])"}, "review"),
    ],
)
def test_a_game_is_judged_with_the_luck_that_the_program_had(lab, program, edits, wanted):
    assert status(lab, with_edits(program, edits)) == wanted


def test_feedback_names_the_program_s_own_secret():
    message = result(NUMBER, with_edits(NUMBER_GAME, {"guess > n": "guess > n + 1"})).message
    assert message.startswith("With the secret ")


def test_vary_frees_a_constant_within_its_range():
    lab = ('FEE = 2\nprint("Total:", int(input()) + FEE)', "inputs = [{ integer = [1, 5] }]\nvary = { FEE = [1, 4] }")
    assert [status(lab, f"print(int(input()) + {fee})") for fee in (1, 4, 5)] == ["pass", "pass", "fail"]


@pytest.mark.parametrize(
    ("vary", "complaint"), [("LIFE = [3, 5]", "`vary` names LIFE"), ("LIVES = [1, 99]", "more than 32 combinations")]
)
def test_a_wrong_vary_is_refused(vary, complaint):
    with pytest.raises(UsageError, match=complaint):
        exercise(WORD_REFERENCE, f"{LETTERS}vary = {{ {vary} }}")


def test_a_students_bundle_holds_no_reference_for_a_game_with_a_secret(tmp_path):
    rubric = f'format = 1\nfiles = ["a.py"]\n[[check]]\nid = "a"\npoints = 1\ncompare = "a.py"\n{NUMBER[1]}'
    write_files(tmp_path, {"specs/a/rubric.toml": rubric, "reference/a/a.py": NUMBER[0]})
    with zipfile.ZipFile(BytesIO(student_bundle(find_assignment(str(tmp_path / "specs/a"))))) as bundle:
        text = b"".join(map(bundle.read, bundle.namelist()))
    assert b"randint" not in text
    assert b"when your instructor grades it" in text
