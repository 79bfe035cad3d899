# Pontoon night: menus, a name and a stake.
from random import randrange


class Card:
    def __init__(self, number, suit):
        self.number = number  # 1 is the ace, 11 to 13 the pictures
        self.suit = suit

    def __str__(self):
        names = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
        return f"{names.get(self.number, self.number)} of {self.suit}"


class Deck:
    def __init__(self):
        suits = sorted({"Spades", "Hearts", "Clubs", "Diamonds"})
        self.left = [Card(number, suit) for suit in suits for number in range(1, 14)]

    # Taking a card from anywhere is as good as shuffling.
    def take(self):
        return self.left.pop(randrange(len(self.left)))


class Player:
    def __init__(self, name):
        self.name = name
        self.held = []

    # At most one ace can be worth 11.
    def count(self):
        low = sum(min(card.number, 10) for card in self.held)
        return low + 10 if low < 12 and any(card.number == 1 for card in self.held) else low

    def show(self):
        print(self.name, "has", " | ".join(map(str, self.held)), "=", self.count())


class Dealer(Player):
    def finish(self, deck):
        while self.count() <= 16:
            input("[Enter] for the bank's next card ")
            self.held.append(deck.take())
        self.show()


# Keeps asking until it gets a number in range.
def ask_number(question, low, high):
    while True:
        text = input(question)
        if text.isdigit() and low <= int(text) <= high:
            return int(text)
        print("A number from", low, "to", high, "please.")


class Game:
    def __init__(self, name):
        self.name = name
        self.purse = 500

    def round(self):
        stake = ask_number("Stake (at least 25): ", 25, self.purse)
        deck, punter, bank = Deck(), Player(self.name), Dealer("The bank")
        bank.held.append(deck.take())  # its second card comes later
        punter.held += [deck.take(), deck.take()]
        bank.show()
        punter.show()
        while punter.count() < 21 and ask_number("1) Stick\n2) Twist\n> ", 1, 2) == 2:
            punter.held.append(deck.take())
            punter.show()
        if punter.count() < 22:
            bank.finish(deck)
        self.purse += stake * self.announceWinner(punter.count(), bank.count())

    def announceWinner(self, punter, bank):
        if punter == bank:
            print("Stand-off.")
            return 0
        ahead = punter < 22 and (bank > 21 or punter > bank)
        print("The winner is", self.name if ahead else "the bank")
        return 1 if ahead else -1


game = Game(input("Your name? "))
while game.purse >= 25 and ask_number(f"Purse: {game.purse}\n1) Play\n2) Quit\n> ", 1, 2) == 1:
    game.round()
