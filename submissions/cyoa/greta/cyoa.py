"""Ride the night train."""

from random import randint

__author__ = "100000007"

TRAIN: str = "\U0001F682"
points: int = 0
player: str = ""


def greet() -> None:
    """Say hello."""
    global player
    print(f"All aboard! {TRAIN}")
    player = input("Your name: ")


def dine() -> None:
    """Play the first path."""
    global points
    answer: str = input(f"{player}, what will you have? (soup/pie) ")
    if answer == "soup":
        points += randint(1, 4)
    else:
        points += 1


def snoop(total: int) -> int:
    """Play the second path."""
    answer: str = input(f"{player}, which cabin? (first/last) ")
    if answer == "first":
        total += 3
    else:
        total += 1
    return total


def main() -> None:
    """Run the game."""
    global points
    if player == "":
        points = 0
        greet()
    option: str = input(f"You have {points} points. [d]ine, [s]noop or [q]uit? ")
    if option == "d":
        dine()
        main()
    elif option == "s":
        points = snoop(points)
        main()
    else:
        print(f"Your stop. You got {points} points.")


if __name__ == "__main__":
    main()
