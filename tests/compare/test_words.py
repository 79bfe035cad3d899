"""Answers that are given in words."""

import pytest

from compare.exercise import result, status
from compare.labs import LEAP, MEDAL, PARITY, SHIPPING

RIGHT = "y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)"


def leap(yes, no, test=RIGHT):
    return f"y = int(input())\nif {test}:\n    print({yes})\nelse:\n    print({no})\n"


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("True", "False"),
        ('"Leap year: YES"', '"Leap year: NO"'),
        ('"The no", y, "is a leap year"', '"The no", y, "isn\'t a leap year"'),
        ('"Leap"', '"NotLeap"'),
        ('"lep year"', '"not a lep year"'),
        ('"Leap year"', '"Common year"'),
        ('y, "es bisiesto"', 'y, "no es bisiesto"'),
        ('"A leap year, with 366 days"', '"Not a leap year. The next leap year comes after", y'),
    ],
)
def test_any_wording_of_the_right_verdict_passes(yes, no):
    assert status(LEAP, leap(yes, no)) == "pass"


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("False", "True"),
        ('"not a leap year"', '"a leap year"'),
        ('"leap year"', '""'),
        ('"Leap year\\nNot a leap year"', '"Not a leap year"'),
    ],
)
def test_swapped_missing_and_double_verdicts_fail(yes, no):
    assert status(LEAP, leap(yes, no)) == "fail"


def test_one_reply_for_two_kinds_is_proof_in_any_language():
    check = result(LEAP, leap('y, "karkausvuosi"', 'y, "tavallinen"', "y % 4 == 0"))
    assert check.status == "partial"
    assert check.message.startswith('With 100 typed, the program says "100 karkausvuosi", just as it does with 4.')
    assert [each.exchanges[1].typed for each in (check.transcript, check.contrast)] == ["100", "4"]
    assert [line.line for line in check.lines] == [3]


def test_words_that_cannot_be_read_go_to_a_person_with_a_table():
    check = result(LEAP, leap('"karkausvuosi"', '"tavallinen"'))
    assert check.status == "review"
    rows = {(row.input, row.due, row.given) for row in check.table}
    assert {("1", "1 is not a leap year.", "tavallinen"), ("4", "4 is a leap year.", "karkausvuosi")} <= rows
    assert len(rows) <= 6


def test_a_verdict_in_numbers_is_not_taken_for_one_reply():
    assert status(LEAP, leap("366", "365")) == "review"


def test_points_follow_the_kinds_of_case_that_were_right():
    century, rarely, constant = (
        result(LEAP, leap("True", "False", test)).points for test in ("y % 4 == 0", "y % 400 == 0", "False")
    )
    assert 10 > century > 5 > rarely >= constant == 0


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        (("It's an A", "It's a B, so aim for an A next time", "You failed"), "pass"),
        (("a", "b", "f"), "pass"),
        (("B", "A", "F"), "fail"),
        (("A", "B", "B"), "fail"),
        (("top", "middle", "bottom"), "review"),
    ],
)
def test_letters_as_verdicts(words, wanted):
    assert status(MEDAL, f"s = int(input())\nprint({words!r}[(s < 80) + (s < 50)])") == wanted


def test_a_boundary_is_among_the_cases():
    check = result(MEDAL, 's = int(input())\nprint("A" if s > 80 else "B" if s >= 50 else "F")')
    assert check.message.startswith("With 80 typed")


@pytest.mark.parametrize(
    ("program", "wanted"),
    [
        ('print("not even" if int(input("Even or odd? ")) % 2 else "even")', "pass"),
        ('n = int(input())\nprint("Even or odd?")\nprint(n, ["is EVEN", "is ODD"][n % 2])', "pass"),
        ('print("even" if int(input()) % 2 else "odd")', "fail"),
        ("print(int(input()) % 2 == 0)", "review"),
        ("print(input())", "fail"),
        ("input()", "fail"),
    ],
)
def test_two_verdicts_with_no_negation(program, wanted):
    assert status(PARITY, program) == wanted


@pytest.mark.parametrize(
    ("test", "wanted"),
    [('"heavy" if w > 5 else "light"', "pass"), ('"heavy" if w > 6 else "light"', "fail"), ('""', "review")],
)
def test_a_verdict_beside_a_value(test, wanted):
    assert status(SHIPPING, f"w = int(input())\nprint(w * 3, {test})") == wanted
