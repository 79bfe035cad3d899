"""Survive exam week."""

from random import randint

__author__ = "100000005"

BOOKS: str = "\U0001F4DA"
points: int = 0
player: str = ""


def greet() -> None:
    """Say hello."""
    global player
    print(f"Exams start on Monday. {BOOKS}")
    player = input("Your name: ")


def study() -> None:
    """Play the first path."""
    global points
    answer: str = input(f"{player}, which subject? (maths/art) ")
    if answer == "maths":
        points += randint(1, 4)
    else:
        points += 1


def nap(total: int) -> int:
    """Play the second path."""
    answer: str = input(f"{player}, where? (library/bed) ")
    if answer == "library":
        total += 3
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
        option: str = input("1 = study, 2 = nap, 3 = quit: ")
        if option == "1":
            study()
        elif option == "2":
            nap(points)
        elif option == "3":
            print(f"Bye! You got {points} points.")


if __name__ == "__main__":
    main()
