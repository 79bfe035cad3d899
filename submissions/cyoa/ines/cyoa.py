"""Explore a moon base."""

from random import randint

__author__ = "100000009"

MOON: str = "\U0001F315"
points: int = 0
player: str = ""


def greet() -> None:
    """Say hello."""
    global player
    print(f"The airlock hisses. {MOON}")
    player = input("Your name: ")


def repair() -> None:
    """Play the first path."""
    global points
    answer: str = input(f"{player}, which panel? (solar/radio) ")
    if answer == "solar":
        points += randint(1, 4)
    else:
        points += 1


def drive(total: int) -> int:
    """Play the second path."""
    answer: str = input(f"{player}, which way? (crater/ridge) ")
    if answer == "crater":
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
        option: str = input("repair / drive / exit: ")
        if option == "repair":
            repair()
        elif option == "drive":
            points = drive(points)
        elif option == "exit":
            print("Bye!")
            break


main()
