"""Play one game of rock, paper, scissors between two people."""

MOVES = ("rock", "paper", "scissors")
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
TIE, FIRST_WINS, SECOND_WINS = 0, 1, 2

# Python 2 calls it raw_input. This program runs under both 2.7 and 3.
try:
    read_line = raw_input
except NameError:
    read_line = input


def getChoice():
    """Ask for a move until the user types a valid one.

    Returns "rock", "paper" or "scissors".
    """
    while True:
        choice = read_line("Your move (rock, paper or scissors): ").strip()
        if choice in MOVES:
            return choice
        print("'" + choice + "' is not a move. Check the spelling.")


def calculateWinner(player1, player2):
    """Decide one game, given the move of each player.

    Returns 0 for a tie, 1 if player one wins, and 2 if player two wins.
    """
    if player1 == player2:
        return TIE
    if BEATS[player1] == player2:
        return FIRST_WINS
    return SECOND_WINS


def main():
    """Get a move from each player, and announce the result."""
    print("Player 1")
    first_move = getChoice()
    print("Player 2")
    second_move = getChoice()
    print("Player 1 chose " + first_move)
    print("Player 2 chose " + second_move)

    winner = calculateWinner(first_move, second_move)
    print("The result of calculateWinner is " + str(winner))
    if winner == TIE:
        print("It is a tie.")
    else:
        print("Player " + str(winner) + " wins!")


if __name__ == "__main__":
    main()
