"""Asking again, going on and ending, and the questions that a student adds."""

import random

import pytest

from compare import labs
from compare.exercise import result, status

CUBE = "n = 0\nwhile n <= 0:\n    n = int(input('n? '))\nprint(n ** 3)\n"
EVEN = 'print("odd" if int(input("Number? ")) % 2 else "even")\n'
TWO = "a, b = int(input()), int(input())\n"


@pytest.mark.parametrize(
    ("lab", "program"),
    [
        (labs.PARITY, 'print("Hi", input("What is your name? "))\ninput("Press Enter to start")\n' + EVEN),
        (labs.PARITY, 'print("Hallo", input("Wie heisst du? "))\n' + EVEN),
        (labs.PARITY, 'if input("Ready? (yes/no) ") == "yes":\n    ' + EVEN),
        (labs.PARITY, "while True:\n    " + EVEN),
        (labs.PARITY, "while True:\n    " + EVEN + '    if input("Stop? ") == "y":\n        break'),
        (labs.PARITY, 'n = int(input())\ninput("Press Enter for the answer")\nprint("odd" if n % 2 else "even")'),
        (labs.PARITY, 'import sys\nprint("odd" if int(sys.stdin.read()) % 2 else "even")'),
        (labs.BACKWARDS, 'print(input("Type your name, then press return: ")[::-1])'),
        (labs.SPEED, 'h = int(input("How many hours? "))\nprint(int(input("What distance? ")) / h)'),
        (labs.POSITIVE, CUBE + 'input("Press Enter to leave")'),
        (
            labs.MENU,
            'c = input("[m] multiply them\\n[a] add them\\n> ")\n' + TWO + 'print(a + b if c == "a" else a * b)',
        ),
        (labs.RUNNING_TOTAL, "import sys\nprint(sum(map(int, sys.stdin)))"),
    ],
)
def test_added_questions_are_passed_by(lab, program):
    assert status(lab, program) == "pass"


@pytest.mark.parametrize(
    ("lab", "program", "words"),
    [
        (labs.POSITIVE, "n = int(input())\nprint(n ** 3 if n > 0 else 'No')", "ends, but it should ask again"),
        (labs.POSITIVE, "while True:\n    n = int(input())\n    if n > 0:\n        print(n ** 3)", "should end"),
        (labs.PARITY, 'print("even")', "ends without asking for anything"),
        (labs.PARITY, EVEN + "print(1 / 0)", "crashed at line 2"),
        (
            labs.PARITY,
            "n = int(input())\nwhile n == 2:\n    print(n)\nprint('odd' if n % 2 else 'even')",
            "without end",
        ),
        (labs.RUNNING_TOTAL, "t = 0\nwhile True:\n    t += int(input())", "(Ctrl-D) typed, the program crashed"),
    ],
)
def test_a_wrong_course_fails(lab, program, words):
    check = result(lab, program)
    assert check.status in ("fail", "partial")
    assert words in check.message


@pytest.mark.parametrize(
    ("lab", "program", "words"),
    [
        (labs.SPEED, "d, h = input().split()\nprint(int(d) / int(h))", "in another form"),
        (
            labs.PARITY,
            'n = int(input())\nbase = int(input("Base: "))\nm = int(input("Limit: "))\nprint(n % base + m)',
            "no answer for",
        ),
        (labs.MENU, 'c = input("p) plus\\nt) times\\n")\n' + TWO + 'print(a + b if c == "p" else a * b)', "menu"),
    ],
)
def test_a_program_that_wants_other_input_goes_to_a_person(lab, program, words):
    check = result(lab, program)
    assert check.status == "review"
    assert words in check.message


WORDS = [
    "well",
    "answer",
    "résultat",
    "is",
    "a",
    "number",
    "great",
    "no",
    "not",
    "42",
    "3.5",
    "->",
    "!",
    "true",
    "even",
]
BODIES = [
    (labs.PARITY, 'n = int(input(PROMPT))\nprint(LABEL, n, "odd" if n % 2 else "even", TAIL)'),
    (labs.SQUARES, "n = int(input(PROMPT))\nprint(LABEL, [i * i for i in range(1, n + 1)], TAIL)"),
    (labs.COUNT, "print(LABEL, sum(map(str.isupper, input(PROMPT))), TAIL)"),
    (labs.BACKWARDS, "print(LABEL, input(PROMPT)[::-1])"),
    (labs.SPEED, "print(LABEL, int(input(PROMPT)) / int(input(PROMPT)), TAIL)"),
]


@pytest.mark.parametrize("seed", range(40))
def test_rewording_extra_output_a_greeting_or_another_go_never_fails(seed):
    chance = random.Random(seed)

    def phrase():
        return repr(" ".join(chance.choices(WORDS, k=chance.randint(0, 4))) + chance.choice([":", " =", "?", "."]))

    lab, body = BODIES[seed % len(BODIES)]
    for name in ("PROMPT", "LABEL", "TAIL"):
        body = body.replace(name, phrase())
    greeting = chance.choice(["", f"print({phrase()})", 'print("Hello,", input("Your name: "))', 'input("Hit Enter")'])
    lines = [
        f"print({phrase()})" * chance.randint(0, 1),
        *body.splitlines(),
        f"print({phrase()})" * chance.randint(0, 1),
    ]
    offer = chance.choice(["break", 'if input("Again? (y/n) ") != "y": break', 'if input("Otra vez? ") != "s": break'])
    program = "\n".join([greeting, "while True:", *(f"    {line}" for line in (*lines, offer))])
    assert status(lab, program) in ("pass", "review"), program
