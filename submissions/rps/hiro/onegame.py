# Lab 4, part 2: one game for two players.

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


def main():
    first = getChoice()
    second = getChoice()
    print("Player 1 has", first, "and player 2 has", second)
    result = calculateWinner(first, second)
    print("Result code:", result)
    if result == 0:
        print("Tie game")
    else:
        print("Player", result, "is the winner")


main()
