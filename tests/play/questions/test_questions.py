import pytest

from playgrade.play import Prompt, Turn, read_question, would_leave
from playgrade.run.messages import Observations


def question(reply):
    return read_question(Turn(None, reply, Prompt("", ()), (), Observations()))


@pytest.mark.parametrize(
    ("reply", "offers"),
    [
        ("1. North\n2. South\n> ", {"1": "North", "2": "South"}),
        ("1.North 2.South 3.Stay ", {"1": "North", "2": "South", "3": "Stay"}),
        ("1 = tea, 2 = milk, 3 = quit: ", {"1": "tea", "2": "milk", "3": "quit"}),
        ("Go A) north B) south: ", {"A": "north", "B": "south"}),
        ("[N]orth or [S]outh?", {"N": "North", "North": "North", "S": "South", "South": "South"}),
        ("Do you want to Run (R), Hide (H) or Wait(W)?", {"R": "Run", "H": "Hide", "W": "Wait"}),
        ("(1) tea or (2) milk", {"1": "tea", "2": "milk"}),
        ("Type 't' for tea, 'm' for milk: ", {"t": "tea", "m": "milk"}),
        ("Enter 1 for tea. Enter 2 for milk. ", {"1": "tea", "2": "milk"}),
        ("To rest, enter 1. To march, enter 2.", {"1": "rest", "2": "march"}),
        ("Type go to start or exit to quit", {"go": "start", "exit": "quit"}),
    ],
)
def test_answers_keep_their_meanings(reply, offers):
    assert offers.items() <= question(reply).offers.items()


@pytest.mark.parametrize(
    ("reply", "offers"),
    [
        ("Again? (y/n) ", ["y", "n"]),
        ("Red, green or blue?", ["Red", "green", "blue"]),
        ("Red, green, blue?", ["Red", "green", "blue"]),
        ("Say “Wake up” now.", ["Wake up"]),
        ("Round 9/10\nYour move: ", []),
        ("You have 3 point(s).\nYour move: ", []),
        ("22\n=====\nToo bad\nYour move: ", []),
    ],
)
def test_bare_lists_are_offers_and_scores_are_not(reply, offers):
    assert list(question(reply).offers) == offers


@pytest.mark.parametrize(
    ("reply", "bounds"),
    [
        ("Pick one (1-6): ", (1, 6)),
        ("I chose a number between 5 and 50.\nYour guess? ", (5, 50)),
        ("I chose a number between 5 and 50.\nWhat is your name? ", None),
        ("You lead 1 to 3.\nYour move? ", None),
    ],
)
def test_bounds(reply, bounds):
    assert question(reply).bounds == bounds


def test_kinds_of_question():
    assert question("What should I call you?").asks_name
    assert question("Press ENTER to continue").is_pause
    assert question("Would you like to play?").asks_yes_or_no
    assert not question("How many would you like?").asks_yes_or_no


def test_an_answer_leaves_by_its_own_word_or_by_its_label():
    menu = question("1) Play\n2) Exit\nAre you sure? Type 'y' or 'n': ")
    assert [would_leave(menu, answer) for answer in ("1", "2", "y", "n")] == [False, True, False, True]
