"""Programs that shuffle the deck themselves."""

import pytest

from support.blackjack import changed, not_passed

SWAP = "deck[at], deck[other] = deck[other], deck[at]"
SHUFFLES = {
    "down": f"for at in range(51, 0, -1):\n        other = random.randint(0, at); {SWAP}",
    "up": f"for at in range(52):\n        other = random.randrange(at, 52); {SWAP}",
    "moving": "deck = [deck.pop(random.randrange(len(deck))) for _ in range(52)]",
    "forwards": f"for at in range(52):\n        other = random.randrange(52); {SWAP}",
    "backwards": f"for at in range(51, -1, -1):\n        other = random.randrange(52); {SWAP}",
    "pairs": f"for _ in range(60):\n        at, other = random.randrange(52), random.randrange(52); {SWAP}",
}


def shuffled(how, edits=()):
    return changed({"random.shuffle(deck)": how, **dict(edits)})


@pytest.mark.parametrize("pattern", SHUFFLES)
def test_the_shuffle_is_steered_well_enough_to_find_a_fault(pattern):
    source = shuffled(SHUFFLES[pattern], {"worth(house) < 17": "worth(house) < 16"})
    assert not_passed(source, ["bust", "dealer-17"]) == {"dealer-17": "fail"}


def test_a_later_round_and_the_other_end_of_the_deck():
    assert not_passed(shuffled(SHUFFLES["down"], {"deck.pop()": "deck.pop(0)"}), ["replay", "deck-52"]) == {}


def test_one_that_cannot_be_steered_goes_to_a_person():
    source = shuffled(SHUFFLES["pairs"].replace("range(60)", "range(200)"))
    assert not_passed(source, ["plays", "winner"]) == {"plays": "review", "winner": "review"}
