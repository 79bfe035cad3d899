# Bruno and Wen: GuessIt for Python 2.7
from random import randint

def get_number():
    while True:
        try:
            # a decimal is rounded; letters raise ValueError
            return int(round(float(raw_input("> "))))
        except ValueError:
            print "Arr, that be no number."

name = raw_input("What be yer name? ")
again = "y"
# one voyage each time round
while again == "y":
    coins = randint(1, 100)
    print "Guess how many coins be in me chest,", name
    for turn in range(7):
        n = get_number()
        if n == coins:
            print "Blimey, the treasure be yours!"
            break
        elif n > coins:
            print "Too many, go lower."
        else:
            print "Too few, go higher."
    else:
        print "Walk the plank! It was", coins
    again = raw_input("Another voyage? (y/n) ")
