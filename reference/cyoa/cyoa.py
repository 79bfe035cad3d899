"""Keep a lighthouse through one stormy night, and earn points for every ship that you help."""

from random import choice, randint

__author__ = "123456789"

LAMP: str = "\U0001f4a1"
SHIP: str = "\U0001f6a2"
SUNRISE: str = "\U0001f305"

CHOICE_POINTS: int = 1
LAMP_POINTS: int = 3
RESCUE_POINTS: int = 5

points: int
player: str


def main() -> None:
    """Greet the keeper, then offer the night's duties until they go to bed."""
    global points
    points = 0
    greet()
    while True:
        print(f"\nYou have {points} adventure points.")
        duty = ask("Will you tend the lamp, take out the boat, or sleep?", ["lamp", "boat", "sleep"])
        if duty == "lamp":
            tend_lamp()
        elif duty == "boat":
            points = row_out(points)
        else:
            print(f"{SUNRISE} Good night, {player}. You earned {points} adventure points.")
            return


def greet() -> None:
    """Set the scene, and learn the keeper's name."""
    global player
    print("Welcome to Gannet Rock. A storm is rising, and tonight the lighthouse is yours.")
    player = input("What is your name, keeper? ").strip() or "Keeper"


def ask(question: str, options: list[str]) -> str:
    """Repeat a question until the answer is one of the options, and return that option."""
    while True:
        answer = input(f"{question} ({'/'.join(options)}) ").strip().lower()
        if answer in options:
            return answer
        print(f"Please type one of these: {', '.join(options)}.")


def tend_lamp() -> None:
    """Let the keeper look for the lamp's fault. This path changes the global points itself."""
    global points
    parts = ["wick", "lens", "oil"]
    print(f"The lamp is fading, {player}.")
    fault = choice(parts)
    points += CHOICE_POINTS
    if ask("What do you check?", parts) == fault:
        points += LAMP_POINTS
        print(f"{LAMP} That was it! The beam sweeps the sea again.")
    else:
        print(f"Nothing wrong there. By the time you get to the {fault}, a ship has had a fright.")


def row_out(score: int) -> int:
    """Let the keeper try a rescue, and return the new total. This path leaves the global points alone."""
    print(f"{SHIP} A trawler is drifting towards the rocks, {player}.")
    score += CHOICE_POINTS
    if ask("Do you cut across the reef, or go around?", ["reef", "around"]) == "around":
        print("It is slow work, but you tow her clear.")
        return score + RESCUE_POINTS
    if randint(1, 2) == 1:
        print("A wave lifts you over the reef, and you reach her in no time!")
        return score + 2 * RESCUE_POINTS
    print("The reef turns you back. The coastguard gets there first.")
    return score


if __name__ == "__main__":
    main()
