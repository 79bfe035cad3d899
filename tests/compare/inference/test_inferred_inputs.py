import ast

import pytest

from playgrade.compare.cases.batch import open_batch
from playgrade.compare.expected import read_expected
from playgrade.compare.inference.entries import admits
from playgrade.compare.inference.parameters import typed_parameters
from playgrade.compare.planning import infer_inputs, plan_check
from playgrade.rubric.model import Check, Input, Rubric
from playgrade.run.run_spec import END_OF_INPUT
from support import program_of, submission_of

ASKS_AGAIN = """
while True:
    try:
        n = int(input("Rows: "))
    except ValueError:
        continue
    if 1 <= n <= 8:
        break
print("#" * n)
"""
TO_THE_END = """
total = 0
while True:
    try:
        total += {"tea": 2, "pie": 5}.get(input().lower(), 0)
    except EOFError:
        break
print(total)
"""
MENU = """
while (choice := input("1) Double 2) Shout 3) Quit: ")) != "3":
    if choice == "1":
        print(2 * int(input("Number: ")))
    elif choice == "2":
        print(input("Word: ").upper())
"""


def inferred(source, function="", examples=()):
    with program_of(source) as program, open_batch(program, function) as batch:
        return infer_inputs(batch, examples)


@pytest.mark.parametrize(
    ("source", "allowed", "left_out"),
    [
        ("print(int(input()) * 3)", ["1", "100"], ["0", "-1", "101", "1.5"]),
        ("n = int(input())\nprint('below' if n < 0 else 'not below')", ["-1", "0", "1"], ["100"]),
        ("for i in range(int(input())):\n    print(i)", ["20"], ["21"]),
        ("import sys\nprint(sum(int(line) for line in sys.stdin))", ["1", "100"], ["apple"]),
        ("n = int(input())\nprint(all(n % d for d in range(2, n)))", ["2", "97"], ["1"]),
        ("import random\nprint(int(input()) < random.randint(3, 30))", ["3", "30"], ["2", "31"]),
        ("import random\nprint(input() in random.choice(['otter', 'heron']))", ["q"], ["otter"]),
        ("print(int(input()) % 400 == 0)", ["800"], ["0"]),
        ("if int(input()) * 2 > 5000:\n    print('big')", ["2501"], ["10001"]),
        ("print(int(input('From 5 to 9: ')) * 2)", ["5", "9"], ["4", "10"]),
        ("print('abcd'[int(input()) - 1])", ["1", "4"], ["5"]),
        ("a, b = map(int, input().split('x'))\nprint(a * b)", ["3x40"], ["3x4x5", "3"]),
        ("h, m = input().split(':')\nprint(int(h) * 60 + int(m))", ["0:00", "23:59"], ["24:00", "7:60", "7:5"]),
        ("print(sum(int(each) for each in input().split()))", ["1 2", "1 2 3 4"], ["1"]),
        ("print(float(input().lstrip('$')) * 2)", ["$12.50"], ["12.50"]),
        ("print(input('Colour: ') in ('red', 'blue'))", ["red", "cat"], ["RED", " blue "]),
        ("print(input('Colour: ').strip().lower() in ('red', 'blue'))", ["red", "RED"], [" blue "]),
        ("print(1 if input('More? (y/n) ') == 'y' else 2)", ["y", "n"], ["x", "cat"]),
        ("print(input('Word: ')[::-1])", ["level"], ["Level", "a b", "a1"]),
        ("print(sum(each in 'xyz' for each in input()))", ["lazy fox, 42"], [".", "a,b"]),
        ("print(input('Sentence: ')[::-1])", ["The cat"], []),
        ("import re\nprint(bool(re.search(r'^[A-C]-\\d+$', input())))", ["B-12"], ["B12"]),
        ("import time\nprint(time.strptime(input(), '%d.%m.%Y').tm_yday)", ["28.02.1999"], ["28.13.1999"]),
    ],
)
def test_only_what_the_solution_has_thought_about_is_typed(source, allowed, left_out):
    (entry,) = inferred(source).inputs
    assert [line for line in (*allowed, *left_out) if admits(entry, line)] == allowed


def test_bad_input_is_tried_only_where_the_solution_deals_with_it():
    careful = inferred(ASKS_AGAIN)
    assert careful.inputs == [Input(integer=(-1, 10), repeat=True)]
    assert [run[0] for run in careful.bad_input] == ["cat", "1.5"]
    assert not inferred("print(float(input().rstrip('%')) / 2)").bad_input


def test_a_menu_has_an_entry_for_each_question():
    choice, number, word = inferred(MENU).inputs
    assert {"1", "2", "3"} <= set(choice.one_of)
    assert (number.integer, admits(word, "Fig")) == ((1, 100), True)


def test_two_questions_on_one_line_are_told_apart():
    word, count = inferred("word, count = input('Word: '), int(input('Times: '))\nprint(word * count)").inputs
    assert (admits(word, "fig"), count.integer) == (True, (1, 20))


def test_an_example_widens_the_entry_to_lines_like_it():
    (entry,) = inferred("print(len(input('Code: ')))", examples=[["AB-123"]]).inputs
    assert admits(entry, "XY-907")


def test_a_rubric_may_leave_inputs_out():
    check, files = Check(id="a", points=1, compare="main.py"), {"main.py": TO_THE_END}
    plan = plan_check(check, Rubric(format=1, files=["main.py"]), submission_of(files))
    cases = read_expected(plan.expected.encode()).solutions[0].cases
    assert {"tea", "pie", "cat"} <= {line.lower() for case in cases for line in case.typed}
    assert {case.typed[-1] for case in cases} == {END_OF_INPUT}


@pytest.mark.parametrize(
    ("source", "types"),
    [
        ("def f(a, b):\n    return a + b", ["int", "int"]),
        ("def f(a):\n    return a.upper()", ["str"]),
        ("def f(a, b):\n    return sum(a) + b", ["list[int]", "int"]),
        ("def f(a):\n    return sorted(a.values())", ["dict[str, int]"]),
        ("def f(a):\n    return a * 2\nprint(f([float(input())]))", ["list[float]"]),
    ],
)
def test_the_types_of_parameters_without_annotations(source, types):
    with program_of(source) as program, open_batch(program, "f") as batch:
        assert [ast.unparse(each.annotation) for each in typed_parameters(batch, [])] == types
