# Number game, by Esme
import random

target = random.randint(1, 100)
done = False
# the main loop
while not done:
    try:
        mine = int(input("Enter a guess: "))
    except ValueError:
        # catches letters and decimals
        print("That is not a whole number.")
        continue
    if target > mine:
        print("Too high!")
    elif target < mine:
        print("Too low!")
    else:
        print("Correct!")
        done = True
