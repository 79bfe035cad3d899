"""Writes ../guessit/GuessIt.sb. It is kept apart because every Python file in that folder counts as the solution."""

import math
from pathlib import Path

from squeak import HEIGHT, WIDTH, Block, Picture, Script, Symbol, project

NOTES = """Guess It: the model solution. (A pair puts both names here.)

Click the green flag. The crystal ball picks a number from 1 to 100. After each guess it says whether you were too \
high or too low, and points the way to go.

Error checking
Every answer, the first and each later one, goes through the same test before it is compared with the secret.
1. Letters, or nothing at all: Scratch rounds these to 0, so "round answer" differs from the answer.
2. A decimal such as 12.5: it too differs from "round answer".
3. A whole number below 1 or above 100: two comparisons catch it.
In each case the ball says what it needs and asks again. A bad answer does not count as a try."""

CLEAR, WHITE, STAND = 0, 0xFFFFFFFF, 0xFFB8860B
ANSWER: Block = ("answer",)
SECRET: Block = ("readVariable", "secret")


def put(variable: str, value: object) -> Block:
    return ("changeVariable", variable, Symbol("setVar:to:"), value)


def say(text: object) -> Block:
    return ("say:duration:elapsed:from:", text, 2)


def join(first: object, second: object) -> Block:
    return ("concatenate:with:", first, second)


def comment(y: int, text: str) -> Script:
    return Script(20, y, [("scratchComment", text, True, 270)])


def scripts(when_above: str, when_below: str) -> list[Script]:
    is_whole = ("=", ("rounded", ANSWER), ANSWER)
    is_in_range = ("&", (">", ANSWER, "0"), ("<", ANSWER, "101"))
    too_high: list[Block] = [("lookLike:", "down"), say(join(ANSWER, when_above))]
    too_low: list[Block] = [("lookLike:", "up"), say(join(ANSWER, when_below))]
    judge: list[Block] = [
        ("changeVariable", "tries", Symbol("changeVar:by:"), 1),
        ("doIf", (">", ANSWER, SECRET), too_high),
        ("doIf", ("<", ANSWER, SECRET), too_low),
        ("doIf", ("=", ANSWER, SECRET), [("doBroadcastAndWait", "won"), ("stopAll",)]),
    ]
    refuse: list[Block] = [("lookLike:", "plain"), say("I need a whole number from 1 to 100.")]
    turn: list[Block] = [("doAsk", "What is your guess?"), ("doIfElse", ("&", is_whole, is_in_range), judge, refuse)]
    game: list[Block] = [
        ("EventHatMorph", "Scratch-StartClicked"),
        ("lookLike:", "plain"),
        put("secret", ("randomFrom:to:", 1, 100)),
        put("tries", 0),
        say("I am thinking of a number from 1 to 100."),
        ("doForever", turn),
    ]
    celebration: list[Block] = [
        ("EventHatMorph", "won"),
        ("lookLike:", "star"),
        ("doRepeat", 10, [("changeYposBy:", 4)]),
        ("doRepeat", 10, [("changeYposBy:", -4)]),
        say(join("You got it! Tries: ", ("readVariable", "tries"))),
    ]
    return [
        comment(
            10, "Pick the secret, then ask until it is found. Letters, decimals and numbers out of range are refused."
        ),
        Script(20, 80, game),
        comment(700, "A right guess: turn gold, hop, and give the score."),
        Script(20, 745, celebration),
    ]


def ball(name: str, colour: int) -> Picture:
    def is_sign(x: int, y: int) -> bool:
        if name == "star":
            return math.pow(abs(x), 0.6) + math.pow(abs(y), 0.6) < 9.5
        ahead = y if name == "down" else -y
        return name != "plain" and (0 <= ahead < 36 - abs(x) or (-32 < ahead < 0 and abs(x) < 12))

    def pixel(x: int, y: int) -> int:
        if math.hypot(x, y) < 56:
            return WHITE if is_sign(x, y) else colour
        return STAND if y > 40 and abs(x) < y - 22 else CLEAR

    return Picture(name, [[pixel(x, y) for x in range(-56, 56)] for y in range(-56, 72)])


def dusk() -> Picture:
    sky = [0xFF000000 | (20 + y // 3) << 16 | (20 + y // 8) << 8 | 70 + y // 4 for y in range(244)]
    return Picture("dusk", [[colour] * WIDTH for colour in sky + [0xFF2B1B3D] * (HEIGHT - len(sky))])


def build(notes: str = NOTES, when_above: str = " is too high.", when_below: str = " is too low.") -> bytes:
    colours = {"plain": 0xFF9B7FE6, "up": 0xFF2E86DE, "down": 0xFFE8590C, "star": 0xFFF2B705}
    costumes = [ball(name, colour) for name, colour in colours.items()]
    return project(notes, ["secret", "tries"], {"Ball": scripts(when_above, when_below)}, costumes, dusk())


if __name__ == "__main__":
    (Path(__file__).resolve().parents[1] / "guessit" / "GuessIt.sb").write_bytes(build())
