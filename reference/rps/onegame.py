"""Play one game of rock, paper, scissors between two people."""

MOVES = ("rock", "paper", "scissors")
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
TIE, FIRST_WINS, SECOND_WINS = 0, 1, 2


def getChoice() -> str:
    """Ask for a move until the user types a valid one.

    Returns "rock", "paper" or "scissors".
    """
    while True:
        choice = input("Your move (rock, paper or scissors): ").strip()
        if choice in MOVES:
            return choice
        print(f"'{choice}' is not a move. Check the spelling.")


def calculateWinner(player1: str, player2: str) -> int:
    """Decide one game, given the move of each player.

    Returns 0 for a tie, 1 if player one wins, and 2 if player two wins.
    """
    if player1 == player2:
        return TIE
    if BEATS[player1] == player2:
        return FIRST_WINS
    return SECOND_WINS


def main() -> None:
    """Get a move from each player, and announce the result."""
    print("Player 1")
    first_move = getChoice()
    print("Player 2")
    second_move = getChoice()
    print(f"Player 1 chose {first_move}")
    print(f"Player 2 chose {second_move}")

    winner = calculateWinner(first_move, second_move)
    print(f"The result of calculateWinner is {winner}")
    if winner == TIE:
        print("It is a tie.")
    else:
        print(f"Player {winner} wins!")


if __name__ == "__main__":
    main()
