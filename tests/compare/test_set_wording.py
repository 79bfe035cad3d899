"""Fixed and exact wording."""

import pytest

from compare.exercise import result, status
from compare.labs import EXACT, FIXED, FIXED_PRICE

OK = "ok = len(input('Your code? ')) == 3\n"
ANSWER = "'Valid' if ok else 'Not Valid'"


@pytest.mark.parametrize(
    ("program", "fixed", "exact"),
    [
        (OK + f"print({ANSWER}, '  ')\nprint()", "pass", "pass"),
        (f"print('Code, please')\nok = len(input()) == 3\nprint({ANSWER})", "pass", "pass"),
        (OK + f"print('Result:', {ANSWER})\nprint('Bye')", "pass", "fail"),
        (OK + "print('Valid' if ok else 'Not   Valid')", "pass", "fail"),
        (OK + f"input(({ANSWER}) + '. Press Enter')", "pass", "fail"),
        (OK + "print('valid' if ok else 'not valid')", "fail", "fail"),
        (OK + "print('Validated' if ok else 'Not Valid')", "fail", "fail"),
        (OK + "print('Not Valid')", "fail", "fail"),
        (OK + "print('Valid')\nprint('Not Valid')", "fail", "fail"),
        (OK + "if not ok:\n    print('Not Valid')\nprint('Valid')", "fail", "fail"),
    ],
)
def test_what_each_allows(program, fixed, exact):
    assert (status(FIXED, program), status(EXACT, program)) == (fixed, exact)


@pytest.mark.parametrize(
    ("shown", "wanted"),
    [
        ("f'Total: $ {p:.2f}.'", "pass"),
        ("f'${p}'", "fail"),
        ("f'${p:.3f}'", "fail"),
        ("*(f'${i * 2.5:.2f}' for i in range(20))", "fail"),
    ],
)
def test_a_number_must_be_written_as_the_reference_writes_it(shown, wanted):
    assert status(FIXED_PRICE, f"p = int(input()) * 2.5\nprint({shown})") == wanted


def test_exact_wording_names_the_line_that_differs():
    assert 'line 1 should be "Not Valid", but is "not valid".' in result(EXACT, "input()\nprint('not valid')").message
