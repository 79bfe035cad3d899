"""Grow a prize marrow."""

__author__ = 100000008

sprout: str = "\U0001F331"
points: int = 0
player: str = ""


def greet() -> None:
    """Say hello."""
    global player
    print(f"The show is in a week. {sprout}")
    player = input("Your name: ")


def water() -> None:
    global points
    answer: str = input(f"{player}, how much? (lots/little) ")
    if answer == "lots":
        points += 4
    else:
        points += 1


def weed(total: int) -> int:
    """Play the second path."""
    answer: str = input(f"{player}, with what? (hoe/hands) ")
    if answer == "hoe":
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
        print("Points: " + str(points))
        option: str = input("Enter water, weed or stop: ")
        if option == "water":
            water()
        elif option == "weed":
            points = weed(points)
        elif option == "stop":
            print(f"Bye! You got {points} points.")
            break


if __name__ == "__main__":
    main()
