"""Which cases are chosen, and which rubrics are refused."""

import random
import re

import pytest

from compare import labs
from compare.exercise import exercise, solution
from playgrade.compare.cases.selection import MAX_CASES
from playgrade.compare.tokens import read_tokens
from playgrade.errors import UsageError
from playgrade.text.patterns import Pattern

DOUBLE = "print(2 * int(input('Number: ')))"


def typed(lab):
    return [case.typed for case in solution(lab).cases]


def test_the_cases_hold_the_extremes_and_every_rare_kind_smallest_first():
    years = [int(year) for (year,) in typed(labs.LEAP)]
    assert years == sorted(years)
    assert {1, 4, 100, 400, 9999} <= set(years)
    assert len(years) <= MAX_CASES


def test_a_kind_that_needs_symmetry_is_found_several_times():
    lab = ("w = input()\nprint('same' if w == w[::-1] else 'other')", "inputs = [{ matches = '[a-z]{5,9}' }]")
    assert sum(word == word[::-1] for (word,) in typed(lab)) >= 3


def test_a_boundary_of_a_computed_number_is_found():
    lab = (
        "a, b = int(input()), int(input())\nprint('over' if 3 * a + b > 12345 else 'within')",
        "inputs = [{ integer = [1, 9999] }, { integer = [1, 9999] }]",
    )
    assert {12345, 12346} <= {3 * int(a) + int(b) for a, b in typed(lab)}


def test_examples_are_always_tried_and_an_assert_narrows_the_inputs():
    lab = ("n = int(input())\nassert n != 3\nprint(n + 1)", "inputs = [{ integer = [1, 4] }]\nexamples = [[77]]")
    assert typed(lab) == [["1"], ["2"], ["4"], ["77"]]


def test_a_tie_in_rounding_is_left_out():
    assert typed(("print(round(int(input()) / 2))", "inputs = [{ integer = [1, 4] }]")) == [["2"], ["4"]]


def test_a_question_that_is_asked_again_keeps_its_entry():
    reference = "n = int(input())\nwhile n < 0:\n    n = int(input())\nprint(input() * n)"
    runs = typed((reference, """inputs = [{ one_of = [-1, 2] }, { one_of = ["ab"] }]"""))
    assert runs[:2] == [["2", "ab"], ["-1", "2", "ab"]]


@pytest.mark.parametrize(
    ("reference", "keys", "complaint"),
    [
        (DOUBLE, "inputs = [{ integer = [9, 1] }]", r"inputs.*integer.*9 is more than 1"),
        (DOUBLE, "inputs = [{ integer = [1, 9], matches = 'a' }]", "has integer and matches"),
        (DOUBLE, "inputs = [{ matches = '(' }]", "matches.*not a valid regular expression"),
        (DOUBLE, "inputs = [{ matches = 'a(?=b)c' }]", "matches no line"),
        (DOUBLE, "inputs = [{ integer = [1, 9], repeat = true }, { integer = [1, 9] }]", "belongs on the last entry"),
        (DOUBLE, "inputs = [{ matches = '[a-z]+' }]", "takes none of `inputs`.*ValueError"),
        (DOUBLE, "inputs = [{ integer = [1, 9] }, { integer = [1, 9] }]", "never asks for entry 2 of `inputs`"),
        (DOUBLE + "\ninput('More: ')", "inputs = [{ integer = [1, 9] }]", "goes on to ask 'More:'"),
        (DOUBLE, "inputs = [{ integer = [1, 9] }]\nexamples = [['x']]", "ValueError.*`examples`"),
        (DOUBLE, "inputs = [{ integer = [1, 9] }]\nalso = ['gone.py']", '`also` names "gone.py"'),
        (DOUBLE, "expected = '{}'", "unknown key"),
        (
            "while int(input()) < 10:\n    pass",
            "inputs = [{ integer = [1, 9], repeat = true }]",
            "asks again after every",
        ),
    ],
)
def test_a_rubric_that_cannot_work_is_refused_with_the_key_and_the_cause(reference, keys, complaint):
    with pytest.raises(UsageError, match=re.compile(complaint, re.DOTALL)):
        exercise(reference, keys)


@pytest.mark.parametrize("seed", range(30))
def test_every_line_drawn_from_a_pattern_matches_it(seed):
    chance = random.Random(seed)

    def pattern(depth):
        atoms = ["a", r"\d", "[b-e]", "[^a-z]", r"\w", ".", r"\.", "[x ]"]
        atom = (
            f"({pattern(depth - 1)}|{pattern(depth - 1)})" if depth and chance.random() < 0.5 else chance.choice(atoms)
        )
        return (
            atom
            + chance.choice(["", "?", "{2}", "{1,3}", "" if depth else "*"])
            + (pattern(depth - 1) if depth else "")
        )

    text = pattern(2)
    assert all(re.fullmatch(text, Pattern(text).draw(chance)) for _ in range(10))


@pytest.mark.parametrize("seed", range(20))
def test_numbers_are_read_back_as_they_were_printed(seed):
    chance = random.Random(seed)
    numbers = [round(chance.uniform(-1e7, 1e7), 2) for _ in range(5)]
    grouped = " and ".join(f"{each:,.2f}" for each in numbers)
    texts = {
        "grouped": grouped,
        "plain": ",".join(map(str, numbers)),
        "decimal-comma": grouped.translate(str.maketrans(",.", ".,")),
    }
    for notation, text in texts.items():
        assert [float(each.number) for each in read_tokens(text, notation) if each.number is not None] == numbers
