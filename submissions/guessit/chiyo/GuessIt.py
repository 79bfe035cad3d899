"""Crack the safe. Written by Chiyo, working alone."""

import random

LEVELS = {"1": 10, "2": 100, "3": 1000}


class Safe:
    """A safe with a one-number code."""

    def __init__(self, top):
        self.code = random.choice(range(1, top + 1))

    def answer(self, attempt):
        """Say how an attempt compares with the code."""
        if attempt == self.code:
            return "Click. The door swings open."
        return f"{attempt} is {'above' if attempt > self.code else 'below'} the secret."


def read_attempt():
    try:
        return int(input("Dial: "))
    except ValueError:  # letters or a decimal: ask once more
        print("The dial has whole numbers only.")
        return read_attempt()


def main():
    level = ""
    while level not in LEVELS:
        level = input("1) Piggy bank\n2) Office safe\n3) Vault\nChoose: ")
    safe = Safe(LEVELS[level])
    attempt = None
    while attempt != safe.code:
        attempt = read_attempt()
        print(safe.answer(attempt))


main()
