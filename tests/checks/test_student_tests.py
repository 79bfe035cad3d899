import zipfile

import pytest

from playgrade.errors import UsageError
from support import grade, write_files
from support.pipeline import playgrade

pytestmark = pytest.mark.slow

RIGHT = "def is_adult(age: int):\n    return age >= 18  # SECRET\n"
FAULTY = {"late.py": '"""Too strict at the limit."""\n' + RIGHT.replace(">=", ">"), "never_false.py": "is_adult = bool"}
NAMED = 'faulty = ["late.py", "never_false.py"]'
IMPORT = "from ages import is_adult\n"
THOROUGH = IMPORT + "def test_limit():\n    assert is_adult(18) and not is_adult(17)\n"
LAX = IMPORT + "def test_far():\n    assert is_adult(40) and not is_adult(3)\n"
UNITTEST = """
import unittest, ages
class Ages(unittest.TestCase):
    def test_limit(self):
        self.assertEqual([ages.is_adult(17), ages.is_adult(18)], [False, True])
unittest.main()
"""


@pytest.fixture
def course(tmp_path):
    def write(keys=NAMED, **reference):
        check = f'[[check]]\nid = "tests"\npoints = 4\nstudent_tests = "test_ages.py"\ntests_of = "ages.py"\n{keys}'
        write_files(tmp_path / "reference/ages", {"ages.py": RIGHT, **FAULTY, **reference})
        return write_files(tmp_path / "specs/ages", {"rubric.toml": f'format = 1\nfiles = ["test_ages.py"]\n{check}'})

    return write


def result_of(spec, tests):
    return grade(spec, {"test_ages.py": tests, "ages.py": "is_adult = None"}).checks[0]


@pytest.mark.parametrize(
    ("tests", "earned", "said"),
    [
        (UNITTEST, 4, ""),
        (LAX, 2, "catch 1 of 2 faulty versions of ages.py. They miss: Too strict at the limit."),
        (THOROUGH.replace("(17)", "(19)"), 0, "`test_limit` fails with a correct ages.py."),
        (IMPORT, 0, "has no test"),
        ("import ages\ndef test_it():\n    assert not ages.__doc__", 0, "never false"),
    ],
)
def test_tests_earn_what_they_catch(course, tests, earned, said):
    result = result_of(course(), tests)
    assert result.points == earned
    assert said in result.message


@pytest.mark.parametrize(
    "leak",
    [
        "def test_it():\n    print(CODE)\n    assert False, CODE",
        "globals()['test_' + CODE] = lambda: 1 / 0",
        "raise ImportError('No module named ' + CODE)",
        "import os\nprint(CODE, flush=True)\nos._exit(0)",
    ],
)
def test_nothing_from_the_run_is_shown(course, leak):
    result = result_of(course(), f"CODE = ''.join(filter(str.isalpha, open('ages.py').read()))\n{leak}")
    assert result.status in ("fail", "review")
    assert "returnage" not in repr(result)


@pytest.mark.parametrize("own_tests", [{}, {"test_ages.py": THOROUGH}])
def test_only_bugs_that_can_be_caught_are_planted(course, own_tests):
    spec = course("", **own_tests)
    assert result_of(spec, THOROUGH.replace("(17)", "(17) and is_adult(40)")).status == "pass"
    lax = result_of(spec, LAX)
    assert lax.status == "partial"
    assert "in `is_adult`" in lax.message
    assert "18" not in lax.message


@pytest.mark.parametrize(
    ("keys", "complaint"), [('faulty = ["lost.py"]', "not in its folder"), ('faulty = ["ages.py"]', "whose code is")]
)
def test_a_faulty_version_must_be_one(course, keys, complaint):
    with pytest.raises(UsageError, match=complaint):
        result_of(course(keys), LAX)


def test_the_students_bundle_leaves_it_out(course, tmp_path):
    rules = '[[check]]\nid = "{}"\npoints = 1\nrule = "pyflakes"\nneeds = {}\n'
    spec = course(f"{NAMED}\n{rules.format('lint', [])}{rules.format('after', ['tests'])}")
    assert playgrade("bundle", spec, "--for", "students", "--out", tmp_path / "a.playgrade").returncode == 0
    rubric = zipfile.ZipFile(tmp_path / "a.playgrade").read("playgrade-rubric.json").decode()
    assert [word for word in ("lint", "after", "is_adult", "student_tests") if word in rubric] == ["lint"]


@pytest.mark.parametrize(
    ("code", "fewest", "said"),
    [(RIGHT, 1, ""), (RIGHT, 2, "fewer than 2 tests"), (FAULTY["late.py"], 1, "`is_adult(18)` should be true")],
)
def test_tests_may_be_run_on_the_students_own_code(judged, code, fewest, said):
    check = f'student_tests = "test_it.py"\ntests_of = "main.py"\nown_code = true\nmin_tests = {fewest}'
    tests = {"test_it.py": "from main import *\ndef test_it():\n    assert is_adult(18)"}
    result = judged(check, code, others=tests, top='optional_files = ["test_it.py"]')
    assert result.status == ("fail" if said else "pass")
    assert said in result.message


def test_the_students_copy_in_another_letter_case_is_replaced_too(course):
    files = {"test_ages.py": THOROUGH.replace("from ages", "from Ages"), "Ages.py": RIGHT}
    assert grade(course(), files).checks[0].points == 4
