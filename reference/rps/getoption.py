"""Ask for a move in rock, paper, scissors, and print it."""

MOVES = ("rock", "paper", "scissors")


def getChoice() -> str:
    """Ask for a move until the user types a valid one.

    Returns "rock", "paper" or "scissors".
    """
    while True:
        choice = input("Your move (rock, paper or scissors): ").strip()
        if choice in MOVES:
            return choice
        print(f"'{choice}' is not a move. Check the spelling.")


def main() -> None:
    """Try getChoice once."""
    choice = getChoice()
    print(f"You chose {choice}")


if __name__ == "__main__":
    main()
