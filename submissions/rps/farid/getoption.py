"""Arr! Choose a weapon."""

# Asks for a weapon, however it is capitalised. Returns it in lower case.
def getChoice():
    weapon = input("Yer weapon? ").strip().lower()
    if weapon in ("rock", "paper", "scissors"):
        return weapon
    print("Blimey! We carry rock, paper and scissors aboard.")
    return getChoice()


def main():
    weapon = getChoice()
    print(f"{weapon.upper()} it be.")


if __name__ == "__main__":
    main()
