"""A repository holds a whole course, and its programs run from wherever their author ran them."""

import json

import pytest

from playgrade.intake.prepare import prepare
from playgrade.rubric.model import Rubric
from support import grade, submission_of, write_files

WANTED = "labs/lab3/area.py"
RAIN = {"data/rain.csv": "4\n"}


def matched(wanted, *paths):
    files = {path: f"# {path}" for path in paths}
    hand_in = prepare(submission_of(files), Rubric(format=1, files=[wanted]))
    return hand_in.sources[wanted].text[2:].strip() if hand_in.found else hand_in.unusable[wanted].status


@pytest.mark.parametrize(
    "paths",
    [
        [WANTED, "notes/area.py", "area.py"],
        ["ada-course/Labs/lab_3/Area.py", "ada-course/notes/area.py"],
        ["area.py"],
        ["Ada area (1).py"],
        ["lab3/area.py"],
        ["ada-lab3/area.py"],
        ["upload.zip/area.py"],
        ["whatever.py"],
    ],
)
def test_the_path_or_a_flat_hand_in_is_graded(paths):
    assert matched(WANTED, *paths) == paths[0]


@pytest.mark.parametrize(
    "paths",
    [
        ["notes/area.py"],
        ["lab31/area.py"],
        ["labs/lab2/area.py"],
        ["labs/lab3/volume.py"],
        ["labs/lab3/area_quiz.py"],
        ["labs/lab1/hello.py", "area.py"],
        ["labs/lab1/hello.py", f"old/{WANTED}"],
        ["hello.py", "notes/loops.py", "notes/week1.tar.gz"],
    ],
)
def test_other_work_is_never_graded_in_its_place(paths):
    assert matched(WANTED, *paths) == "fail"


def test_a_plain_name_is_missing_from_a_repository_of_other_exercises():
    assert matched("area.py", "labs/lab1/hello.py", "notes/loops.py") == "fail"


def graded(tmp_path, name, check, files, **spec):
    rubric = f'format = 1\nfiles = ["{name}"]\n[[check]]\nid = "a"\npoints = 1\n{check}'
    result = grade(write_files(tmp_path, {"rubric.toml": rubric, **spec}), files).checks[0]
    return result.status, result.message


@pytest.mark.parametrize("name", [WANTED, "area.py"])
@pytest.mark.parametrize(
    "program",
    [
        "from side import SIDE\nprint(SIDE)",
        "from labs.lab3.side import SIDE\nprint(SIDE)",
        "print(open('beside.txt').read())",
        "print(open('data/rain.csv').read())",
        "TOP = '../../data'\nprint(open(f'{TOP}/rain.csv').read())",
        "import os\nprint(open(os.path.join('..', '..', 'data', 'rain.csv')).read())",
        "import pathlib\nprint((pathlib.Path(__file__).parents[2] / 'data' / 'rain.csv').read_text())",
    ],
)
def test_imports_and_paths_resolve(tmp_path, name, program):
    files = {WANTED: program, "labs/lab3/side.py": "SIDE = 4", "labs/lab3/beside.txt": "4", "side.py": "SIDE = 0"}
    assert graded(tmp_path, name, "dialogue = [{ number = 4 }]", files | RAIN) == ("pass", "")


@pytest.mark.parametrize("name", ["labs/lab3/rain.ipynb", "rain.ipynb"])
def test_a_notebook_finds_the_data_that_staff_provide(tmp_path, name):
    cells = [{"cell_type": "code", "source": "from tools import read\nread('../../data/rain.csv')"}]
    files = {
        "labs/lab3/rain.ipynb": json.dumps({"nbformat": 4, "cells": cells}),
        "labs/lab3/tools.py": "def read(name):\n    return int(open(name).read())",
        "data/rain.csv": "9",
    }
    check = 'provide = ["data/rain.csv"]\ndialogue = [{ number = 4 }]'
    assert graded(tmp_path, name, check, files, **RAIN) == ("pass", "")


def test_tests_import_an_unguarded_program_by_its_dotted_name(tmp_path):
    files = {WANTED: "from .side import SIDE\ninput()", "labs/lab3/side.py": "SIDE = 4"}
    tests = "import labs.lab3.area\ndef test_side():\n    assert labs.lab3.area.SIDE == 4"
    assert graded(tmp_path, WANTED, 'pytest = "test_a.py"', files, **{"test_a.py": tests}) == ("pass", "")
