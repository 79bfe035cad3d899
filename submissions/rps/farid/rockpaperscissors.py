"""Duel the captain until one of ye has had enough."""

import random


# Asks for a weapon, however it is capitalised. Returns it in lower case.
def getChoice():
    weapon = input("Yer weapon? ").strip().lower()
    if weapon in ("rock", "paper", "scissors"):
        return weapon
    print("Blimey! We carry rock, paper and scissors aboard.")
    return getChoice()


# Takes two weapons. Returns 0 if they match, else 1 or 2 for the better.
def calculateWinner(player1, player2):
    order = ["rock", "paper", "scissors"]
    return (order.index(player1) - order.index(player2)) % 3


# Prints the tally for the named sailor and the captain. Returns nothing.
def printScores(name, user_won, comp_won):
    print(f"+-----------+\n{comp_won} for me, {user_won} for {name}")
    print("+-----------+")


def main():
    sailor = input("What do they call ye? ")
    goal = int(input("How many duels must a pirate take? "))
    print(f"Ahoy, {sailor}! {goal} it be.")
    tally = [0, 0, 0]
    captain = ["scissors", "rock", "paper"][random.randrange(3)]
    while max(tally[1:]) < goal:
        weapon = getChoice()
        input("Press Enter to see my hand...")
        print(f"{weapon.upper()} meets {captain.upper()}")
        code = calculateWinner(weapon, captain)
        tally[code] += 1
        if code == 2:
            print(random.choice(["I win, ha!", "I win, landlubber!"]))
        else:
            print(["Locked blades.", "Curses, ye got lucky."][code])
        printScores(sailor, tally[1], tally[2])
    victor = sailor if tally[1] == goal else "me"
    print(f"After {sum(tally)} duels, the match goes to {victor}.")


if __name__ == "__main__":
    main()
