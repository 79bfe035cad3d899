from dataclasses import replace

import pytest

from playgrade.grading import fingerprint
from playgrade.grading.fingerprint import fingerprint_grader, fingerprint_submission
from playgrade.rubric.locate import find_assignment
from support import submission_of, write_files

RUBRIC = 'format = 1\nfiles = ["a.py"]\npython = ["3", "2.7"]\n[[check]]\nid = "a"\npoints = 1\nmanual = true\n'


@pytest.fixture
def current(tmp_path, monkeypatch):
    write_files(tmp_path, {"specs/a/rubric.toml": RUBRIC, "package/code.py": "", "site/placeholder": ""})
    monkeypatch.setattr(fingerprint, "PACKAGE", tmp_path / "package")
    monkeypatch.syspath_prepend(tmp_path / "site")
    spec = tmp_path / "specs/a"
    return lambda **layers: fingerprint_grader(find_assignment(str(spec)), layers, [spec / "out"])


@pytest.mark.parametrize(
    ("path", "text", "matters"),
    [
        ("specs/a/rubric.toml", RUBRIC.replace("points = 1", "points = 2"), True),
        ("specs/a/players/words.toml", "", True),
        ("reference/a/a.py", "", True),
        ("package/code.py", "edited", True),
        ("site/tool-2.dist-info/METADATA", "Name: tool\nVersion: 2\n", True),
        ("specs/a/__pycache__/player.pyc", "", False),
        ("specs/a/.rubric.toml.swp", "", False),
        ("specs/a/out/results.json", "", False),
    ],
)
def test_files_that_can_change_a_verdict_change_the_fingerprint(tmp_path, current, path, text, matters):
    before = current()
    write_files(tmp_path, {path: text})
    assert (current() != before) is matters


@pytest.mark.parametrize(
    ("name", "value"),
    [("sys.version", "3.99"), ("find_python2", lambda: "/another/python2")],
)
def test_so_does_the_machine(current, monkeypatch, name, value):
    before = current()
    monkeypatch.setattr(f"playgrade.grading.fingerprint.{name}", value)
    assert current() != before


def test_and_the_layers_that_hold(current):
    assert current(landlock=True) != current(landlock=False)


def test_every_difference_in_a_hand_in_counts():
    first = submission_of({"a.py": "bc"})
    others = [submission_of(files) for files in ({"a.py": "bd"}, {"a.pyb": "c"}, {"a.py": "bc", "data": ""})]
    others += [replace(first, notes=("A link was left out.",)), replace(first, refusal="Too large.")]
    assert len({fingerprint_submission(submission) for submission in [first, first, *others]}) == 6
