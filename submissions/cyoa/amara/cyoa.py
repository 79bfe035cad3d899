"""Run a bakery for a day."""

import random

__author__ = "100000001"

CROISSANT = "\U0001F950"
points: int = 0
player: str = ""


def greet() -> None:
    """Open the shop."""
    global player
    print(f"*** THE CRUMB AND KETTLE {CROISSANT} ***")
    print("Who is baking today?")
    player = input()


def knead() -> None:
    """Make the dough."""
    global points
    minutes = int(input(f"How many minutes will you knead, {player}? "))
    if minutes > 2:
        points = points + 4
    else:
        points = points + 1


def sell(takings: int) -> int:
    """Serve the queue."""
    price = int(input(f"Set a price from 1 to 5, {player}: "))
    customers = random.randint(0, 6 - price)
    return takings + price * customers


def main() -> None:
    """Work until closing time."""
    global points
    points = 0
    greet()
    job = 0
    while job != 3:
        print("1. Knead")
        print("2. Sell")
        print("3. Close the shop")
        job = int(input("> "))
        if job == 1:
            knead()
        elif job == 2:
            earned = sell(points)
            points = earned
        print("Takings so far:", points)
    print(f"Doors locked. {player} made {points} today.")


if __name__ == "__main__":
    main()
