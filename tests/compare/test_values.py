"""Numbers, lists, text and drawings, in the student's own layout."""

import pytest

from compare import labs
from compare.exercise import result, status

SQUARES = "n = int(input())\nxs = [i * i for i in range(1, n + 1)]\n"
SIDES = "w = int(input())\nh = int(input())\na, p = w * h, 2 * (w + h)\n"
SPEED = "s = int(input()) / int(input())\n"
THREE = "a, b, c = int(input()), int(input()), int(input())\n"
COUNT = "t = input()\nn = sum(map(str.isupper, t))\n"
GAME = "for i in range(1, int(input()) + 1):\n    "


@pytest.mark.parametrize(
    ("lab", "program"),
    [
        (labs.SQUARES, SQUARES + 'print("The first", n, "squares:", xs, "and their sum is", sum(xs))'),
        (labs.SQUARES, SQUARES + 'print(*xs, sep=",")'),
        (labs.SQUARES, SQUARES + 'print("Squares up to", n)\nprint(1)\nfor x in xs[1:]:\n    print(x)'),
        (labs.SQUARES, SQUARES + 'for i, x in enumerate(xs, 1):\n    print(f"Term {i}: {x}")'),
        (labs.SQUARES, SQUARES + 'print(*xs, sep=" -> ")\nprint(*xs, sep=" -> ")'),
        (labs.RECTANGLE, SIDES + 'print(f"A {w} by {h} shape has perimeter {p} and area {a}.")'),
        (labs.RECTANGLE, SIDES + 'print("Fläche", a, "Umfang", p)'),
        (labs.SPEED, SPEED + "print(s)"),
        (labs.SPEED, SPEED + 'print(f"{s:,.1f}km/h")'),
        (labs.SPEED, SPEED + 'print(f"{s:.2f}".replace(".", ","))'),
        (labs.SPEED, SPEED + 'print(f"Speed is:-{s:.3f}")'),
        (
            labs.LARGEST,
            THREE
            + 'if a >= b and a >= c:\n    print(a, "wins")\nelif b >= c:\n    print("b =", b)\nelse:\n    print(c)',
        ),
        (labs.LARGEST, THREE + 'print("Of", a, b, c, "the largest is", float(max(a, b, c)))'),
        (labs.COUNT, COUNT + 'def say(x):\n    print(x)\nsay(t)\nsay(f"{len(t)} letters")\nsay(f"{n} capitals")'),
        (labs.BACKWARDS, 't = input()\nprint(t, "backwards is", t[::-1], "!")'),
        (labs.BACKWARDS, "print(list(input()[::-1]))"),
        (labs.BACKWARDS, 'for letter in reversed(input()):\n    print(letter, end="")'),
        (labs.PAUSES, 't = input()\nprint(t, "=>", "...".join(t.split()))'),
        (
            labs.STAIRS,
            'n = int(input())\nprint("=====")\nfor r in range(1, n + 1):\n    print(" " * (n - r + 2) + "#" * r)',
        ),
        (labs.STAIRS, 'n = int(input())\nfor r in range(1, n + 1):\n    print("  " * (n - r) + "* " * r)'),
        (labs.COUNTING_GAME, GAME + 'print("fizz" * (i % 3 == 0) + "buzz" * (i % 5 == 0) or i, end=", ")'),
        (labs.COUNTING_GAME, GAME + 'print(i, "->", "Fizz" * (i % 3 == 0) + "Buzz" * (i % 5 == 0) or i)'),
        (labs.TABLE, 'n = int(input())\nfor i in range(1, 11):\n    print(f"{i} times {n} is {i * n}")'),
        (labs.TABLE, "n = int(input())\nprint(*range(n, n * 11, n))"),
        (labs.FACTORS, 'n = int(input())\nfs = [i for i in range(2, n) if not n % i]\nprint(n, "has", fs or "none")'),
    ],
)
def test_right_values_pass_in_any_layout(lab, program):
    assert status(lab, program) == "pass"


@pytest.mark.parametrize(
    ("lab", "program"),
    [
        (labs.SQUARES, SQUARES + "print([*xs, (n + 1) ** 2])"),
        (labs.SQUARES, SQUARES + "print(0)\nfor x in xs:\n    print(x)"),
        (labs.SQUARES, SQUARES + "print(xs[::-1])"),
        (labs.SQUARES, SQUARES + "print('Squares:-', *(-x for x in xs))"),
        (labs.SQUARES, SQUARES + "if n == 1:\n    print([1, 4])\nelse:\n    print(xs)"),
        (labs.SQUARES, "input()\nprint(*range(300))"),
        (labs.RECTANGLE, SIDES + 'print("Area:", p)\nprint("Perimeter:", a)'),
        (labs.RECTANGLE, SIDES + "for i in range(100):\n    print(i)"),
        (labs.SPEED, SPEED + "print(int(s))"),
        (labs.LARGEST, THREE + "print(a, b, c)"),
        (labs.LARGEST, THREE + "print(a if a > b and a > c else b if b > a and b > c else c)"),
        (labs.LARGEST, THREE + "print(max(0, a, b, c))"),
        (labs.COUNT, COUNT + "if n:\n    print(n)"),
        (labs.BACKWARDS, "print(input())"),
        (labs.BACKWARDS, "print(input()[::-1].lower())"),
        (labs.PAUSES, "print(input())"),
        (labs.STAIRS, 'for r in range(1, int(input()) + 1):\n    print("*" * r)'),
        (labs.STAIRS, 'n = int(input())\nfor r in range(1, n):\n    print(" " * (n - r) + "*" * r)'),
        (labs.COUNTING_GAME, GAME + 'print("Fizz" if i % 3 == 0 else "Buzz" if i % 5 == 0 else i)'),
        (labs.TABLE, 'n = int(input())\nfor i in range(1, 10):\n    print(n, "x", i, "=", i * n)'),
        (labs.FACTORS, "n = int(input())\nprint([i for i in range(2, n) if not n % i] or [n])"),
    ],
)
def test_wrong_values_fail(lab, program):
    assert status(lab, program) == "fail"


@pytest.mark.parametrize(
    ("lab", "program"),
    [
        (labs.SPEED, SPEED + "print(round(s))"),
        (labs.COUNT, COUNT + 'if n:\n    print(n)\nelse:\n    print("no capitals")'),
        (labs.RECTANGLE, SIDES + 'print("Umfang", p, "Fläche", a)'),
    ],
)
def test_what_only_the_handout_could_settle_goes_to_a_person(lab, program):
    assert status(lab, program) == "review"


def test_feedback_gives_the_smallest_input_both_answers_and_the_line():
    check = result(labs.SQUARES, SQUARES + "if n > 2:\n    xs[2] = 6\nprint('Squares:', xs)")
    assert check.message == (
        'With 3 typed, the program says "Squares: [1, 4, 6]". The right answer is 1, 4, 9. (2 of 14 cases are right.)'
    )
    assert [line.line for line in check.lines] == [5]


def test_any_order_frees_a_list_and_separate_numbers():
    assert status((labs.SQUARES[0], labs.SQUARES[1] + "\nany_order = true"), SQUARES + "print(xs[::-1])") == "pass"
    assert (
        status((labs.RECTANGLE[0], labs.RECTANGLE[1] + "\nany_order = true"), SIDES + "print(sorted([a, p]))") == "pass"
    )


def test_a_program_must_agree_with_one_solution_throughout():
    from_zero = "for n in range(int(input())):\n    print(n * n)"
    lab = (labs.SQUARES[0], labs.SQUARES[1] + '\nalso = ["other.py"]', "main.py", from_zero)
    assert [status(lab, each) for each in (from_zero, SQUARES + "print(xs)")] == ["pass", "pass"]
    assert status(lab, SQUARES + "print(xs if n % 2 else [0, *xs[:-1]])") == "fail"


def test_tolerance_takes_the_place_of_the_precision_shown():
    lab = (labs.SPEED[0], labs.SPEED[1] + "\ntolerance = 1")
    assert [status(lab, SPEED + f"print(s + {error})") for error in (0.9, 1.1)] == ["pass", "fail"]
