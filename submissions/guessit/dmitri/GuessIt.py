# Dmitri and Sol
import random

# pick the number
secret = random.randrange(1, 100)
guess = int(input("Guess my number (1-100): "))
# loop until it is right
while guess != secret:
    if guess > secret:
        print("Your number is too high. Guess again.")
    else:
        print("Your number is too low. Guess again.")
    guess = int(input("Guess my number (1-100): "))
print("You got it!")
