"""Dive for pearls."""

from random import randint

__author__ = "100000006"

SHELL: str = "\U0001F41A"
points: int = 0
player: str = ""


def greet() -> None:
    """Say hello."""
    global player
    print(f"The tide is out. {SHELL}")
    player = input("Your name: ")


def wade() -> None:
    """Play the first path."""
    global points
    answer: str = input(f"{player}, which pool? (deep/shallow) ")
    if answer == "deep":
        points += randint(1, 4)
    else:
        points += 1


def dive(total: int) -> int:
    """Play the second path."""
    answer: str = input(f"{player}, will you risk the cave? (yes/no) ")
    if answer == "yes":
        total += randint(1, total)
    else:
        total += 1
    return total


def main() -> None:
    """Run the game."""
    global points
    points = 0
    greet()
    while True:
        print(f"Points: {points}")
        option: str = input("Do you wade, dive or leave? ")
        if option == "wade":
            wade()
        elif option == "dive":
            points = dive(points)
        elif option == "leave":
            print(f"Bye! You got {points} points.")
            break


if __name__ == "__main__":
    main()
