"""Grades programs against a `compare` check whose cases are worked out once for each exercise."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from playgrade.checks.oracle import resolve_oracles
from playgrade.compare.expected import read_expected
from playgrade.grading.grader import grade_submission
from playgrade.rubric.locate import find_assignment
from support import submission_of, write_files


@cache
def exercise(reference, keys, target="main.py", also=None):
    rubric = f'format = 1\nfiles = ["main.py"]\n[[check]]\nid = "a"\npoints = 10\ncompare = "{target}"\n{keys}\n'
    files = {"specs/lab/rubric.toml": rubric, "reference/lab/main.py": reference}
    with TemporaryDirectory() as course:
        write_files(course, files | ({"reference/lab/other.py": also} if also else {}))
        return resolve_oracles(find_assignment(str(Path(course, "specs/lab"))))


def result(lab, program):
    return grade_submission(exercise(*lab), submission_of({"main.py": program})).checks[0]


def status(lab, program):
    """A partial score counts as a failure here."""
    return result(lab, program).status.replace("partial", "fail")


def solution(lab):
    return read_expected(exercise(*lab).rubric.checks[0].expected).solutions[0]
