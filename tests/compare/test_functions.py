"""Functions beside the reference's."""

import pytest

from compare.exercise import result, solution, status
from playgrade.run.values import rebuild


def lab(reference, keys=""):
    return reference, keys, "main.py:f"


UNIQUE = lab("def f(xs: list[int]) -> list[int]:\n    return list(dict.fromkeys(xs))")
MEAN = lab("def f(xs: list[float]):\n    if not xs:\n        raise ValueError\n    return sum(xs) / len(xs)")
DOUBLE = lab("def f(xs: list[int]) -> None:\n    xs[:] = [2 * x for x in xs]")
INVERT = lab("def f(d: dict[int, tuple[str, bool]]):\n    return {key for key, (_, flag) in d.items() if flag}")
SAME = lab("def f(a: list[int], b: list[int]) -> bool:\n    return a == b")
ROOT = lab("def f(n):\n    assert n >= 0\n    return int(n ** 0.5)", "inputs = [{ integer = [-9, 30] }]")


@pytest.mark.parametrize(
    ("lab", "program"),
    [
        (UNIQUE, "def f(v):\n    return [x for i, x in enumerate(v) if x not in v[:i]]\nprint(f(input()))"),
        (MEAN, "import statistics\nf = statistics.mean"),
        (DOUBLE, "def f(v):\n    for i in range(len(v)):\n        v[i] *= 2"),
        (
            INVERT,
            "def f(d):\n    assert all(k + 0 == k and d[k] + () for k in d)\n    return {k for k in d if d[k][1]}",
        ),
        (ROOT, "from math import isqrt as f"),
    ],
)
def test_a_right_function_passes(lab, program):
    assert status(lab, program) == "pass"


@pytest.mark.parametrize(
    ("lab", "program", "words"),
    [
        (
            UNIQUE,
            "def f(v):\n    return set(v)",
            "`f([])` should return [], but returned set(), which is of type set, not list",
        ),
        (UNIQUE, "def f(v):\n    return sorted(set(v))", "should return"),
        (
            UNIQUE,
            "def f(v):\n    r = list(dict.fromkeys(v))\n    v.clear()\n    return r",
            "leave its argument unchanged",
        ),
        (MEAN, "def f(v):\n    return sum(v) / len(v)", "should raise ValueError, but raised ZeroDivisionError"),
        (DOUBLE, "def f(v):\n    v = [2 * x for x in v]", "should change its argument to"),
        (SAME, "def f(a, b):\n    return all(x == y for x, y in zip(a, b))", "should return False"),
        (SAME, "def f(a, b):\n    return int(a == b)", "of type int, not bool"),
        (ROOT, "def f(n):\n    return int(input())", "but it asked for input"),
        (ROOT, "def g(n):\n    pass", "has no function `f`"),
    ],
)
def test_a_wrong_function_fails(lab, program, words):
    check = result(lab, program)
    assert check.status in ("fail", "partial")
    assert words in check.message


def test_a_constant_answer_earns_nothing():
    assert result(SAME, "def f(a, b):\n    return False").points == 0


def test_rare_equal_arguments_are_searched_for():
    equal = [call for call in solution(SAME).calls if call.returns is True]
    assert max(len(rebuild(call.arguments[0])) for call in equal) > 1


def test_printing_is_told_from_returning():
    assert "not returning" in result(ROOT, "def f(n):\n    print(int(n ** 0.5))").hint


def test_state_that_is_kept_between_calls_goes_to_a_person():
    program = "def f(v, seen=[]):\n    seen += [x for x in dict.fromkeys(v) if x not in seen]\n    return seen[:]"
    assert status(UNIQUE, program) == "review"


def test_any_order_frees_a_returned_list():
    assert status(lab(UNIQUE[0], "any_order = true"), "def f(v):\n    return sorted(set(v))") == "pass"
