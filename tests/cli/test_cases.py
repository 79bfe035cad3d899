"""`playgrade cases`."""

import re

import pytest

from support.comparing import one_check, write_course
from support.pipeline import playgrade
from support.pipeline import write_course as write_course_without_compare

PARCEL = """\
kilos = int(input("Weight? "))
if kilos > 20:
    print("Too heavy.")
else:
    print("That costs", 3 + kilos * 2, "coins.")
"""


def listing(*words):
    done = playgrade("cases", *words)
    assert done.returncode == 0, done.stderr
    return re.sub(" +", " ", done.stdout)


def test_it_lists_the_inputs_and_each_solutions_answers(tmp_path):
    text = listing(write_course(tmp_path))
    assert "Inputs, from the rubric:\n 1. a whole number from 1 to 12\n" in text
    assert "12 cases, with the answers of the reference:\n 1 1 | That costs 23\n" in text
    assert "12 cases, with the answers of in_pence.py:\n 1 1 | That costs 2300\n" in text
    assert "stamps: stamps.py:label, hidden" in text and " label(2) | 'QUOKKAQUOKKA'\n" in text


def test_it_names_the_bugs_that_the_inputs_cannot_reach(tmp_path):
    rubric = one_check("post.py", "inputs = [{ integer = [1, 3] }]")
    assert "kilos > 20 -> kilos >= 20 (line 2)" in listing(write_course(tmp_path, rubric, {"post.py": PARCEL}))
    wider = rubric.replace("[1, 3]", "[1, 30]")
    assert "kilos >= 20" not in listing(write_course(tmp_path, wider, {"post.py": PARCEL}))


def test_it_says_what_was_inferred_and_what_a_call_changes(tmp_path):
    reference = {"post.py": "def take(queue: list[int]):\n    return queue.pop()\n"}
    text = listing(write_course(tmp_path, one_check("post.py:take"), reference))
    assert "inferred" in text and "take([]) | raises IndexError" in text and "leaves its arguments as []" in text


def test_check_chooses_one(tmp_path):
    assert "price" not in listing(write_course(tmp_path), "--check", "stamps")


@pytest.mark.parametrize(
    ("write", "options", "cause"),
    [
        (write_course, ["--check", "prize"], 'no `compare` check "prize". Did you mean "price"?'),
        (lambda folder: write_course_without_compare(folder) / "specs/tip", [], "has no `compare` check"),
        (lambda folder: write_course(folder, reference={}), [], "there is no reference solution"),
    ],
)
def test_what_cannot_be_listed_is_refused_with_the_cause(tmp_path, write, options, cause):
    done = playgrade("cases", write(tmp_path), *options)
    assert done.returncode == 2 and cause in done.stderr
