# Guessing game by Amara and Jonas
import random

number = random.randrange(100) + 1  # one to a hundred
tries = 0
print("I've picked a number from 1 to 100.")

# keep going until they get it
while True:
    text = input("What is it? ").strip()
    # error check: letters and decimals are not all digits
    if not text.isdigit():
        print("Digits only, please.")
        continue
    tries += 1
    if int(text) == number:
        break
    print("Higher!" if int(text) < number else "Lower!")
    if tries == 4:
        print("Psst: it is", "odd" if number % 2 else "even")

print("That's it, in", tries)
