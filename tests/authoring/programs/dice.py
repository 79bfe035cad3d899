import random

name = input("What is your name? ")
score = 0
for turn in range(3):
    print("Round", turn + 1)
    input("Press Enter to roll")
    roll = random.randint(1, 6)
    score += roll * 2
    print(name, "rolled", roll)
print("Final score:", score)
