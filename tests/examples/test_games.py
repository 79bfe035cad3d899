"""The example games verify, and the game in docs/games.md runs."""

import re
import subprocess
import sys

import pytest

from support import PROJECT, grade, statuses, with_edits, write_files

COURSE = PROJECT / "examples" / "games"
DOORS = """
    import random
    input("Your name? ")
    prize = random.randint(1, 9)
    for attempt in range(3):
        if int(input("Which door? ")) == prize:
            print("Bingo!")
            break
        print("Empty.")
    else:
        print("The host keeps it.")
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hangman", "tictactoe"])
def test_the_reference_and_the_samples_get_their_verdicts(name):
    command = [sys.executable, "-m", "playgrade", "verify", name]
    run = subprocess.run(command, cwd=COURSE, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "hand-ins as expected" in run.stdout


@pytest.mark.parametrize("name", ["hangman", "tictactoe"])
def test_a_spec_is_short_and_uses_only_the_public_api(name):
    source = "".join(path.read_text(encoding="utf-8") for path in (COURSE / "specs" / name).glob("*.py"))
    assert 0 < len(source.splitlines()) <= 150
    assert set(re.findall(r"^from (playgrade\S*)", source, re.MULTILINE)) == {"playgrade", "playgrade.play"}


@pytest.mark.parametrize(
    ("edits", "tries", "result"),
    [
        ({}, "pass", "pass"),
        ({"range(3)": "range(4)"}, "fail", "pass"),
        ({"Bingo!": "You lose."}, "pass", "fail"),
        ({'print("The host keeps it.")': "pass"}, "pass", "fail"),
        ({"== prize": "== prize % 9 + 1"}, "review", "review"),
    ],
)
def test_the_worked_game_judges_each_rule_by_itself(tmp_path, edits, tries, result):
    page = (PROJECT / "docs" / "games.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"^`specs/doors/(.+)`:\n\n```\w+\n((?s:.*?))```", page, re.MULTILINE))
    graded = grade(write_files(tmp_path, files), {"doors.py": with_edits(DOORS, edits)})
    assert statuses(graded) == {"tries": tries, "result": result}
