"""One small, correct game, changed in one way at a time."""

import json
import random

import pytest

from playgrade.programs.hand_in import open_programs
from playgrade.rubric.model import Rubric
from support import submission_of
from support.blackjack import GAME, RULES, changed, not_passed, verdict_of, verdicts
from support.rewriting import rename_variables, scramble_messages

ASK_MOVE = 'move = input("Hit or stand? (h/s) ")'
ASK_AGAIN = '    if input("Play again? (y/n) ") != "y":\n        break\n'
DEAL_HOUSE = "house = [draw(deck), draw(deck)]"
DEALER_DRAWS = "        house.append(draw(deck))"
DEALERS_TURN = "    while worth(house) < 17:"
PLAYERS_TURN = "    while worth(mine) <= 21:"
HIT = "mine.append(draw(deck))"
RESTARTS_UNASKED = {
    ASK_AGAIN: "",
    ASK_MOVE: 'move = input("Hit, stand or quit? (h/s/q) ")\n        if "q" in move:\n            exit()',
}
NO_SHUFFLE = {"    random.shuffle(deck)\n": ""}

QUICK = ["winner", "deck-52"]
CORRECT = {
    "deals from the front": ({"deck.pop()": "deck.pop(0)"}, QUICK),
    "shuffles before each card": ({"return deck.pop()": "random.shuffle(deck)\n    return deck.pop()"}, QUICK),
    "draws again after a repeat": (
        {
            "deck = new_deck()": "deck = []",
            "    return deck.pop()": '    card = random.choice(RANKS), random.choice("CDHS")\n'
            "    if card in deck:\n        return draw(deck)\n    deck.append(card)\n    return card",
        },
        QUICK,
    ),
    "numbers its cards from 0 to 51": (
        {
            '[(rank, suit) for rank in RANKS for suit in "CDHS"]': "list(range(52))",
            "[card[0] for": "[RANKS[card % 13] for",
        },
        ["winner", "aces"],
    ),
    "has six decks": ({'in "CDHS"]': 'in "CDHS"] * 6'}, QUICK),
    "burns a card": ({"deck = new_deck()": "deck = new_deck()\n    draw(deck)"}, ["winner", "dealer-17"]),
    "prints a spare deck first": ({"while True:": "print(new_deck())\nwhile True:"}, ["hole-card"]),
    "deals the second card late": ({DEAL_HOUSE: "house = [draw(deck)]"}, ["dealer-17", "hole-card", "push"]),
    "starts the player with one card": ({"mine = [draw(deck), draw(deck)]": "mine = [draw(deck)]"}, ["winner", "bust"]),
    "complains at another line": (
        {ASK_MOVE: ASK_MOVE + '\n        while move not in ("h", "s"):\n            move = input("Wrong, try again ")'},
        ["winner", "invalid-move"],
    ),
    "offers insurance and doubling": (
        {
            "    while worth(mine) <= 21:": '    if house[0][0] == "A":\n        side = input("Insurance? (y/n) ")\n'
            '    if input("Double down? (y/n) ") == "y":\n        return\n    while worth(mine) <= 21:'
        },
        ["aces", "plays"],
    ),
    "restarts unasked, and quits at the move": (
        RESTARTS_UNASKED,
        ["plays", "bust", "dealer-17", "invalid-move", "replay"],
    ),
    "asks a pair at a line of its own": (
        {
            ASK_MOVE: 'if mine[0][0] == mine[1][0]:\n            move = input("Hit, stand or split? (h/s/p) ")\n'
            "        else:\n            " + ASK_MOVE
        },
        ["winner", "replay"],
    ),
    "prints its announcements among the rules": (
        {"while True:": 'print("Higher total? You win! Equal? Push.")\nwhile True:'},
        ["winner", "push"],
    ),
    "lets the dealer draw first, unseen": (
        {DEAL_HOUSE: DEAL_HOUSE + "\n    while worth(house) < 17:\n        house.append(draw(deck))"},
        ["dealer-17", "bust"],
    ),
    "has a banner and a scoreboard": (
        {ASK_AGAIN: '    print("Beat the dealer and you win! Wins: 0, ties: 0")\n' + ASK_AGAIN},
        ["winner", "push", "bust"],
    ),
    "restarts unasked after a blackjack": (
        {
            **RESTARTS_UNASKED,
            PLAYERS_TURN: '    if worth(mine) == 21:\n        return print("Blackjack, you win!")\n' + PLAYERS_TURN,
        },
        ["aces"],
    ),
    "counts the cards that are left in six decks": (
        {
            **NO_SHUFFLE,
            '[(rank, suit) for rank in RANKS for suit in "CDHS"]': "dict.fromkeys(RANKS, 24)",
            "    return deck.pop()": "    rank = random.choice([rank for rank in deck if deck[rank]])\n"
            "    deck[rank] -= 1\n    return (rank,)",
        },
        ["deck-52"],
    ),
    "burns a card, then picks at random": (
        {"deck = new_deck()": "deck = new_deck()[1:]", "deck.pop()": "deck.pop(random.randrange(len(deck)))"},
        ["deck-52"],
    ),
    "asks something before the dealer's turn": (
        {DEALERS_TURN: '    while input("Raise? (yes/no) ") not in ("yes", "no"):\n        pass\n' + DEALERS_TURN},
        ["dealer-17", "push"],
    ),
    "waits for a key at each of the dealer's cards": (
        {DEALER_DRAWS: '        key = input("Type d to see the dealer draw ")\n' + DEALER_DRAWS},
        ["dealer-17"],
    ),
    "wraps the line that asks": (
        {ASK_MOVE: 'move = (\n            input("Hit or stand? (h/s) ")\n        )'},
        ["bust"],
    ),
    "asks before the first round too": (
        {
            "while True:\n    one_round()\n"
            + ASK_AGAIN: 'new_deck()\nwhile input("Again? (y/n) ") == "y":\n    one_round()'
        },
        ["replay"],
    ),
    "offers another round at what sounds like a pause": (
        {ASK_AGAIN: '    if input("Press Enter to finish ") != "r":\n        break\n'},
        ["replay"],
    ),
    "stops on an empty line": (
        {'input("Play again? (y/n) ") != "y"': 'not input("Again? (y, or nothing) ")'},
        ["replay"],
    ),
    "says that the dealer went over too": (
        {
            '        print("You bust.")': "        if worth(house + [draw(deck)]) > 21:\n"
            '            print("Dealer busts!")\n'
            '        print("Your stake is gone.")'
        },
        ["bust"],
    ),
    "pays at once on two aces": (
        {PLAYERS_TURN: '    if mine[0][0] == mine[1][0] == "A":\n        return print("You win!")\n' + PLAYERS_TURN},
        ["aces"],
    ),
    "hits a soft 17": (
        {"worth(house) < 17": 'worth(house) < 17 or (worth(house) == 17 and worth(house + [("10",)]) == 17)'},
        ["dealer-17", "aces"],
    ),
}

FAULTY = {
    "two opening aces make 22": (
        {"    return points + 10": '    if ranks == ["A", "A"]:\n        return 22\n    return points + 10'},
        "aces",
    ),
    "a king is 13": ({'10 if rank in "JQK"': '13 if rank == "K" else 10 if rank in "JQ"'}, "deck-52"),
    "the dealer chases the player": ({"worth(house) < 17": "worth(house) < worth(mine)"}, "dealer-17"),
    "a win is met with silence": ({'print("You win!")': "pass"}, "winner"),
}
FAULTY_IN_ONE_CHECK = {
    "21 is a bust": ({"mine) <= 21": "mine) < 21", "if worth(mine) > 21": "if worth(mine) >= 21"}, "winner"),
    "the dealer draws only once": ({"while worth(house) < 17": "if worth(house) < 17"}, "dealer-17"),
    "the dealer draws with the player": (
        {"mine.append(draw(deck))": "mine.append(draw(deck)); house.append(draw(deck))"},
        "dealer-17",
    ),
    "a bust is met with silence": ({'print("You bust.")': "pass"}, "bust"),
    "a tie crashes": ({'print("Push.")': 'print("Push at " + worth(mine))'}, "push"),
    "a hit shows the hidden card": ({"mine.append(draw(deck))": "mine.append(draw(deck)); print(house)"}, "hole-card"),
    "nonsense is a hit": ({'move == "h"': 'move != "s"'}, "invalid-move"),
    "there is no way to stop": ({ASK_AGAIN: ""}, "replay"),
    "win and loss are swapped": ({"worth(mine) > worth(house)": "worth(mine) < worth(house)"}, "winner"),
    "no result is ever given": (
        dict.fromkeys(('print("You win!")', 'print("Push.")', 'print("Dealer wins.")', 'print("You bust.")'), "pass"),
        "winner",
    ),
    "a blackjack loses to any 21": (
        {"elif worth(mine) == worth(house)": "elif worth(mine) == worth(house) and not worth(mine[:2]) == 21"},
        "push",
    ),
    "h stands where hit hits": (
        {'move == "h"': 'move == "hit"', 'move == "s"': 'move in ("h", "stand")', " (h/s)": ""},
        "invalid-move",
    ),
    "a win and a tie are swapped": ({'"You win!"': '"Tie."', '"Push."': '"You win!"'}, "push"),
    "there are only two rounds": ({ASK_AGAIN: ASK_AGAIN + "    one_round()\n    break\n"}, "replay"),
    "it crashes after any bet": (
        {"    one_round()": '    bet = input("Your bet: ")\n    one_round()', "house[0])": "house[2])"},
        "plays",
    ),
    "the deck is never shuffled": ({**NO_SHUFFLE, '"CDHS"]': '("Clubs", "Spades", "Hearts", "Diamonds")]'}, "deck-52"),
    "the tens are missing": ({'"10", ': ""}, "deck-52"),
    "cards stay in the deck": ({**NO_SHUFFLE, "deck.pop()": "deck[random.randint(0, 51)]"}, "deck-52"),
    "standing does not end the round": (
        {'"s":\n            break': '"s":\n            print("Dealer has", house)'},
        "plays",
    ),
}
# What looks like a fault of these checks, but is none or is not proven.
UNPROVEN = {
    "a hit brings no card": ({HIT: "pass"}, {"plays": "review"}),
    "every bet is refused": (
        {"    deck = new_deck()": '    while int(input("Bet (1-50): ")) < 51:\n        print("No")\n    exit()'},
        {"plays": "review"},
    ),
    "it hits by itself until it is bust": (
        {PLAYERS_TURN: f"    while worth(mine) < 21:\n        {HIT}\n    while True:"},
        {"plays": "review"},
    ),
    "the top card stays on top": ({"deck.pop()": "deck[-1]"}, {"deck-52": "review"}),
    "a tie goes to a dealer who wins in unknown words": (
        {'"Push."': '"Chips to the table."', '"Dealer wins."': '"Chips to the table."'},
        {"winner": "pass", "push": "fail"},
    ),
    "a tie is worded like a win": ({'"Push."': '"You win your stake back."'}, {"push": "review"}),
    "the sides are numbered players": (
        {'"You win!"': '"Player 1 wins!"', '"Dealer wins."': '"Player 2 wins!"'},
        {"winner": "pass"},
    ),
    "the dealer always takes one card": (
        {"while worth(house) < 17": "if True"},
        {"dealer-17": "fail", "push": "pass", "aces": "pass"},
    ),
    "the dealer draws from a deck of its own": (
        {"house.append(draw(deck))": 'house.append(("7", "C"))'},
        {"dealer-17": "review"},
    ),
    "a side offer takes a number": (
        {"    if worth(mine) > 21:": '    side = int(input("Even money? "))\n    if worth(mine) > 21:'},
        {"plays": "review"},
    ),
    "another game follows the last round": ({ASK_AGAIN: ASK_AGAIN + "one_round()\n"}, {"replay": "review"}),
    "any answer but one stands, and the dealer is dealt first": (
        {
            "    mine = [draw(deck), draw(deck)]\n    "
            + DEAL_HOUSE: f"    {DEAL_HOUSE}\n    mine = [draw(deck), draw(deck)]",
            ASK_MOVE: 'move = input("More? (y/n) ")',
            'move == "h"': 'move == "y"',
            'elif move == "s"': 'elif move != "wild card"',
        },
        {"winner": "pass", "hole-card": "pass"},
    ),
    "each hit gives the dealer a card first": (
        {"mine.append(draw(deck))": "house.append(draw(deck)); mine.append(draw(deck))"},
        {"bust": "pass", "push": "pass", "hole-card": "pass"},
    ),
    "only one hit is offered": ({"mine.append(draw(deck))": "mine.append(draw(deck)); break"}, {"plays": "review"}),
    "results are pictures": ({'"You win!"': '":-)"', '"Dealer wins."': '":-("'}, {"winner": "review"}),
    "the result lies in a number": (
        {'"You win!"': '"You win 20 chips"', '"Dealer wins."': '"You win 0 chips"'},
        {"winner": "review"},
    ),
    "the dealer draws from the bottom, unseen": (
        {DEALER_DRAWS: "        house.append(deck.pop(0))", '    print("Dealer has", house, worth(house))\n': ""},
        {"dealer-17": "review", "aces": "review"},
    ),
    "a low hand gets a card unasked": (
        {ASK_MOVE: f"if worth(mine) < 12:\n            {HIT}\n            continue\n        {ASK_MOVE}"},
        {"winner": "review"},
    ),
    "a taken place is passed over": (
        {
            **NO_SHUFFLE,
            "    return deck.pop()": "    at = random.randint(0, 51)\n    while not deck[at]:\n        at -= 1\n"
            "    card, deck[at] = deck[at], None\n    return card",
        },
        {"deck-52": "review"},
    ),
    "the choice comes after five rounds": (
        {"    one_round()": "    for _ in range(5):\n        one_round()"},
        {"replay": "review"},
    ),
    "a ten counts one": ({"int(rank)": "int(rank[0])"}, {"deck-52": "fail", "bust": "review"}),
    "standing at once crashes": (
        {HIT: HIT + "; points = worth(mine)", "worth(mine) > worth(house)": "points > worth(house)"},
        {"plays": "fail", "push": "review"},
    ),
    "the dealer's draw crashes": ({"house.append": "house.add"}, {"dealer-17": "fail", "winner": "review"}),
    "the deck is cut, so one card is not the one that was stacked": (
        {"deck = new_deck()": "deck = new_deck()\n    deck.append(deck.pop(0))"},
        {"dealer-17": "review"},
    ),
    "a file of its own is missing": ({"while True:": 'open("logo.txt")\nwhile True:'}, {"plays": "review"}),
}


@pytest.mark.parametrize("name", UNPROVEN)
def test_only_proof_costs_points(name):
    edits, expected = UNPROVEN[name]
    assert {check: verdict.status for check, verdict in verdicts(changed(edits), expected).items()} == expected


@pytest.mark.parametrize("name", CORRECT)
def test_another_way_of_doing_it_passes(name):
    edits, checks = CORRECT[name]
    assert not_passed(changed(edits), checks) == {}


@pytest.mark.parametrize("name", FAULTY)
def test_one_mistake_costs_once(name):
    edits, check = FAULTY[name]
    assert not_passed(changed(edits)) == {check: "fail"}


@pytest.mark.parametrize("name", FAULTY_IN_ONE_CHECK)
def test_a_fault_is_shown_in_a_transcript(name):
    edits, check = FAULTY_IN_ONE_CHECK[name]
    verdict = verdicts(changed(edits), [check])[check]
    assert verdict.status == "fail"
    assert verdict.transcript


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("", "fail"),
        ("print(undefined)", "fail"),
        ("import tkinter\ntkinter.Tk().mainloop()", "review"),
        ("while True:\n    input('? ')", "review"),
        (changed({ASK_MOVE: 'move = "h" if worth(mine) < 16 else "s"', ASK_AGAIN: "    break\n"}), "review"),
    ],
    ids=["empty", "crash", "window", "no game", "plays by itself"],
)
def test_what_cannot_be_played(source, status):
    assert not_passed(source) == dict.fromkeys(RULES, status)


@pytest.mark.parametrize(
    "edits",
    [
        {'"Dealer shows", house[0]': '"Dealt"'},
        {'print("Your cards", mine, worth(mine))': 'print("Your cards", mine[:2], worth(mine[:2]))'},
    ],
    ids=["no dealer's card", "nothing after a hit"],
)
def test_a_table_that_is_shown_in_part_earns_part(edits):
    assert not_passed(changed(edits), ["shows-hand", "hole-card"]) == {"shows-hand": "partial"}


@pytest.mark.parametrize(("count", "status"), [(0, "partial"), (3, "review")])
def test_a_hand_that_does_not_start_with_two_cards_does_not_pass(count, status):
    source = changed({"mine = [draw(deck), draw(deck)]": f"mine = [draw(deck) for _ in range({count})]"})
    assert not_passed(source, ["shows-hand"]) == {"shows-hand": status}


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ([GAME, "print('Bye')"], "pass"),
        ([changed({ASK_AGAIN: "    break\n"}), GAME], "review"),
        (["print(defined_below)", GAME], "review"),
    ],
    ids=["one game", "a draft comes first", "cells out of order"],
)
def test_a_notebook_is_judged_only_if_it_holds_one_game(cells, status):
    notebook = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    with open_programs(Rubric(format=1, files=["game.ipynb"]), submission_of({"game.ipynb": notebook})) as programs:
        assert verdict_of(programs.program("game.ipynb"), "replay").status == status


def test_a_question_that_cannot_be_got_past_goes_to_a_person():
    draws = "        house.append(draw(deck))"
    source = changed({draws: '        while input("Password? ") != str(len(deck)):\n            pass\n' + draws})
    assert not_passed(source, ["dealer-17", "winner"]) == {"dealer-17": "review", "winner": "review"}


def test_asking_what_an_ace_is_worth_goes_to_a_person():
    asking = '    if mine[0][0] == "A":\n        ace = input("1 or 11? ")\n    print("Dealer shows"'
    assert not_passed(changed({'    print("Dealer shows"': asking}), ["aces", "plays"]) == {"aces": "review"}


@pytest.mark.parametrize("seed", range(2))
def test_new_names_and_a_reordered_deck_change_nothing(seed):
    ranks = ["A", "J", "Q", "K", *map(str, range(2, 11))]
    random.Random(seed).shuffle(ranks)
    source = changed({GAME.splitlines()[1]: f"RANKS = {ranks}"})
    assert not_passed(rename_variables(source, seed)) == {}


@pytest.mark.parametrize("seed", range(2))
def test_a_made_up_language_leaves_only_the_winner_to_a_person(seed):
    assert not_passed(scramble_messages(GAME, seed)) == {"winner": "review"}
