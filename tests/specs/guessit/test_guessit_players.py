"""Small programs, each odd or faulty in one way, with the verdicts that do not pass."""

from textwrap import dedent, indent

import pytest

from support import PROJECT, checks_of, grade, needs_python2

SPEC = PROJECT / "specs" / "guessit"
BAD_INPUT = ("letters-first", "letters-later", "decimal-first", "decimal-later", "bad-input-again")
PLAYED = ("secret-range", "hints", "win", *BAD_INPUT)

ASK = """
import math, random, sys

def ask(question="Your guess: "):
    while True:
        try:
            return int(input(question))
        except ValueError:
            print("Whole numbers, please.")
"""
HINT = 'print("Too low" if guess < secret else "Too high")'


def game(draw="secret = random.randint(1, 100)", hint=HINT, won='print("You win!")\nbreak', loop="while True:", end=""):
    parts = [ASK, dedent(draw), loop, "    guess = ask()\n    if guess == secret:"]
    return "\n".join([*parts, indent(dedent(won), " " * 8), indent(dedent(hint), " " * 4), dedent(end)])


def script(text):
    return ASK + dedent(text)


def not_passed(source):
    checks = checks_of(grade(SPEC, {"GuessIt.py": source}))
    return {id: checks[id].status for id in PLAYED if checks[id].status != "pass"}


def every(status, ids=PLAYED):
    return dict.fromkeys(ids, status)


@pytest.mark.parametrize(
    ("draw", "status"),
    [
        ("secret = random.randrange(100) + 1", "pass"),
        ("secret = 100 - random.randrange(100)", "pass"),
        ("secret = int(random.random() * 100) + 1", "pass"),
        ("secret = math.ceil(random.random() * 100)", "pass"),
        ("secret = round(random.uniform(1, 100))", "pass"),
        ("secret = int(random.choice([str(n) for n in range(1, 101)]))", "pass"),
        ("pool = list(range(1, 101)); random.shuffle(pool); secret = pool[0]", "pass"),
        ("pool = list(range(1, 101)); random.shuffle(pool); secret = pool.pop()", "pass"),
        ("secret = random.sample(range(1, 101), 1)[0]", "pass"),
        ("random.randint(1, 100); secret = random.randint(1, 100)", "pass"),
        ("secret = random.randint(1, 100); spare = random.randint(0, 100)", "pass"),
        ("secret = random.randint(0, 9) * 10 + random.randint(1, 10)", "pass"),
        ("secret = max(1, random.randint(0, 100))", "pass"),
        ("secret = random.randint(0, 9999) % 100 + 1", "pass"),
        ("secret = 0\nwhile secret == 0:\n    secret = random.randint(0, 100)", "review"),
        ("secret = random.randrange(1, 100)", "fail"),
        ("secret = random.randint(0, 100) + 1", "fail"),
        ("secret = random.randint(1, 10)", "fail"),
        ("secret = random.randint(1, 1000)", "fail"),
        ("secret = random.randrange(2, 101, 2)", "fail"),
        ("secret = random.choice([1, 20, 45, 70, 100])", "fail"),
        ("secret = int(random.random() * 100)", "fail"),
        ("secret = round(random.random() * 100)", "fail"),
        ("secret = int(random.uniform(1, 100))", "fail"),
        ("secret = 42", "fail"),
        ("random.randint(1, 100); secret = 42", "fail"),
        ("random.seed(7); secret = random.randint(1, 100)", "fail"),
    ],
)
def test_the_secret_is_set_however_it_is_drawn(draw, status):
    assert not_passed(game(draw)) == ({} if status == "pass" else {"secret-range": status})


OPENINGS = {
    "name and ready": """
        print("Hello", input("Who is playing? "))
        if input("Ready to guess? (yes/no) ") != "yes":
            sys.exit()
        secret = random.randint(1, 100)
    """,
    "the right range on one difficulty": """
        top = {"easy": 10, "normal": 50, "hard": 100}[input("easy, normal or hard? ")]
        secret = random.randint(1, top)
    """,
    "a menu whose first item is the rules": """
        while input("1. Rules\\n2. Play\\n3. Quit\\n> ") != "2":
            print("Guess my number.")
        input("Press Enter to begin")
        secret = random.randint(1, 100)
    """,
    "bounds of the player's choice": 'secret = random.randint(ask("Lowest number? "), ask("Highest number? "))',
    "a printed secret and a random greeting": """
        secret = random.randint(1, 100)
        print(["Hi", "Yo", "Hey"][random.randint(0, 2)], "(debug)", secret)
    """,
}


@pytest.mark.parametrize("opening", OPENINGS)
def test_the_player_gets_to_the_game(opening):
    assert not_passed(game(OPENINGS[opening])) == {}


def test_of_several_difficulties_one_with_room_to_play_is_used():
    draw = 'secret = random.randint(1, 100)\nlives = [1, 3, 9][ask("1. Brutal\\n2. Hard\\n3. Kind\\n") - 1]'
    assert not_passed(game(draw, loop="for _ in range(lives):")) == {}


@pytest.mark.parametrize(
    ("hint", "status"),
    [
        ('print("Higher!" if guess < secret else "Lower!")', "pass"),
        ('print("Too lwo" if guess < secret else "Too high")', "pass"),
        (f'{HINT}\nprint(random.choice(["Keep it up!", "One more?", "Never give up"]))', "pass"),
        (f'{HINT}\nprint("Clue: my number is", "greater" if secret > 50 else "less", "than 50")', "pass"),
        (f'{HINT}\nif abs(guess - secret) == 1:\n    print("So close!")', "pass"),
        (f'{HINT}\nif input("Go on? (y/n) ") != "y":\n    break', "pass"),
        ('if input("Want a hint? (y/n) ") == "y":\n    ' + HINT, "pass"),
        ('print("Lower!" if guess < secret else "Higher!")', "review"),
        ('print("Zib" if guess < secret else "Zob")', "review"),
        ('print("Off by", guess - secret)', "review"),
        ('print("Too high" if guess < secret else "Too low")', "fail"),
        ('print("Too high")', "fail"),
        ('print("Too low" if guess < 50 else "Too high")', "fail"),
        ('print("Too low" if str(guess) < str(secret) else "Too high")', "fail"),
        ('print("Off by", abs(guess - secret))', "fail"),
        ('if guess < secret:\n    print("Too low")', "fail"),
        (f'if abs(guess - secret) < 3:\n    print("Nearly!")\nelse:\n    {HINT}', "fail"),
        (f"if abs(guess - secret) != 10:\n    {HINT}", "fail"),
        (f"{HINT}\nsecret = random.randint(1, 100)", "fail"),
    ],
)
def test_hints(hint, status):
    assert not_passed(game(hint=hint)) == ({} if status == "pass" else {"hints": status})


@pytest.mark.parametrize(
    ("won", "status"),
    [
        ('print("Zabadoo!")\nbreak', "pass"),
        ('print("Yes! I have a new one.")\nsecret = random.randint(1, 100)\ncontinue', "pass"),
        ('input("Correct! Press Enter to leave.")\nbreak', "pass"),
        ('print("Game over")\nbreak', "review"),
        ("break", "fail"),
        ('print("You win!")\ncontinue', "fail"),
    ],
)
def test_wins(won, status):
    assert not_passed(game(won=won)) == ({} if status == "pass" else {"win": status})


CASES = {
    "a draw after the first guess": (
        """
        guess = ask()
        secret = random.randint(1, 100)
        while guess != secret:
            guess = ask("Too low, again: " if guess < secret else "Too high, again: ")
        print("Right!")
        """,
        {},
    ),
    "a clue is offered after three misses": (
        """
        secret, misses = random.randint(1, 100), 0
        while (guess := ask()) != secret:
            print("Go up" if guess < secret else "Go down")
            misses += 1
            if misses == 3 and input("Would you like a clue? ") == "yes":
                print("It is", "odd" if secret % 2 else "even")
        print("Right!")
        """,
        {},
    ),
    "another game at the same secret after a loss": (
        """
        secret = random.randint(1, 100)
        def play():
            for left in range(5, -1, -1):
                guess = ask()
                if guess == secret:
                    return input("Right! Once more (y/n)? ")
                if left:
                    print("Too low" if guess < secret else "Too high")
            return input("Oh dear. Once more (y/n)? ")
        while play() == "y":
            pass
        """,
        {},
    ),
    "guesses that earlier hints ruled out are refused": (
        """
        secret, least, most = random.randint(1, 100), 1, 100
        while (guess := ask(f"Pick from {least} to {most}: ")) != secret:
            if not least <= guess <= most:
                print("You know better than that.")
            elif guess < secret:
                least = guess + 1
                print("Too small")
            else:
                most = guess - 1
                print("Too big")
        print("Right!")
        """,
        {},
    ),
    "bad input starts the program again": (
        """
        def main():
            input("Your name? ")
            input("Press Enter")
            secret = random.randint(1, 100)
            try:
                while (guess := int(input("Guess: "))) != secret:
                    print("Too low" if guess < secret else "Too high")
                print("Right!")
            except ValueError:
                main()
        main()
        """,
        {},
    ),
    "a request for a guess that reads like one for a name": (
        """
        secret = random.randint(1, 100)
        while (guess := ask("Entrez un nombre : ")) != secret:
            print("Trop petit" if guess < secret else "Trop grand")
        print("Gagné !")
        """,
        {},
    ),
    "the number of guesses is asked for after the draw": (
        """
        secret = random.randint(1, 100)
        for _ in range(ask("Enter the guesses you want: ")):
            if (guess := ask()) == secret:
                sys.exit(print("Yes"))
            print("Too low" if guess < secret else "Too high")
        """,
        {},
    ),
    "all the guesses so far are listed, with clues": (
        """
        secret, history = random.randint(1, 100), []
        while (guess := ask()) != secret:
            history.append(f"{guess}: " + ("too low" if guess < secret else "too high"))
            print(*history, sep="\\n")
            print("You are less than ten away" if abs(guess - secret) < 10 else "You are more than ten away")
        print("Right!")
        """,
        {},
    ),
    "every game is lost, even one that was won": (
        """
        secret = random.randint(1, 100)
        for _ in range(5):
            if (guess := ask()) == secret:
                print("Right!")
                break
            print("Too low" if guess < secret else "Too high")
        print("You lose.")
        """,
        {"win": "review"},
    ),
    "the loop never reads another guess": (
        """
        secret, guess = random.randint(1, 100), ask()
        while guess != secret:
            print("Too low" if guess < secret else "Too high")
        print("Right!")
        """,
        every("fail", ["hints", "letters-later", "decimal-later"]),
    ),
    "the computer does the guessing": (
        """
        while input(f"My guess is {random.randint(1, 100)}. Type h, l or c: ") != "c":
            pass
        """,
        every("review"),
    ),
    "the last guess is never looked at": (
        """
        secret, guess = random.randint(1, 100), ask()
        for _ in range(6):
            if guess == secret:
                sys.exit(print("Right!"))
            print("Too low" if guess < secret else "Too high")
            guess = ask()
        print("You lose.")
        """,
        {"win": "fail"},
    ),
    "running out of attempts wins": (
        """
        secret = random.randint(1, 100)
        for _ in range(5):
            if (guess := ask()) == secret:
                break
            print("Too low" if guess < secret else "Too high")
        print("You win!")
        """,
        {"win": "fail"},
    ),
    "the first guess is thrown away": (
        """
        secret, guess = random.randint(1, 100), ask()
        while (guess := ask()) != secret:
            print("Too low" if guess < secret else "Too high")
        print("You win!")
        """,
        {"hints": "fail", "win": "fail"},
    ),
    "100 is refused": (
        """
        secret = random.randint(1, 100)
        while True:
            guess = ask()
            if guess not in range(1, 100):
                print("Out of range")
            elif guess == secret:
                sys.exit(print("You win!"))
            else:
                print("Too low" if guess < secret else "Too high")
        """,
        {"hints": "fail", "win": "fail"},
    ),
    "the right guess counts as too high": (
        """
        secret = random.randint(1, 100)
        while True:
            print("Too low" if ask() < secret else "Too high")
        """,
        {"win": "fail", **every("review", BAD_INPUT)},
    ),
    "the secret is not whole": (
        """
        secret = random.uniform(1, 100)
        while (guess := ask()) != secret:
            print("Too low" if guess < secret else "Too high")
        print("You win!")
        """,
        {"secret-range": "fail", "win": "fail", **every("review", BAD_INPUT)},
    ),
    "only the guess after a low one is checked": (
        """
        secret, guess = random.randint(1, 100), ask()
        while guess != secret:
            guess = ask("Too low: ") if guess < secret else int(input("Too high: "))
        print("You win!")
        """,
        every("fail", ["letters-later", "decimal-later"]),
    ),
    "bad input is forgiven once": (
        """
        def ask():
            text = input("Guess: ")
            return int(text if text.isdigit() else input("A whole number, please: "))
        secret = random.randint(1, 100)
        while (guess := ask()) != secret:
            print("Too low" if guess < secret else "Too high")
        print("You win!")
        """,
        {"bad-input-again": "fail"},
    ),
    "only letters are caught": (
        """
        secret = random.randint(1, 100)
        while True:
            text = input("Guess: ")
            if text.isalpha():
                continue
            if int(text) == secret:
                sys.exit(print("You win!"))
            print("Too low" if int(text) < secret else "Too high")
        """,
        every("fail", ["decimal-first", "decimal-later"]),
    ),
    "the second answer is lost in a recursion": (
        """
        def ask():
            try:
                return int(input("Guess: "))
            except ValueError:
                ask()
        secret = random.randint(1, 100)
        while (guess := ask()) != secret:
            print("Too low" if guess < secret else "Too high")
        print("You win!")
        """,
        every("fail", BAD_INPUT),
    ),
    "bad input ends the game, and another is offered": (
        """
        while True:
            secret = random.randint(1, 100)
            try:
                while (guess := int(input("Guess: "))) != secret:
                    print("Too low" if guess < secret else "Too high")
                print("You win!")
            except ValueError:
                print("Not a number")
            if input("Again? (y/n) ") != "y":
                break
        """,
        every("fail", BAD_INPUT),
    ),
    "every guess crashes": (
        """
        secret = random.randint(1, 100)
        print(f"Guess my number")
        print("Too low" if input("Guess: ") < secret else "Too high")
        """,
        every("fail", PLAYED[1:]),
    ),
    "the game is never called": ("", every("fail")),
    "another game altogether": ('print(ask("First number: ") + ask("Second number: "))', every("review")),
    "a window": ("import tkinter\ntkinter.Tk().mainloop()", every("review")),
    "a secret from the clock": (
        """
        import time
        secret = int(time.time()) % 100 + 1
        while (guess := ask()) != secret:
            print("Too low" if guess < secret else "Too high")
        """,
        every("review"),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_whole_programs(case):
    source, expected = CASES[case]
    assert not_passed(script(source)) == expected


@needs_python2
def test_python2_input_runs_letters_as_code_and_the_hint_says_so():
    source = """
        import random
        secret = random.randint(1, 100)
        guess = input("Guess: ")
        while guess != secret:
            guess = input("Too low: " if guess < secret else "Too high: ")
        print("You win!")
    """
    assert not_passed(source) == every("fail", ["letters-first", "letters-later"])
    assert "raw_input" in checks_of(grade(SPEC, {"GuessIt.py": source}))["letters-first"].hint


def test_a_failure_shows_the_shortest_game():
    source = game(hint=f"if abs(guess - secret) != 10:\n    {HINT}")
    transcript = checks_of(grade(SPEC, {"GuessIt.py": source}))["hints"].transcript
    assert len([each for each in transcript.exchanges if each.typed is not None]) == 1


@pytest.mark.parametrize(
    ("comment", "status"),
    [("# Letters and decimals are refused", "pass"), ("# Ask the player", "review"), ("# guess = int(x)", "fail")],
)
def test_comments_on_the_error_checking(comment, status):
    source = game().replace("        try:", f"        {comment}\n        try:")
    assert checks_of(grade(SPEC, {"GuessIt.py": source}))["error-comments"].status == status


@pytest.mark.parametrize(
    ("won", "status"),
    [
        ('print("You win!")\nprint("Noch eine Runde!")', "review"),
        ('print("You win! Encore une fois.")', "review"),
        ('print("Gewonnen!")\nprint("Runde 2")', "review"),
        ('print("You win!")', "fail"),
        ('print("Wow, you win! It took you 3 tries.")', "fail"),
    ],
)
def test_asking_on_after_a_win_may_be_a_second_round(won, status):
    assert not_passed(game(won=won + "\ncontinue")) == {"win": status}
