# Lab 4, part 1: ask for a valid move, in Python 2.

def getChoice():
    """Keep asking until the answer is a move, and return it."""
    move = raw_input("Type rock, paper or scissors: ")
    while move not in ["rock", "paper", "scissors"]:
        print "I don't know the move", move
        move = raw_input("Type rock, paper or scissors: ")
    return move


def main():
    print "Your move was", getChoice()


main()
