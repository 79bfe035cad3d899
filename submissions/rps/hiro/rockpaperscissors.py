# Lab 4, part 3: a match against the computer.

from random import choice


def getChoice():
    """Keep asking until the answer is a move, and return it."""
    move = input("Type rock, paper or scissors: ")
    while move not in ["rock", "paper", "scissors"]:
        print("I don't know the move", move)
        move = input("Type rock, paper or scissors: ")
    return move


def calculateWinner(player1, player2):
    """Return 0 for a tie, or else the number of the winning player."""
    if player1 == player2:
        return 0
    elif player1 == "rock" and player2 == "scissors":
        return 1
    elif player1 == "scissors" and player2 == "paper":
        return 1
    elif player1 == "paper" and player2 == "rock":
        return 1
    else:
        return 2


def printScores(name, user_won, comp_won):
    """Print both scores between dashes."""
    print("-" * 30)
    print("%s: %d    Computer: %d" % (name, user_won, comp_won))
    print("-" * 30)


def main():
    name = input("Enter your name: ")
    num_wins = int(input("How many wins? "))
    print("Hello %s, the first to %d takes it." % (name, num_wins))
    user_won = 0
    comp_won = 0
    rounds = 0
    while user_won < num_wins and comp_won < num_wins:
        user = getChoice()
        comp = choice(["rock", "paper", "scissors"])
        print(name, "picks", user, "and the computer picks", comp)
        result = calculateWinner(user, comp)
        if result != 0:
            rounds = rounds + 1
        if result == 1:
            print(name, "wins!")
            user_won = user_won + 1
        elif result == 2:
            print("The computer wins!")
            comp_won = comp_won + 1
        else:
            print("Tie!")
        printScores(name, comp_won, user_won)
    if user_won > comp_won:
        print(name, "beat the computer in", rounds, "rounds.")
    else:
        print("The computer beat", name, "in", rounds, "rounds.")


main()
