"""Play rock, paper, scissors against the computer, to a number of wins."""

import random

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


def printScores(name: str, user_won: int, comp_won: int) -> None:
    """Print the named user's wins and the computer's between dashes."""
    scores = f"{name}: {user_won}   Computer: {comp_won}"
    print("-" * len(scores))
    print(scores)
    print("-" * len(scores))


def getNumWins() -> int:
    """Ask how many wins to play to. Returns a whole number from 1 up."""
    while True:
        answer = input("How many wins shall we play to? ").strip()
        if answer.isdigit() and int(answer) > 0:
            return int(answer)
        print("Please type a whole number, 1 or more.")


def main() -> None:
    """Play rounds until one side has enough wins, and announce that side."""
    name = input("What is your name? ").strip() or "Player"
    num_wins = getNumWins()
    print(f"Welcome, {name}!")
    print(f"The first to {num_wins} takes the match.")

    user_won = comp_won = rounds = 0
    while user_won < num_wins and comp_won < num_wins:
        rounds += 1
        print()
        user_move = getChoice()
        comp_move = random.choice(MOVES)
        print(f"{name} chose {user_move}")
        print(f"The computer chose {comp_move}")

        winner = calculateWinner(user_move, comp_move)
        if winner == FIRST_WINS:
            user_won += 1
            print(f"{name} wins this round.")
        elif winner == SECOND_WINS:
            comp_won += 1
            print("The computer wins this round.")
        else:
            print("This round is a tie.")
        printScores(name, user_won, comp_won)

    champion = name if user_won == num_wins else "The computer"
    print(f"\n{champion} wins the match!")
    print(f"Rounds played: {rounds}")


if __name__ == "__main__":
    main()
