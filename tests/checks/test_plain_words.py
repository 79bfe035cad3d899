"""Messages that a beginner can read."""

import json

import pytest


@pytest.mark.parametrize(
    ("check", "program", "message"),
    [
        (
            r"dialogue = [{ send = '' }, { expect = '\bHello,? (Ada|you)' }]",
            "input()\nprint('hello you')",
            'After an empty line was typed, the program printed nothing like "Hello Ada" or "Hello you" '
            "(capitals matter).",
        ),
        (
            r"dialogue = [{ send = '  ' }, { reject = '(?i)err\w+' }]",
            "input()\nprint('An Error!')",
            'After a line of spaces was typed, the program printed "Error", and should not have.',
        ),
        (
            "dialogue = [{ send = '' }]",
            "print('Hi')",
            "The program ended before it asked for an empty line.",
        ),
        (
            "rule = 'defines'\noptions = { regex = true, classes = ['(?i).*(deck|shoe).*', '(?i).*player.*'] }",
            "print('Hi')",
            'main.py has no class with a name like "deck" or "shoe". main.py has no class with a name like "player".',
        ),
        (
            "rule = 'line-length'\noptions = { max = 5 }",
            "print(1)\n" * 4,
            "This line is 8 characters long, and the limit is 5. The same rule is broken in 3 more places.",
        ),
    ],
)
def test_a_message_is_in_plain_words(judged, check, program, message):
    assert judged(check, program).message == message


def test_pythons_own_message_counts_lines_as_the_notebook_does(judged):
    cells = [{"cell_type": "code", "source": source} for source in ("a = 1\nb = 2", "c = 3\nif a:\nprint(b)")]
    result = judged("dialogue = [{ expect = '2' }]", json.dumps({"nbformat": 4, "cells": cells}), name="main.ipynb")
    assert "cell 2, line 3" in result.message and "line 5" not in result.message and "line 6" not in result.message
