"""`playgrade verify --mutants` on small invented assignments."""

import json
import subprocess
import sys

import pytest

TICKETS = """\
age = int(input("Enter your age: "))
if age < 18:  # a child
    print("That is 4 coins.")
else:
    print("That is 9 coins.")
"""
PRICES = """
format = 1
files = ["tickets.py"]

[[check]]
id = "child"
points = 1
dialogue = [{ send = "5" }, { number = 4 }]

[[check]]
id = "adult"
points = 1
dialogue = [{ send = "40" }, { number = 9 }]
"""
LIMIT = """
[[check]]
id = "limit"
points = 1
dialogue = [{ send = "18" }, { number = 9 }]
"""


@pytest.fixture
def verify(tmp_path):
    def run(rubric, reference, spec=None):
        for folder, files in (("specs", {"rubric.toml": rubric, **(spec or {})}), ("reference", reference)):
            (tmp_path / folder / "lab").mkdir(parents=True, exist_ok=True)
            for name, text in files.items():
                (tmp_path / folder / "lab" / name).write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "playgrade", "verify", "lab", "--mutants"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
        assert "Traceback" not in done.stderr
        return done.returncode, done.stdout + done.stderr

    return run


def words(output):
    return " ".join(output.split())


def test_a_missed_bug_is_shown_and_its_table_can_be_pasted(verify):
    status, output = verify(PRICES, {"tickets.py": TICKETS})
    assert status == 1
    assert "MISSED off by one in tickets.py: age < 18 -> age <= 18" in output
    assert "-if age < 18: # a child +if age <= 18: # a child" in words(output)
    dialogue = "typed > 18 The reference goes on: | That is 9 coins. With the bug, it goes on: | That is 4 coins."
    assert dialogue in words(output)

    table = output[output.index("[[accept]]") : output.index('reason = ""')] + 'reason = "Nobody is 18."\n'
    status, output = verify(PRICES + table, {"tickets.py": TICKETS})
    assert status == 0
    assert "known tickets.py: age < 18 -> age <= 18 (Nobody is 18.)" in output
    assert "7 planted, 7 change behaviour, 0 of those free by the handout; 5 caught (71%), 2 missed" in words(output)


def test_a_mended_rubric_passes_and_its_old_acceptance_is_stale(verify):
    table = '[[accept]]\nchanges = ["tickets.py: age < 18 -> age <= 18"]\nallowed = true\nreason = "Old."\n'
    status, output = verify(PRICES + LIMIT + table, {"tickets.py": TICKETS})
    assert status == 0
    assert "7 caught (100%), 0 missed" in words(output)
    assert "stale This acceptance matches no finding any more, and can go: tickets.py: age < 18" in words(output)


def test_a_check_that_wants_the_reference_s_words_is_named(verify):
    picky = '[[check]]\nid = "picky"\npoints = 1\ndialogue = [{ expect = "Enter your age" }]\n'
    status, output = verify(PRICES + LIMIT + picky, {"tickets.py": TICKETS})
    assert status == 1
    assert "DOCKED harmless change in tickets.py: prompts in other words" in output
    assert "picky (fail)" in output
    assert '+age = int(input("Type your age > "))' in output
    assert "Harmless changes: 4 made, 2 docked" in output


def test_a_rule_or_a_review_does_not_catch_a_bug(verify):
    rubric = """
        format = 1
        files = ["hello.py"]
        check = [{ id = "lint", points = 1, rule = "pyflakes" }, { id = "ends", points = 1, player = "p.py:ends" }]
    """
    player = (
        "from playgrade.play import passed, review\n"
        "def ends(program):\n"
        "    return passed() if 'End' in program.play([]).output else review('No end was seen.')\n"
    )
    status, output = verify(rubric, {"hello.py": "import math\nprint(math.pi)\nprint('End')\n"}, {"p.py": player})
    assert status == 1
    assert "print(math.pi) -> pass It behaves differently, and only a rule on its source notices: lint" in words(output)
    assert "REVIEW dropped statement in hello.py: print('End') -> pass" in output
    assert "0 caught (0%), 2 missed" in words(output)


def test_bugs_are_planted_in_every_file_and_shown_by_calls(verify):
    rubric = """
        format = 1
        files = ["shop.py", "fees.py"]
        check = [{ id = "cost", points = 1, call = "shop.py:cost", cases = [{ args = [80], returns = 80 }] }]
        accept = [{ changes = ["shop.py:cost: *"], allowed = true, reason = "A fee may be a discount." }]
    """
    reference = {
        "shop.py": "from fees import fee\ndef cost(n):\n    return n + fee(n)\n",
        "tool.py": "print(1 + 2)\n",
        "fees.py": "def fee(n):\n    return int(n < 50)\ndef unused(n):\n    return -n\n",
    }
    status, output = verify(rubric, reference)
    assert status == 1
    assert "MISSED off by one in fees.py:fee: n < 50 -> n <= 50" in output
    assert "cost(50) The reference returned 50. With the bug, it returned 51." in words(output)
    assert "5 planted, 4 change behaviour, 1 of those free by the handout; 1 caught (33%), 2 missed" in words(output)


def test_a_notebook_s_range_of_draws_is_behaviour(verify):
    rubric = """
        format = 1
        files = ["die.ipynb"]
        check = [{ id = "six", points = 1, random = [6], dialogue = [{ number = 6 }] }]
    """
    cells = [{"cell_type": "code", "source": code} for code in ("import random", "print(random.randint(1, 6))")]
    status, output = verify(rubric, {"die.ipynb": json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})})
    assert status == 1
    assert "With the bug, it goes on: random * randint from 1 to 7" in words(output)


def test_nothing_is_planted_in_a_reference_that_fails(verify):
    status, output = verify(PRICES, {"tickets.py": TICKETS.replace("4", "5")})
    assert status == 1
    assert "No bugs were planted" in output


def test_an_acceptance_needs_a_reason(verify):
    status, output = verify(
        PRICES + '[[accept]]\nchanges = ["x"]\nallowed = true\nreason = ""', {"tickets.py": TICKETS}
    )
    assert status == 2
    assert "reason: must not be empty" in words(output)
