import json

import pytest

ASKS_UNTIL_A_NUMBER = """
    while True:
        try:
            bill = float(input("Bill, such as 59? "))
            break
        except ValueError:
            print("Digits, please.")
    print(f"Total: ${bill * 1.18:,.2f}")
"""


def test_a_whole_dialogue_passes(judged):
    steps = '[{ send = "abc" }, { asks_again = true }, { send = 1000 }, { expect = "(?i)total" }, { number = 1180 }]'
    assert judged(f"dialogue = {steps}", ASKS_UNTIL_A_NUMBER).status == "pass"


@pytest.mark.parametrize(
    ("steps", "program", "message"),
    [
        ('{ send = "x" }, { number = 59 }', ASKS_UNTIL_A_NUMBER, "should have printed 59, but printed no number"),
        ('{ send = "x" }, { exit = 0 }', ASKS_UNTIL_A_NUMBER, "is still waiting for input"),
        ('{ send = "x" }, { reject = "Digits" }', ASKS_UNTIL_A_NUMBER, "should not have"),
        ('{ send = "1" }, { asks_again = true }', ASKS_UNTIL_A_NUMBER, "ended instead of asking again"),
        ('{ send = "1" }, { send = "2" }', ASKS_UNTIL_A_NUMBER, "ended before it asked for '2'"),
        ('{ send = "42" }, { expect = "42" }', "input('> ')", 'printed nothing like "42"'),
        ('{ send = "1" }, { expect = "Hello" }', "print('Hello')\ninput()", "printed nothing like"),
        ("{ exit = 0 }", "raise SystemExit(2)", "exit status 2 instead of 0"),
        ('{ text = "a\\nb" }', "print('a ')\nprint('b')", "line 1 should be 'a', but is 'a '"),
        ('{ text = "a\\nb" }', "print('a\\n')\nprint('b')", "line 2 should be 'b', but is blank"),
        ("{ number = 5 }", "print(-5, 15, 5.01)", "printed -5, 15, 5.01"),
    ],
)
def test_a_failure_says_what_went_wrong(judged, steps, program, message):
    result = judged(f"dialogue = [{steps}]", program)
    assert (result.status, result.points) == ("fail", 0)
    assert message in result.message
    assert result.transcript


def test_a_crash_shows_its_line_and_a_hint(judged):
    result = judged('dialogue = [{ send = "abc" }, { asks_again = true }]', "print('hi')\nn = int(input())")
    assert "crashed at line 2" in result.message
    assert result.lines[0].text == "n = int(input())"
    assert "int()" in result.hint


@pytest.mark.parametrize(("printed", "status"), [("0.105", "pass"), ("0.095", "pass"), ("0.106", "fail")])
def test_the_tolerance_includes_its_edge(judged, printed, status):
    assert judged("dialogue = [{ number = 0.1 }]", f"print('{printed}')").status == status


def test_random_values_are_rigged(judged):
    program = "import random\nprint(random.randint(1, 6) * 10 + random.randint(1, 6))"
    assert judged("random = [3, 1]\ndialogue = [{ number = 31 }]", program).status == "pass"


def test_running_out_of_memory_fails_a_check_that_only_forbids_tracebacks(judged):
    program = "x = []\nwhile True: x.append([0] * 10**6)"
    result = judged('dialogue = [{ reject = "Traceback" }]', program, top="[limits]\nmemory_mb = 32")
    assert "ran out of memory" in result.message


def test_a_right_answer_that_comes_too_late_names_the_limit(judged):
    program = "for _ in range(10**9): pass\nprint(1)"
    result = judged("dialogue = [{ number = 1 }]", program, top="[limits]\nseconds = 0.1")
    assert "too slow" in result.message
    assert "0.1 seconds" in result.message


REFERENCE = "n = float(input('Bill? '))\nprint(f'With an 18% tip, {n} comes to {n * 1.18:.2f}')"


@pytest.mark.parametrize(
    ("oracle", "program", "status"),
    [
        ("true", "print('Pay', round(int(input()) * 1.18, 2))", "pass"),
        ("true", "print('Pay', int(input()) * 1.2)", "fail"),
        ("true", "print('Pay', round(int(input()) * 1.18, 2))\ninput()", "fail"),
        ('"text"', "print('Pay', round(int(input()) * 1.18, 2))", "fail"),
        ('"text"', REFERENCE, "pass"),
    ],
)
def test_the_reference_can_be_the_oracle(judged, oracle, program, status):
    assert judged(f"oracle = {oracle}\ndialogue = [{{ send = 50 }}]", program, reference=REFERENCE).status == status


def test_a_notebook_shows_each_cells_last_expression(judged):
    cells = ["def f(n):\n    return n * 2\nf(1)\nf(int(input()))", "display('done')"]
    notebook = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    check = 'dialogue = [{ text = "" }, { send = 21 }, { text = "42\\ndone" }]'
    assert judged(check, notebook, name="main.ipynb").status == "pass"
