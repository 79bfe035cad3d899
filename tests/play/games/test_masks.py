import random

import pytest

from playgrade.play import read_masks

LAYOUTS = [
    "".join,
    " ".join,
    "\n".join,
    repr,
    lambda cells: f"The word is {''.join(cells)}.",
    lambda cells: f"Good, there is a {' '.join(cells)} Guess again: ",
    lambda cells: "[" + "][".join(cells) + "]",
    lambda cells: "So far: " + "".join(cells).replace("_", "_ ") + " left",
    lambda cells: "Word is " + "".join(cells).replace("_", " _ "),
]


@pytest.mark.parametrize("seed", range(60))
def test_a_masked_word_is_read_back_in_any_layout(seed):
    chance = random.Random(seed)
    word = chance.choice(["banana", "sky", "level", "crocodile"])
    found = set(chance.sample(sorted(set(word)), chance.randint(0, 2)))
    hidden, case = chance.choice("_-*"), chance.choice([str.lower, str.upper])
    shown = LAYOUTS[seed % len(LAYOUTS)]([case(letter) if letter in found else hidden for letter in word])
    assert "".join(letter if letter in found else "_" for letter in word) in read_masks(f"Lives: 3\n{shown}\n", word)


@pytest.mark.parametrize("text", ["a p _ _", "b _ _ _ e", "Wrong guess!", "ap__e_"])
def test_what_is_not_this_word_is_no_mask_of_it(text):
    assert read_masks(text, "apple") == []
