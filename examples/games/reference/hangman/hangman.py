"""Hangman: find the secret word, one letter at a time."""

import random

WORDS = ["balloon", "giraffe", "jigsaw", "lantern", "pepper", "rhythm", "volcano", "walrus"]
LIVES = 6


def masked(word: str, tried: set[str]) -> str:
    """The word as the player sees it, such as "p _ p p _ _"."""
    return " ".join(letter if letter in tried else "_" for letter in word)


def play(word: str) -> bool:
    """Take guesses until the game is over, and say whether the word was found."""
    tried: set[str] = set()
    lives = LIVES
    while lives > 0:
        print(f"{masked(word, tried)}    Lives: {lives}")
        guess = input("Guess a letter: ")
        if guess in tried:
            print("You have tried that one already.")
        elif guess not in word:
            print("That letter is not in the word.")
            lives -= 1
        tried.add(guess)
        if tried.issuperset(word):
            return True
    return False


def main() -> None:
    word = random.choice(WORDS)
    if play(word):
        print(f"You win! The word was {word}.")
    else:
        print(f"You lose. The word was {word}.")


if __name__ == "__main__":
    main()
