"""Crack a safe, or chat up the guard."""

from random import randint

__author__ = "100000003"

KEY: str = "\U0001F511"
points: int = 0
player: str = "nobody"


def greet() -> None:
    """Brief the thief."""
    global player
    player = input("Welcome to the heist of the century. What do they call you? ")
    input("(press Enter)")


def safe() -> None:
    """There is no way out but the right number."""
    global points
    code: int = randint(1, 500)
    while int(input(f"{player}, try a code between 1 and 500: ")) != code:
        print("Click. Nothing.")
    print(f"Open! {KEY}")
    points += 50


def guard(loot: int) -> int:
    """Talk your way past."""
    line: str = input(f"'Evening, {player}.' Do you (j)oke or (b)ribe? ")
    if line == "b":
        return loot - 5
    return loot + 5


def main() -> None:
    """Plan the night."""
    global points
    points = 0
    greet()
    playing: bool = True
    while playing:
        plan: str = input("A) The safe  B) The guard  C) Walk away\n").upper()
        if plan == "A":
            safe()
        elif plan == "B":
            points = guard(points)
        elif plan == "C":
            playing = False
        else:
            print("That is no plan.")
        if playing:
            playing = input(f"Loot: {points}. Keep going? [y/n] ") == "y"
    print(f"You slip away with {points}.")


if __name__ == "__main__":
    main()
