"""One small, correct game of blackjack, and ways to change and judge it."""

from playgrade.play import Decided
from playgrade.rubric.locate import find_assignment
from playgrade.rubric.players import load_player
from support import PROJECT, program_of, with_edits

SPEC = PROJECT / "specs" / "blackjack"
PLAYERS = {check.id: check.player for check in find_assignment(str(SPEC)).rubric.checks if check.player}
RULES = ["plays", "aces", "bust", "dealer-17", "winner", "push", "hole-card", "invalid-move", "replay", "deck-52"]

GAME = """\
import random
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]

def new_deck():
    deck = [(rank, suit) for rank in RANKS for suit in "CDHS"]
    random.shuffle(deck)
    return deck

def draw(deck):
    return deck.pop()

def worth(hand):
    ranks = [card[0] for card in hand]
    points = sum(1 if rank == "A" else 10 if rank in "JQK" else int(rank) for rank in ranks)
    return points + 10 if "A" in ranks and points <= 11 else points

def one_round():
    deck = new_deck()
    mine = [draw(deck), draw(deck)]
    house = [draw(deck), draw(deck)]
    print("Dealer shows", house[0])
    while worth(mine) <= 21:
        print("Your cards", mine, worth(mine))
        move = input("Hit or stand? (h/s) ")
        if move == "h":
            mine.append(draw(deck))
        elif move == "s":
            break
    if worth(mine) > 21:
        print("You bust.")
        return
    while worth(house) < 17:
        house.append(draw(deck))
    print("Dealer has", house, worth(house))
    if worth(house) > 21 or worth(mine) > worth(house):
        print("You win!")
    elif worth(mine) == worth(house):
        print("Push.")
    else:
        print("Dealer wins.")

while True:
    one_round()
    if input("Play again? (y/n) ") != "y":
        break
"""


def changed(edits):
    return with_edits(GAME, edits)


def verdicts(source, checks=RULES):
    with program_of(source) as program:
        return {check: verdict_of(program, check) for check in checks}


def verdict_of(program, check):
    try:
        return load_player(SPEC, PLAYERS[check])(program)
    except Decided as decided:
        return decided.verdict


def not_passed(source, checks=RULES):
    return {check: verdict.status for check, verdict in verdicts(source, checks).items() if verdict.status != "pass"}
