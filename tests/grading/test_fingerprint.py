import sys
from dataclasses import replace
from pathlib import Path

import pytest

from playgrade.grading import machine
from playgrade.grading.fingerprint import fingerprint_grader, fingerprint_submission
from playgrade.grading.machine import Machine, describe_software
from playgrade.rubric.locate import find_assignment
from playgrade.scratch.installation import Engine, Node
from support import submission_of, write_files

RUBRIC = """
format = 1
files = ["a.py"]
python = ["3", "2.7"]

[[check]]
id = "a"
points = 1
player = "play.py:play"
"""


@pytest.fixture
def current(tmp_path, monkeypatch):
    write_files(tmp_path, {"specs/a/rubric.toml": RUBRIC, "specs/a/play.py": "def play(program): ..."})
    write_files(tmp_path, {"package/code.py": "", "site/tool.dist-info/METADATA": "Name: tool\nVersion: 1\n"})
    monkeypatch.setattr(machine, "PACKAGE", tmp_path / "package")
    monkeypatch.syspath_prepend(tmp_path / "site")
    spec = tmp_path / "specs/a"

    def of_the_check(**layers):
        assignment = find_assignment(str(spec))
        here = Machine(describe_software(assignment.rubric), layers)
        return fingerprint_grader(assignment, here, [spec / "out", spec / "class.zip"]).checks["a"]

    return of_the_check


@pytest.mark.parametrize(
    ("path", "text", "matters"),
    [
        ("specs/a/rubric.toml", RUBRIC.replace("points = 1", "points = 2"), True),
        ("specs/a/rubric.toml", RUBRIC + "[limits]\nseconds = 9", True),
        ("specs/a/rubric.toml", RUBRIC.replace('"3", "2.7"', '"2.7", "3"'), True),
        ("specs/a/play.py", "def play(program): pass", True),
        ("specs/a/players/words.toml", "", True),
        ("reference/a/a.py", "", True),
        ("package/code.py", "edited", True),
        ("site/tool.dist-info/METADATA", "Name: tool\nVersion: 2\n", True),
        ("site/library.dist-info/METADATA", "Name: library\nVersion: 1\n", True),
        ("specs/a/rubric.toml", RUBRIC + "# A comment.", False),
        ("specs/a/rubric.toml", RUBRIC + '[[check]]\nid = "b"\npoints = 1\nmanual = true', False),
        ("specs/a/__pycache__/player.pyc", "", False),
        ("specs/a/.rubric.toml.swp", "", False),
        ("specs/a/out/results.json", "", False),
        ("specs/a/class.zip", "", False),
    ],
)
def test_files_that_can_change_a_verdict_change_the_fingerprint(tmp_path, current, path, text, matters):
    before = current()
    write_files(tmp_path, {path: text})
    assert (current() != before) is matters


def test_so_does_a_file_in_a_linked_folder(tmp_path, current):
    write_files(tmp_path, {"common/words.py": "before"})
    (tmp_path / "specs/a/common").symlink_to(tmp_path / "common")
    before = current()
    for name, target in {"back": "specs/a", "up": "", "loop": "common/loop", "broken": "nothing"}.items():
        (tmp_path / "common" / name).symlink_to(tmp_path / target)
    assert current() == before
    write_files(tmp_path, {"common/words.py": "after"})
    assert current() != before


def test_so_does_the_interpreter(current, monkeypatch):
    before = current()
    monkeypatch.setattr(sys, "version", "3.99")
    assert current() != before


def test_python_2_counts_by_what_it_is_and_not_where(tmp_path, current, monkeypatch):
    def with_python2(name, version):
        (tmp_path / name).write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / name).chmod(0o755)
        monkeypatch.setattr(machine, "find_python2", lambda: str(tmp_path / name))
        return current()

    assert with_python2("here", "2.7.17") == with_python2("there", "2.7.17") != with_python2("there", "2.7.18")


def test_and_so_does_scratchs_engine(monkeypatch):
    def with_engine(home, pins="scratch-1", node="20.1.0"):
        monkeypatch.setattr(machine, "find_engine", lambda: Engine(Node(Path(home, "node"), node), Path(home, pins)))
        return describe_software(find_assignment("guessit").rubric)

    assert with_engine("ada") == with_engine("bob")
    assert with_engine("ada", pins="scratch-2") != with_engine("ada") != with_engine("ada", node="22.0.0")


def test_and_the_layers_that_hold(current):
    assert current(landlock=True) != current(landlock=False)


def test_every_difference_in_a_hand_in_counts():
    first = submission_of({"a.py": "bc"})
    others = [submission_of(files) for files in ({"a.py": "bd"}, {"a.pyb": "c"}, {"a.py": "bc", "data": ""})]
    others += [replace(first, notes=("A link was left out.",)), replace(first, refusal="Too large.")]
    assert len({fingerprint_submission(submission) for submission in [first, first, *others]}) == 6
