"""Guess It: find the computer's secret number.

Authors: Ada Example and Ben Example

Every wrong guess is told "too high" or "too low", and from the second on also
"warmer" or "colder". The program runs under both Python 2.7 and Python 3.
"""

import random

LOWEST = 1
HIGHEST = 100

# Python 2's input() would run the player's text as code, so use raw_input() where it exists.
try:
    read_line = raw_input
except NameError:
    read_line = input


def ask_for_guess():
    """Keep asking until the player types a whole number in range, and return it."""
    while True:
        text = read_line("Your guess: ")
        # Error check: int() refuses letters, decimals and an empty line.
        try:
            guess = int(text)
        except ValueError:
            print("Please type a whole number, with no letters or decimal point.")
            continue
        # Error check: a whole number may still be out of range.
        if LOWEST <= guess <= HIGHEST:
            return guess
        print("Please stay between {} and {}.".format(LOWEST, HIGHEST))


def direction(guess, secret):
    """Say on which side of the secret a wrong guess lies."""
    return "Too high." if guess > secret else "Too low."


def temperature(guess, previous, secret):
    """Say whether a guess is nearer to the secret than the previous one was."""
    gain = abs(previous - secret) - abs(guess - secret)
    if gain > 0:
        return "You are getting warmer!"
    if gain < 0:
        return "You are getting colder."
    return "Neither warmer nor colder."


def play(secret):
    """Take guesses until one is right, and return how many it took."""
    guesses = [ask_for_guess()]
    while guesses[-1] != secret:
        print(direction(guesses[-1], secret))
        if len(guesses) > 1:
            print(temperature(guesses[-1], guesses[-2], secret))
        guesses.append(ask_for_guess())
    return len(guesses)


def main():
    """Play one game."""
    print("I am thinking of a whole number from {} to {}.".format(LOWEST, HIGHEST))
    count = play(random.randint(LOWEST, HIGHEST))
    print("You got it in {} {}!".format(count, "guess" if count == 1 else "guesses"))


if __name__ == "__main__":
    main()
