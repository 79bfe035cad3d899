"""docs/players.md is the public API: its example runs, and it names everything that is exported."""

import re

import pytest

import playgrade.play
from support import PROJECT, grade, write_files

PAGE = (PROJECT / "docs" / "players.md").read_text(encoding="utf-8")

BY_NUMBER = """
    import random
    input("What is your name? ")
    call = input("1. Heads\\n2. Tails\\n> ")
    print("You win!" if call == random.choice(["1", "2"]) else "You lose.")
"""
BY_WORD = """
    from random import randint
    toss = ["heads", "tails"][randint(0, 1)]
    print("That is right" if input("heads or tails? ") == toss else "That is not right")
"""


@pytest.mark.parametrize(
    ("program", "status"),
    [
        (BY_NUMBER, "pass"),
        (BY_WORD, "pass"),
        (BY_NUMBER.replace('["1", "2"]', "[1, 2]"), "fail"),
        (BY_WORD.replace("That is right", "Bravo"), "review"),
    ],
)
def test_the_example_player_judges_programs_in_any_words(tmp_path, program, status):
    files = dict(re.findall(r"^`specs/coin/(.+)`:\n\n```\w+\n((?s:.*?))```", PAGE, re.MULTILINE))
    assert grade(write_files(tmp_path, files), {"coin.py": program}).checks[0].status == status


def test_every_export_is_documented():
    assert [name for name in playgrade.play.__all__ if not re.search(rf"`{name}[`(]", PAGE)] == []


def test_the_specs_use_only_the_public_api():
    sources = "\n".join(path.read_text(encoding="utf-8") for path in (PROJECT / "specs").rglob("*.py"))
    assert set(re.findall(r"^\s*(?:from|import) (playgrade[\w.]*)", sources, re.MULTILINE)) == {"playgrade.play"}
