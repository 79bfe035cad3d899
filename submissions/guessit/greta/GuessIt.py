# Six tries to find the number. By Greta.
import random


def read():
    # invalid input (letters, decimals) is asked for again
    while True:
        try:
            return int(input("Number? "))
        except ValueError:
            print("Whole numbers only")


hidden = int(random.random() * 100) + 1
guess = read()
tries = 1
# stop after six tries
while tries < 6:
    if guess == hidden:
        print("Winner!")
        break
    print("My number is", "greater" if hidden > guess else "less", "than that.")
    guess = read()
    tries += 1
else:
    print("Out of tries. It was", hidden)
