"""Two pirates fight one duel."""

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


def main():
    weapons = [getChoice(), getChoice()]
    print(" against ".join(weapons))
    code = calculateWinner(*weapons)
    print(code, ["- a draw", "- P1 wins", "- P2 wins"][code])


if __name__ == "__main__":
    main()
