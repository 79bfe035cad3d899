"""What is planted and what is reworded. Nothing here runs a program."""

import ast
import textwrap

import pytest

from playgrade.mutation.bugs import plant_bugs
from playgrade.mutation.changes import EditableSource
from playgrade.mutation.random_rewrites import random_rewrites
from playgrade.mutation.renaming import names_shared_by, renamings
from playgrade.mutation.rewording import rewordings
from playgrade.rubric.locate import find_assignment
from playgrade.source import Source
from playgrade.verify.mutants.findings import matches
from playgrade.verify.mutants.plan import plan_changes, read_reference


def source(code):
    return Source("a.py", textwrap.dedent(code).lstrip("\n"))


def bugs(code):
    return {bug.name: bug.source.text for bug in plant_bugs(source(code))}


def changed(code, make, *arguments):
    text = EditableSource(source(code))
    return {summary: text.edited(edits).text for summary, edits in make(text, *arguments) if edits}


@pytest.mark.parametrize(
    ("code", "name", "planted"),
    [
        ("x = (a)  <  (b)  # a < b\n", "(a) < (b) -> (a) >= (b)", "x = (a)  >=  (b)  # a < b\n"),
        ("x = a <= b\n", "a <= b -> a < b", "x = a < b\n"),
        ("x = a not  in b\n", "a not in b -> a in b", "x = a in b\n"),
        ("x = 'é' == b\n", "'é' == b -> 'é' != b", "x = 'é' != b\n"),
        ("x = (a  # not b > c\n  > b)\n", "a # not b > c > b -> a # not b > c >= b", "x = (a  # not b > c\n  >= b)\n"),
        ("LIMIT = 7\n", "LIMIT = 7 -> LIMIT = 6", "LIMIT = 6\n"),
        ("x = a * 0.2\n", "x = a * 0.2 -> x = a * 0.22", "x = a * 0.22\n"),
        ("x = {'k': 3}\n", "'k': 3 -> 'k': 4", "x = {'k': 4}\n"),
        ("x += y\n", "x += y -> x = y", "x = y\n"),
        ("x = a and not b\n", "not b -> b", "x = a and b\n"),
        ("while a:\n    f()\n", "while a -> if", "if a:\n    f()\n"),
        ("while True:\n    if ok:\n        break\n", "ok -> True", "while True:\n    if True:\n        break\n"),
        ("try:\n f()\nexcept OSError:\n g()\n", "OSError -> MemoryError", "try:\n f()\nexcept MemoryError:\n g()\n"),
        ("f(a,\n  b)  # why\nx = y\n", "f(a, b) -> pass", "pass  # why\n\nx = y\n"),
        ("x = f'{a:.2f} of {b}'\n", "{a} -> nothing", "x = f' of {b}'\n"),
        ("if a:\n print('Up')\nelse:\n print('No')\n", "'Up' <-> 'No'", "if a:\n print('No')\nelse:\n print('Up')\n"),
    ],
)
def test_a_bug_is_one_small_edit(code, name, planted):
    assert bugs(code)[f"a.py: {name}"] == planted


def test_a_name_survives_edits_elsewhere():
    code = "class Till:\n    def pay(self, n):\n        return n > 0 or n > 0\n"
    names = set(bugs(code))
    assert {"a.py:Till.pay: n > 0 -> n >= 0", "a.py:Till.pay: n > 0 -> n >= 0 #2"} <= names
    assert names < set(bugs("# A comment.\n\ndef other(n):\n    return n > 0\n\n" + code))


def test_nothing_is_planted_that_does_not_compile_or_changes_nothing():
    planted = bugs("while a:\n    x = b if c else b\n    break\n")
    assert list(planted) == ["a.py: break -> pass"]


def test_rewording_leaves_answers_fields_and_keys_alone():
    code = """
        ask = input
        move = ask("Type your move, pick or drop: ")
        if move == "pick":
            print(f"Please wait, {please}.")
        input("Press Enter to go on")
    """
    versions = changed(code, rewordings)
    assert '"Now, type your move, pick or drop: "' in versions["prompts with a word in front"]
    assert '"Enter your move, pick or drop > "' in versions["prompts in other words"]
    assert '"Press Enter to go on"' in versions["prompts in other words"]
    assert 'f"Kindly wait, {please}."' in versions["messages in other words"]


def test_rewording_makes_no_line_too_long():
    assert changed(f'input("Your {"x" * 64}")\n', rewordings) == {}


def test_renaming_keeps_the_names_that_matter():
    code = """
        import math
        class Box:
            side = 2
        def area(width, scale, wanted):
            global count
            count = shown = width * scale  # width
            return f"{width} {shown=} {wanted}"
        area(1, scale=math.pi, wanted=0)
    """
    renamed = changed(code, renamings, names_shared_by(EditableSource(source(code))))["variables renamed"]
    expected = source(code).text.replace("count", "pbhag").replace("width", "jvqgu").replace("# jvqgu", "# width")
    assert renamed == expected


def test_other_draws_leave_no_unused_import():
    versions = changed(
        "from random import randint as roll, shuffle\nshuffle(xs)\nn = roll(1, a or 6)\n", random_rewrites
    )
    assert versions["other functions of random"] == (
        "import random as rnd\nxs[:] = rnd.sample(xs, len(xs))\nn = rnd.randrange(1, (a or 6) + 1)\n"
    )
    assert len(versions) == 3


def test_an_argument_with_an_effect_is_not_repeated():
    assert list(changed("import random\nx = random.choice(load())\n", random_rewrites)) == ["random imported as rnd"]


@pytest.mark.parametrize("name", ["blackjack", "cyoa", "guessit", "rps"])
def test_acceptances_match_the_reference(name):
    assignment = find_assignment(name)
    reference = read_reference(assignment)
    changes = plan_changes(assignment, reference)
    accepted = [each for acceptance in assignment.rubric.acceptances for each in acceptance.changes]
    assert accepted
    assert [each for each in accepted if not any(matches(each, change) for change in changes)] == []
    assert len({change.name for change in changes}) == len(changes)
    for change in changes:
        original = reference.sources[change.source.name]
        assert ast.dump(change.source.tree) != ast.dump(original.tree)
        assert len(change.source.lines) == len(original.lines)
