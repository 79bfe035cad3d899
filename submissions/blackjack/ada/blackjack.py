"""Blackjack with the four classes of the handout."""
import random

POINTS = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "J": 10, "Q": 10, "K": 10, "A": 11}


class Deck:
    """A shuffled pack."""

    def __init__(self):
        self.cards = [(rank, suit) for rank in POINTS for suit in ("clubs", "diamonds", "hearts", "spades")]
        assert len(set(self.cards)) == 52
        random.shuffle(self.cards)

    def deal(self):
        return self.cards.pop()


class Player:
    """Anyone who holds cards."""

    def __init__(self, deck):
        self.cards = [deck.deal(), deck.deal()]

    def score(self):
        points = sum(POINTS[rank] for rank, suit in self.cards)
        aces = [rank for rank, suit in self.cards].count("A")
        # Lower one ace at a time.
        while points > 21 and aces > 0:
            points -= 10
            aces -= 1
        return points


class Dealer(Player):
    """The house plays by a fixed rule."""

    def play(self, deck):
        while self.score() < 17:
            self.cards.append(deck.deal())


class Game:
    """One round."""

    def __init__(self):
        self.deck = Deck()
        self.player = Player(self.deck)
        self.dealer = Dealer(self.deck)

    def play(self):
        print("Dealer shows", self.dealer.cards[0])
        while self.player.score() <= 21:
            print("You hold", self.player.cards, "worth", self.player.score())
            move = input("Hit or stand? (h/s) ").lower()
            if move == "h":
                self.player.cards.append(self.deck.deal())
            elif move == "s":
                self.dealer.play(self.deck)
                break
            else:
                print("That is not a move.")
        print("Final hands:", self.player.cards, "and", self.dealer.cards)
        self.declare_winner()

    def declare_winner(self):
        mine, theirs = self.player.score(), self.dealer.score()
        if mine > 21:
            print("Bust! You lose.")
        elif theirs > 21 or mine > theirs:
            print("You win!")
        elif mine == theirs:
            print("It's a tie.")
        else:
            print("Dealer wins.")


while True:
    Game().play()
    if input("Play again? (y/n) ").lower() != "y":
        break
