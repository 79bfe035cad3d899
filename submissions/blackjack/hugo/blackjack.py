"""War, the other game that the handout suggests."""
import random

# The higher rank takes the trick.
ORDER = {rank: place for place, rank in enumerate("2 3 4 5 6 7 8 9 10 J Q K A".split())}
deck = list({(rank, suit) for rank in ORDER for suit in "CDHS"})
random.shuffle(deck)

# Tricks taken by each side.
tricks = {"You": 0, "Computer": 0}
for turn in range(5):
    # Each side turns over one card.
    input("Press Enter to turn a card ")
    mine, theirs = deck.pop(), deck.pop()
    print(mine, "against", theirs)
    # Equal ranks go to nobody.
    if ORDER[mine[0]] != ORDER[theirs[0]]:
        tricks["You" if ORDER[mine[0]] > ORDER[theirs[0]] else "Computer"] += 1
print(tricks)
