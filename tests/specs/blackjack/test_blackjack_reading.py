import pytest

from playgrade.play import Instance
from playgrade.rubric.players import load_player
from support import PROJECT

SPEC = PROJECT / "specs" / "blackjack"
read_result = load_player(SPEC, "words.py:read_result")
sentences = load_player(SPEC, "words.py:sentences")
notations = load_player(SPEC, "cards.py:notations")

SAID = {
    "win": [
        "Dealer busts!",
        "You defeated the dealer.",
        "Zadie is the winner",
        "Winner: Player 1",
        "You were closer than the dealer and won",
        "Bust!\nYou win $10.",
        "Your turn is over. The house loses",
        "Congratulations!",
    ],
    "loss": [
        "The dealer has beaten you",
        "You have been beaten.",
        "Sorry, you went over 21",
        "The winner is the house",
        "BUST",
        "Dealer wins! Wins: 3 Losses: 0",
    ],
    "tie": ["Draw", "Nobody wins.", "It's a draw!", "Dealer and player tie! PUSH"],
    None: ["You draw a 5 of Hearts", "Dealer draws: 7", "An ace counts 1 if you would bust", "Bob wins", "I win"],
}


@pytest.mark.parametrize(("text", "result"), [(text, result) for result, texts in SAID.items() for text in texts])
def test_announcements(text, result):
    assert read_result(sentences(text)) == result


LETTERS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
NAMES = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King".split()  # noqa: SIM905


@pytest.mark.parametrize(
    "ace_to_king",
    [
        [f"{letter}S" for letter in LETTERS],
        [f"S{letter}" for letter in "A23456789TJQK"],
        [f"{name} of Hearts" for name in NAMES],
        [(3, number) for number in range(1, 14)],
        [14, *range(2, 14)],
        [Instance("Card", (("value", min(at + 1, 10)), ("name", name))) for at, name in enumerate(NAMES)],
        [chr(0x1F0A0 + place) for place in range(1, 15) if place != 12],
    ],
)
def test_cards_are_read_in_any_form(ace_to_king):
    assert [notations(ace_to_king)[0].rank(card) for card in ace_to_king] == list(range(1, 14))


def test_other_lists_are_not_cards():
    assert notations(["red", "green", "blue", "pink", "grey", "teal", "cyan", "lime"]) == []
    assert notations(range(100)) == []
