"""After an edit to the rubric, only what it touches is run, and the marks are those of a fresh grading."""

import pytest

from cli.course import Course

RUBRIC = """
format = 1
files = ["tip.py"]

[limits]
seconds = 0.05

[[check]]
id = "first"
points = 1
player = "log.py:note"
options = { name = "first", typed = "1" }

[[check]]
id = "second"
points = 2
needs = ["first"]
player = "log.py:note"
options = { name = "second", typed = "2" }

[[check]]
id = "apart"
points = 4
player = "log.py:note"
options = { name = "apart", typed = "4" }
"""
PLAYER = """
import os
from playgrade.play import failed, passed

def note(program, name, typed):
    with open("gradings.log", "a") as log:
        print(name, file=log)
    if os.path.exists(f"break-{name}"):
        raise RuntimeError("a broken player")
    sessions = [program.play([line]) for line in typed.split()]
    return passed() if "ok" in sessions[-1].output else failed("Not ok.", sessions[-1])
"""
PROGRAM = """
import os
line = input()
while line.startswith("loop"):
    pass
if line == "shell":
    os.system("ls")
print("ok" if line.isdigit() else "no")
"""


@pytest.fixture
def course(tmp_path):
    course = Course(tmp_path, ada=PROGRAM)
    course.write({"specs/tip/log.py": PLAYER})
    return course


def regrade(course, rubric):
    """The checks that ran."""
    course.write({"specs/tip/rubric.toml": rubric})
    course.grade()
    return course.take_gradings()


def assert_as_if_afresh(course):
    course.grade("--out", "afresh")
    assert course.results() == course.results("afresh")


def test_an_edit_runs_that_check_and_those_that_need_it(course):
    assert regrade(course, RUBRIC) == ["first", "second", "apart"]
    rubric = RUBRIC.replace('"4"', '"5"')
    assert regrade(course, rubric) == ["apart"]
    assert regrade(course, rubric.replace('"1"', '"3"')) == ["first", "second"]
    assert regrade(course, rubric.replace('"1"', '"x"')) == ["first"]
    assert course.scores() == {"ada": 4}
    assert_as_if_afresh(course)


def test_a_new_way_of_adding_up_runs_nothing(course):
    regrade(course, RUBRIC)
    assert regrade(course, "cap = 5" + RUBRIC) == []
    assert regrade(course, "cap = 5" + RUBRIC + "[late]\ndue = 2030-01-01T12:00:00Z\npoints_per_day = 1") == []
    assert course.scores() == {"ada": 5}
    assert regrade(course, RUBRIC.rpartition("[[check]]")[0]) == []
    assert course.scores() == {"ada": 3}
    assert_as_if_afresh(course)


def test_a_changed_hand_in_keeps_nothing(course):
    regrade(course, RUBRIC)
    course.write({"class/ada/tip.py": PROGRAM + "# again\n"})
    assert regrade(course, RUBRIC.replace('"4"', '"5"')) == ["first", "second", "apart"]


def test_an_error_is_tried_again_with_the_checks_that_waited_for_it(course):
    course.write({"break-first": ""})
    assert regrade(course, RUBRIC) == ["first", "apart"]
    (course.folder / "break-first").unlink()
    assert regrade(course, RUBRIC) == ["first", "second"]
    assert course.scores() == {"ada": 7}


@pytest.mark.parametrize("typed", ['"shell 1"', '"loop1 loop2 loop3 loop4 1"'], ids=["refusal", "time-outs"])
@pytest.mark.parametrize("is_added", [True, False], ids=["added", "removed"])
def test_where_one_check_sways_the_others_all_run_again(course, typed, is_added):
    calm = RUBRIC.replace('"4"', '"loop"')
    swaying = calm.replace('"1"', typed)
    before, after = (calm, swaying) if is_added else (swaying, calm)
    regrade(course, before)
    assert "apart" in regrade(course, after)
    assert course.results()["ada"]["checks"][2]["status"] == ("review" if is_added else "fail")
    assert_as_if_afresh(course)


def test_a_waived_deduction_is_charged_once_nothing_else_pays_for_the_file(course):
    head = 'format = 1\nfiles = ["tip.py", "more.py"]\n[[check]]\nid = "free"\npoints = 5\nrule = "pyflakes"\n'
    head += 'files = ["tip.py"]\n[[check]]\nid = "less"\npoints = -1\nrun = "more.py"\ndialogue = [{ exit = 0 }]\n'
    regrade(course, head + '[[check]]\nid = "more"\npoints = 1\nrun = "more.py"\ndialogue = [{ exit = 0 }]\n')
    assert course.scores() == {"ada": 5}
    regrade(course, head)
    assert course.scores() == {"ada": 4}
