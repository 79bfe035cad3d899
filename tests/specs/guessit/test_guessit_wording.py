"""Hints in many words, each tried both as it should be and the wrong way round."""

import pytest

from playgrade.rubric.players import load_player
from support import PROJECT, program_of

hints = load_player(PROJECT / "specs" / "guessit", "hints.py:hints")

GAME = """
import random
secret = random.randint(1, 100)
while (guess := int(input("Guess: "))) != secret:
    print(f{low!r} if guess < secret else f{high!r})
print("You win!")
"""


def status(low, high):
    with program_of(GAME.format(low=low, high=high)) as program:
        return hints(program).status


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("To low", "To high"),
        ("Too low, go higher", "Too high, go lower"),
        ("Your guess is lower than expected", "Your guess is higher than expected"),
        ("This is less than the actual number", "This is more than the actual number"),
        ("The number is greater than {guess}", "The number is less than {guess}"),
        ("{guess} is smaller than my number", "{guess} is bigger than my number"),
        ("My number is higher than your guess", "My number is lower than your guess"),
        ("The number I'm thinking of is larger", "The number I'm thinking of is smaller"),
        ("You guessed lower", "You guessed higher"),
        ("Guess higher", "Guess lower"),
        ("Your guess should be higher", "Your guess should be lower"),
        ("Not quite, you need to go up", "Not quite, you need to go down"),
        ("Not high enough", "Not low enough"),
        ("Increase your guess", "Lower your guess"),
        ("Your last guess ({guess}) was too small", "Your last guess ({guess}) was too big"),
        ("Demasiado bajo", "Demasiado alto"),
        ("低啦,再高点儿!", "高啦,再低点儿!"),
    ],
)
def test_plain_words_pass_and_fail_when_swapped(low, high):
    assert (status(low, high), status(high, low)) == ("pass", "fail")


@pytest.mark.parametrize(
    ("low", "high"),
    [
        ("Higher...", "Lower..."),
        ("It's higher", "It's lower"),
        ("The number is bigger", "The number is smaller"),
        ("Your number is smaller", "Your number is bigger"),
        ("Low", "High"),
    ],
)
def test_words_that_could_mean_either_go_to_a_person_when_swapped(low, high):
    assert (status(low, high), status(high, low)) == ("pass", "review")
