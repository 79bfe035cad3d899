"""Look after a dragon."""

from random import randint

__author__ = "100000004"

DRAGON: str = "\U0001F409"
points: int = 0
player: str = ""


def greet() -> None:
    """Say hello."""
    print(f"Your egg has hatched! {DRAGON}")
    player = input("Your name: ")
    print(f"It likes you, {player}.")


def feed() -> None:
    """Play the first path."""
    global points
    answer: str = input(f"{player}, what is for dinner? (coal/sheep) ")
    if answer == "coal":
        points += randint(1, 4)
    else:
        points += 1


def fly(total: int) -> int:
    """Play the second path."""
    answer: str = input(f"{player}, how high? (clouds/treetops) ")
    if answer == "clouds":
        total += 3
    else:
        total += 1
    return total


def main() -> None:
    """Run the game."""
    points = 0
    greet()
    while True:
        print(f"Points: {points}")
        option: str = input("Type feed, fly or quit: ")
        if option == "feed":
            feed()
        elif option == "fly":
            points = fly(points)
        elif option == "quit":
            print(f"Bye! You got {points} points.")
            break


if __name__ == "__main__":
    main()
