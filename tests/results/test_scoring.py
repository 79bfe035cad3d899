from decimal import Decimal

import pytest

from playgrade.results.scoring import student_view
from support import grade, statuses, write_files

PASS = "dialogue = [{ exit = 0 }]"
FAIL = "dialogue = [{ exit = 9 }]"
MANUAL = "manual = true"
ONE_THIRD = 'call = "main.py:one"\ncases = [{ returns = 1 }, { returns = 2 }, { returns = 3 }]'


@pytest.fixture
def scored(tmp_path):
    def run(*checks, top="", files=None, **options):
        tables = [
            f'[[check]]\nid = "{id}"\npoints = {points}\n{rest}'
            for id, (points, rest) in zip("abcd", checks, strict=False)
        ]
        rubric = "\n".join(['format = 1\nfiles = ["main.py", "other.py"]', top, *tables])
        files = {"main.py": "def one(): return 1", **(files or {})}
        return grade(write_files(tmp_path, {"rubric.toml": rubric}), files, **options)

    return run


def totals(result):
    return " ".join(str(amount) for amount in (result.score, result.pending, result.max))


@pytest.mark.parametrize(
    ("checks", "expected"),
    [
        ([(0.1, PASS)] * 3, "0.3 0 0.3"),
        ([(1, ONE_THIRD)] * 3, "0.99 0 3"),
        ([(1.005, PASS)], "1.01 0 1.01"),
        ([(10, PASS), (-0.25, FAIL)], "9.75 0 10"),
        ([(10, PASS), (-3, PASS)], "10 0 10"),
        ([(10, PASS), (-3, ONE_THIRD)], "8 0 10"),
        ([(1, PASS), (-3, FAIL)], "0 0 1"),
        ([(100, PASS), (2, f"bonus = true\n{PASS}"), (5, f"bonus = true\n{FAIL}")], "102 0 100"),
        ([(7, PASS), (1, MANUAL), (2, FAIL)], "7 1 10"),
        ([(7, PASS), (2, MANUAL), (1, f"caps_score_at = 8\n{FAIL}")], "7 1 10"),
        ([(7, PASS), (1, f"caps_score_at = 5\n{FAIL}")], "5 0 8"),
        ([(7, PASS), (1, f"caps_score_at = 5\n{PASS}")], "8 0 8"),
    ],
)
def test_totals_are_exact(scored, checks, expected):
    assert totals(scored(*checks)) == expected


def test_a_deduction_has_no_maximum(scored):
    deduction = scored((10, PASS), (-0.25, FAIL)).checks[1]
    assert (deduction.points, deduction.max) == (Decimal("-0.25"), 0)


def test_no_section_goes_below_zero_or_above_its_cap(scored):
    top = '[[section]]\nid = "x"\n[[section]]\nid = "y"\ncap = 5'
    in_x, in_y = 'section = "x"\n', 'section = "y"\n'
    result = scored((1, in_x + PASS), (-3, in_x + FAIL), (4, in_y + PASS), (4, in_y + PASS), top=top)
    assert [(section.id, section.score, section.max) for section in result.sections] == [("x", 0, 1), ("y", 5, 5)]
    assert totals(result) == "5 0 6"


def test_the_rubrics_cap_holds_a_bonus_in(scored):
    assert totals(scored((10, PASS), (2, f"bonus = true\n{PASS}"), top="cap = 11")) == "11 0 10"


@pytest.mark.parametrize(
    ("first", "status"), [(PASS, "pass"), (FAIL, "blocked"), (ONE_THIRD, "blocked"), (MANUAL, "review")]
)
def test_a_prerequisite_decides_whether_a_check_is_tried(scored, first, status):
    result = scored((1, f'needs = ["b"]\n{PASS}'), (1, first))
    assert result.checks[0].status == status
    assert status == "pass" or ("(b)" in result.checks[0].message and result.checks[0].cause == "prerequisite")


def test_a_blocked_deduction_costs_nothing_more(scored):
    assert totals(scored((5, PASS), (1, FAIL), (-2, f'needs = ["b"]\n{PASS}'))) == "5 0 6"


RUNS_OTHER = f'run = "other.py"\n{PASS}'
LINTS_OTHER = 'rule = "pyflakes"\nfiles = ["other.py"]'


@pytest.mark.parametrize("files", [{}, {"other.py": "if True"}], ids=["missing", "does not compile"])
@pytest.mark.parametrize(
    ("second", "expected", "status"),
    [
        ((2, RUNS_OTHER), "10 0 12", "blocked"),
        ((-1, RUNS_OTHER), "9 0 10", "blocked"),
        ((2, FAIL), "7 0 12", "fail"),
        ((0, RUNS_OTHER), "7 0 10", "fail"),
        ((2, f"bonus = true\n{RUNS_OTHER}"), "7 0 10", "fail"),
        ((2, f"hidden = true\n{RUNS_OTHER}"), "7 0 12", "fail"),
    ],
)
def test_a_deduction_charges_for_an_unusable_file_only_if_nothing_else_does(scored, files, second, expected, status):
    result = scored((10, PASS), second, (-3, LINTS_OTHER), files=files)
    assert (totals(result), result.checks[2].status) == (expected, status)
    assert status == "fail" or "(b)" in result.checks[2].message


def test_a_module_that_does_not_compile_costs_only_the_program_that_it_crashes(scored):
    files = {"main.py": "import other", "other.py": "if True"}
    result = scored((10, 'rule = "line-length"'), (2, PASS), (-3, LINTS_OTHER), files=files)
    assert totals(result) == "10 0 12"
    assert [check.cause for check in result.checks] == ["", "crash", "file"]


def test_a_missing_file_fails_even_after_another_was_refused_the_network(scored):
    online = {"main.py": "import socket\nsocket.socket()"}
    assert statuses(scored((1, PASS), (1, RUNS_OTHER), files=online)) == {"a": "review", "b": "fail"}


def test_a_missing_file_fails_only_the_checks_that_use_it(scored):
    result = scored((1, f'run = "other.py"\n{PASS}'), (1, PASS), (1, 'rule = "pyflakes"'))
    assert statuses(result) == {"a": "fail", "b": "pass", "c": "pass"}
    assert "other.py" in result.checks[0].message


def test_a_student_sees_nothing_of_a_hidden_check(scored):
    passing, failing = (scored((1, PASS), (2, f"hidden = true\ncaps_score_at = 0\n{kind}")) for kind in (PASS, FAIL))
    assert (totals(passing), totals(failing)) == ("3 0 3", "0 0 3")
    left_out = scored((1, PASS), (2, f"hidden = true\n{FAIL}"), include_hidden=False)
    assert student_view(passing) == student_view(failing) == left_out
