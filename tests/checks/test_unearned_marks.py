"""Points come only from an answer that was given."""

import pytest

TOTAL = "dialogue = [{ send = 100 }, { number = 118 }]"
ASKS = "bill = float(input())\n"


@pytest.mark.parametrize(
    ("check", "code", "status"),
    [
        (TOTAL, "print(*range(1001))", "review"),
        (TOTAL, "for n in range(110, 125): print('Total', n)", "review"),
        (TOTAL, "print(*range(int(bill), int(bill) * 3))", "review"),
        (TOTAL.replace("number = 118", "expect = '118'"), "print(*range(1001))", "review"),
        (TOTAL, "for rate in range(10, 30): print(rate, bill * (1 + rate / 100))", "pass"),
        (TOTAL, "print(*range(1001))\nprint('Total', bill * 1.18)", "pass"),
    ],
)
def test_a_reply_that_holds_every_number_shows_no_answer(judged, check, code, status):
    result = judged(check, ASKS + code)
    assert (result.status, result.transcript is not None) == (status, status == "review")


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("print('It is' + str(-bill))", "pass"),
        ("print('It is' + str(bill))", "fail"),
        ("print(f'It is-{bill}')", "review"),
    ],
)
def test_a_dash_is_a_sign_unless_the_program_wrote_it_itself(judged, code, status):
    assert judged("dialogue = [{ send = 10 }, { number = -10 }]", ASKS + code).status == status


@pytest.mark.parametrize(
    ("code", "points"), [("", 0), ("\n\n", 0), ("# To do\n", 0), ('"""My lab."""\npass\n...\n', 0), ("x = 1\n", 4)]
)
def test_a_file_with_no_code_earns_nothing_from_a_rule(judged, code, points):
    assert judged('rule = "line-length"', code).points == points
