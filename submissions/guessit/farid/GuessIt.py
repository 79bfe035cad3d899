# Farid and Noor's guessing game
import random

answer = random.randint(1, 100)

# check for letters and decimals
entry = input("First guess: ")
while not entry.isdigit():
    entry = input("A whole number please. First guess: ")
guess = int(entry)

# give hints until they win
while guess != answer:
    print("Try a bigger one." if guess < answer else "Try a smaller one.")
    guess = int(input("Next guess: "))
print("Well done!")
