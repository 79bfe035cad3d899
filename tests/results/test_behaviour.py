"""Each test lists groups of hand-ins: those within a group must be alike, and no two groups may be."""

import pytest
from msgspec.structs import replace

from compare.exercise import result
from compare.labs import LEAP
from playgrade.results.behaviour import behaviour_of
from playgrade.verdict import SourceLine
from report.examples import checked
from support import grade, write_files

pytestmark = pytest.mark.slow


def assert_grouped(groups, judge):
    behaviours = [{behaviour_of(judge(member)) for member in group} for group in groups]
    assert [len(each) for each in behaviours] == [1] * len(groups)
    assert len(set.union(*behaviours) - {""}) == len(groups)


def leap(test, yes="leap", no="not leap"):
    return f"y = int(input())\nprint({yes!r} if {test} else {no!r})\n"


DOUBLE = "print(int(input()) * 2)", "inputs = [{ integer = [1, 9] }]"
SIGN = 'print("plus" if int(input()) > 2 else "minus")', 'inputs = [{ integer = [1, 5] }]\nwording = "fixed"'
HALF = "def half(n):\n    return n // 2", "inputs = [{ integer = [1, 9] }]", "main.py:half"
COMPARED = {
    "words": (
        LEAP,
        [leap("y % 4 == 0"), leap("not y % 4", "Es bisiesto", "No es bisiesto")],
        [leap("y % 4 == 0 and y % 100")],
    ),
    "values": (
        DOUBLE,
        ["print(min(int(input()), 8) * 2)", "n = int(input('N? '))\nprint('Twice', n, 'is', min(n * 2, 16))"],
        ["print(min(int(input()) * 2, 17))"],
        ["print(int(input()) * 2 + 100)", "n = int(input())\nprint(n, 'doubled:', n * 2 + 100)"],
        ["n = int(input())\nprint(n, 'doubled:', n * 2 + 200)"],
        ["input()\n1 / 0", "\n\ninput('Well? ')\n1 / 0"],
    ),
    "set wording": (
        SIGN,
        [SIGN[0].replace(">", ">="), SIGN[0].replace(">", ">=").replace("print(", "print('Sign:', ")],
        [
            f"n = int(input())\nprint({label}'plus' if n > 2 else 'zero' if n == 2 else 'minus')"
            for label in ("", "'Sign:', ")
        ],
    ),
    "a function": (
        HALF,
        [HALF[0] + " + (n in (1, 8))", "\n" + HALF[0] + " + (n % 7 == 1)"],
        [HALF[0] + " + (n in (1, 9))"],
    ),
}


@pytest.mark.parametrize("exercise", COMPARED.values(), ids=COMPARED)
def test_compared_programs_are_alike_when_every_wrong_answer_is(exercise):
    lab, *groups = exercise
    assert_grouped(groups, lambda program: result(lab, program))


@pytest.mark.parametrize(
    ("check", "groups"),
    [
        (
            "dialogue = [{ send = 100 }, { number = 118 }]",
            [["input()\nprint(180.0)", "print('On', input('Bill? '), 'you pay', 180.0)"], ["input()\nprint(18.0)"]],
        ),
        (
            'dialogue = [{ send = "ab cd" }, { expect = "cd ab" }]',
            [["print(input()[::-1])", "print('Reversed:', input()[::-1])"], ["print(input())"], ["input()"]],
        ),
        (
            'call = "main.py:f"\ncases = [{ args = [1], returns = 0 }, { args = [2], returns = 0 }]',
            [["def f(n): return n", "def f(x): return +x"], ["def f(n): return 1"]],
        ),
    ],
)
def test_scripted_checks_go_by_the_values_that_came(tmp_path, check, groups):
    rubric = f'format = 1\nfiles = ["main.py"]\n[[check]]\nid = "only"\npoints = 4\n{check}'
    folder = write_files(tmp_path, {"rubric.toml": rubric})
    assert_grouped(groups, lambda program: grade(folder, {"main.py": program}).checks[0])


def test_a_players_findings_are_alike_whatever_they_quote():
    groups = [
        ['The guess 1 got "Too high!", which is untrue.', 'The guess 1 got "1 is too big", which is untrue.'],
        ['The guess 73 got "Too low!", which is untrue.'],
        ['The total is "You have 22", and wrong.', 'The total is "22 points", and wrong.'],
        ['The total is "You have 12", and wrong.'],
        ['`f("a")` crashed at line 3 of a.py.', '`f("a")` crashed at line 40 of a.py.'],
        ['`f("b")` crashed at line 3 of a.py.'],
    ]
    assert_grouped(groups, lambda message: replace(checked("a", "fail", message), kind="player"))


def test_a_rules_findings_are_alike_whatever_the_student_named():
    def broken(notes):
        lines = tuple(SourceLine("a.py", 1, "", note) for note in notes)
        return checked("a", "fail", notes[0], lines=lines, rule="any")

    groups = [
        [["The function `water` has no comment."], ["The function `feed` has no comment."]],
        [["The function `water` has no comment.", "The function `feed` has too short a comment."]],
        [["It uses `eval`."]],
        [["It uses `exec`."]],
        [["This line is 90 characters long."], ["This line is 104 characters long."]],
    ]
    assert_grouped(groups, broken)
    counts = [["It has 0 comments, and needs 5."], ["It has 4 comments, and needs 5."]]
    assert_grouped(counts, lambda message: checked("a", "fail", message, rule="any"))


@pytest.mark.parametrize("status", ["pass", "review", "error", "blocked"])
def test_what_the_grader_did_not_find_wrong_is_like_nothing(status):
    assert not behaviour_of(checked("a", status, "The same words."))
