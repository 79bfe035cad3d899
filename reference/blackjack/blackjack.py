"""Python 21: a game of blackjack for one player, with betting."""

import random
from enum import Enum

# A card is only data, so a tuple of its rank and its suit is enough.
Card = tuple[str, str]

SUITS = ("Clubs", "Diamonds", "Hearts", "Spades")
VALUES = {str(number): number for number in range(2, 11)} | {"Jack": 10, "Queen": 10, "King": 10, "Ace": 11}
BEST_TOTAL = 21
DEALER_STANDS_ON = 17
STARTING_CHIPS = 100


class Result(Enum):
    """How a round ends for the player, and what is said about it."""

    BLACKJACK = "Blackjack! You win."
    WIN = "You win."
    PUSH = "It's a push."
    LOSS = "The dealer wins."


def describe(card: Card) -> str:
    """Name a card, as in "Queen of Hearts"."""
    rank, suit = card
    return f"{rank} of {suit}"


def choose(question: str, first: str, second: str) -> bool:
    """Ask until the answer is one of two words, or its initial. Return whether it is the first."""
    while True:
        answer = input(f"{question} ({first}/{second}) ").strip().lower()
        if answer in {first, first[0], second, second[0]}:
            return answer in {first, first[0]}
        print(f"Please type {first} or {second}.")


class Deck:
    """The 52 cards, shuffled."""

    def __init__(self) -> None:
        self.cards = [(rank, suit) for suit in SUITS for rank in VALUES]
        random.shuffle(self.cards)

    def draw(self) -> Card:
        """Remove the top card and return it."""
        return self.cards.pop()


class Hand:
    """The cards that one side holds."""

    def __init__(self) -> None:
        self.cards: list[Card] = []

    def total(self) -> int:
        """Add up the cards. An ace drops from 11 to 1 only when the hand would bust."""
        total = sum(VALUES[rank] for rank, _ in self.cards)
        aces = sum(rank == "Ace" for rank, _ in self.cards)
        while total > BEST_TOTAL and aces:
            total -= 10
            aces -= 1
        return total

    def is_bust(self) -> bool:
        """Whether the hand is over 21."""
        return self.total() > BEST_TOTAL

    def is_blackjack(self) -> bool:
        """Whether the first two cards make 21."""
        return len(self.cards) == 2 and self.total() == BEST_TOTAL

    def __str__(self) -> str:
        return f"{', '.join(map(describe, self.cards))} (total {self.total()})"


class Player:
    """The person at the keyboard."""

    def __init__(self) -> None:
        self.hand = Hand()
        self.chips = STARTING_CHIPS

    def place_bet(self) -> int:
        """Ask until the bet is one that the player can afford."""
        while True:
            answer = input(f"Your bet (1-{self.chips}): ").strip()
            if answer.isdecimal() and 1 <= int(answer) <= self.chips:
                return int(answer)
            print(f"Please type a whole number from 1 to {self.chips}.")

    def wants_card(self) -> bool:
        """Ask for a move, unless no card could help."""
        return self.hand.total() < BEST_TOTAL and choose("Your move?", "hit", "stand")


class Dealer:
    """Holds the deck, issues the cards and plays the house's hand."""

    def __init__(self) -> None:
        self.deck = Deck()
        self.hand = Hand()

    def deal_round(self, player: Player) -> None:
        """Take a fresh deck, and give each side two cards."""
        self.deck, self.hand, player.hand = Deck(), Hand(), Hand()
        for _ in range(2):
            self.issue_card(player.hand)
            self.issue_card(self.hand)

    def issue_card(self, hand: Hand) -> Card:
        """Move the top card of the deck into a hand, and return it."""
        card = self.deck.draw()
        hand.cards.append(card)
        return card

    def play_hand(self) -> None:
        """Draw to 17. The dealer has no choice in this."""
        while self.hand.total() < DEALER_STANDS_ON:
            print(f"The dealer takes the {describe(self.issue_card(self.hand))}.")


class Game:
    """Runs the rounds and keeps the score."""

    def __init__(self) -> None:
        self.dealer = Dealer()
        self.player = Player()
        self.score = {"won": 0, "pushed": 0, "lost": 0}

    def play(self) -> None:
        """Play rounds until the player stops or runs out of chips."""
        print("Welcome to Python 21! Get closer to 21 than the dealer, without going over.")
        self.play_round()
        while self.player.chips and choose("Another round?", "yes", "no"):
            self.play_round()
        record = ", ".join(f"{count} {name}" for name, count in self.score.items())
        print(f"\nYou leave with {self.player.chips} chips. Rounds: {record}.")

    def play_round(self) -> None:
        """Take a bet, deal, let each side play, and pay out."""
        print()
        bet = self.player.place_bet()
        self.dealer.deal_round(self.player)
        print(f"Dealer's hand: {describe(self.dealer.hand.cards[1])}, and one card face down")
        print(f"Your hand: {self.player.hand}")
        while self.player.wants_card():
            self.dealer.issue_card(self.player.hand)
            print(f"Your hand: {self.player.hand}")
        print(f"The dealer turns over the {describe(self.dealer.hand.cards[0])}.")
        # After a bust or a blackjack, nothing that the dealer draws could matter.
        if not self.player.hand.is_bust() and not self.player.hand.is_blackjack():
            self.dealer.play_hand()
        print(f"Dealer's hand: {self.dealer.hand}")
        self.settle(self.declare_winner(), bet)

    def declare_winner(self) -> Result:
        """Compare the hands, and announce the result."""
        player, dealer = self.player.hand, self.dealer.hand
        if player.is_bust():
            print("You bust.")
            result = Result.LOSS
        elif dealer.is_bust():
            print("The dealer busts.")
            result = Result.WIN
        elif player.is_blackjack() != dealer.is_blackjack():
            result = Result.BLACKJACK if player.is_blackjack() else Result.LOSS
        elif player.total() == dealer.total():
            result = Result.PUSH
        else:
            result = Result.WIN if player.total() > dealer.total() else Result.LOSS
        print(result.value)
        return result

    def settle(self, result: Result, bet: int) -> None:
        """Pay or collect the bet, and count the round. A blackjack pays three to two."""
        gain, heading = {
            Result.BLACKJACK: (bet * 3 // 2, "won"),
            Result.WIN: (bet, "won"),
            Result.PUSH: (0, "pushed"),
            Result.LOSS: (-bet, "lost"),
        }[result]
        self.player.chips += gain
        self.score[heading] += 1
        print(f"Chips: {self.player.chips}")


if __name__ == "__main__":
    Game().play()
