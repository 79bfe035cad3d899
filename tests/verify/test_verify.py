import json
import os

import pytest

from cli.course import CORRECT, RUBRIC, WRONG_SUM, Course
from playgrade.errors import UsageError
from playgrade.rubric.locate import find_assignment
from playgrade.verify.verification import plan_cases
from support import needs_python2

EXPECTED = """
[ada]

[bob]
about = "Tips 80%"
score = 3.25
checks = { total = "fail" }
"""
TWO_VERSIONS = """
format = 1
files = ["tip.py"]
python = ["3", "2.7"]

[[check]]
id = "half"
points = 1
dialogue = [{ number = 0.5 }]
"""


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path)
    course.write(
        {
            "reference/tip/tip.py": CORRECT,
            "submissions/tip/ada/tip.py": CORRECT,
            "submissions/tip/bob/tip.py": WRONG_SUM,
            "submissions/tip/expected.toml": EXPECTED,
        }
    )
    return course


@pytest.fixture
def two_versions(tmp_path):
    course = Course(tmp_path)
    course.write(
        {
            "specs/tip/rubric.toml": TWO_VERSIONS,
            "reference/tip/tip.py": "print(1 / 2)",
            "submissions/tip/old/tip.py": "print 1 / 2.0",
            "submissions/tip/expected.toml": '[old]\npython = "2.7"',
        }
    )
    return course


def test_a_sound_rubric_passes(course):
    run = course.run("verify")
    assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "tip: 3 hand-ins as expected.")


def test_closed_standard_streams_do_not_matter(course):
    assert course.run("verify", preexec_fn=lambda: os.closerange(0, 3)).returncode == 0


def test_mismatches_are_shown_with_their_evidence(course):
    course.write({"submissions/tip/ada/tip.py": WRONG_SUM, "submissions/tip/bob/tip.py": CORRECT})
    run = course.run("verify", "tip")
    assert run.returncode == 1
    for words in (
        "total: expected pass, got fail",
        "typed > 100",
        "Total 180",
        "total: expected fail, got pass",
        "score: expected 3.25, got 7.25",
        "Tips 80%",
        "2 of 3 hand-ins did not get",
    ):
        assert words in run.stdout


def test_a_broken_player_is_an_error(course):
    course.write({"reference/tip/tip.py": CORRECT + "# raise\n"})
    run = course.run("verify")
    assert run.returncode == 3 and "RuntimeError" in run.stdout


def test_each_form_of_the_reference_is_graded_alone(course):
    notebook = {"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "source": WRONG_SUM}]}
    rubric = RUBRIC.replace('["tip.py"]', '[["tip.py", "tip.ipynb"]]')
    course.write({"specs/tip/rubric.toml": rubric, "reference/tip/tip.ipynb": json.dumps(notebook)})
    run = course.run("verify")
    assert run.returncode == 1
    assert "ok    reference (tip.py)" in run.stdout and "WRONG reference (tip.ipynb)" in run.stdout


@needs_python2
def test_the_reference_is_graded_under_each_version(two_versions):
    run = two_versions.run("verify")
    assert run.returncode == 1
    for line in ("ok    reference (Python 3)", "WRONG reference (Python 2.7)", "ok    old"):
        assert line in run.stdout


def test_the_reference_is_not_graded_under_a_version_that_it_is_not_written_for(two_versions):
    two_versions.write({"reference/tip/tip.py": "print(f'{1 / 2}')"})
    labels = [case.label for case in plan_cases(find_assignment(str(two_versions.folder / "specs/tip")))]
    assert labels == ["reference", "old"]


def test_without_python2_what_needs_it_is_skipped(two_versions):
    run = two_versions.run("verify", env={"PLAYGRADE_PYTHON2": str(two_versions.folder / "none")})
    assert run.returncode == 0
    assert run.stdout.count("Python 2.7 is not installed") == 2 and "1 hand-in as expected, 2 skipped" in run.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EXPECTED + "[adaa]", 'no student "adaa". Did you mean "ada"'),
        ("[ada]", "there is none for bob"),
        (EXPECTED.replace("total", "totl"), r'\[bob\]: the rubric has no check "totl". Did you mean "total"'),
        (EXPECTED.replace("score", "scores"), 'no key "scores". Did you mean "score"'),
        (EXPECTED.replace('"fail"', '"failed"'), 'checks.total: there is no status "failed"'),
        (EXPECTED.replace("3.25", '"3"'), "score"),
        (EXPECTED.replace("3.25", "nan"), "score must be a number"),
        (EXPECTED + "python = 2.7", "python"),
        ("ada = 1\nbob = 2", "must be a table"),
        ("[ada", "not valid TOML"),
        (b"\xff", "not valid TOML"),
    ],
)
def test_a_wrong_expected_file_is_refused(course, text, message):
    course.write({"submissions/tip/expected.toml": text})
    with pytest.raises(UsageError, match=f"expected.toml.*{message}"):
        plan_cases(find_assignment(str(course.folder / "specs/tip")))


def test_what_is_absent_is_named(course):
    assignment = find_assignment(str(course.folder / "specs/tip"))
    (assignment.samples / "expected.toml").unlink()
    with pytest.raises(UsageError, match=r"expected\.toml is missing"):
        plan_cases(assignment)
    assignment.reference.rename(course.folder / "elsewhere")
    with pytest.raises(UsageError, match="without its reference solution"):
        plan_cases(assignment)
