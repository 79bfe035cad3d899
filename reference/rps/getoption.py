"""Ask for a move in rock, paper, scissors, and print it."""

MOVES = ("rock", "paper", "scissors")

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


def main():
    """Try getChoice once."""
    choice = getChoice()
    print("You chose " + choice)


if __name__ == "__main__":
    main()
