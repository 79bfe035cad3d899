import pytest

from playgrade.analysis.constants import expected_at
from playgrade.play import NAME, known_answers, likely_answers, shrink
from support import needs_python2, program_of


def expected(source, *typed, **options):
    with program_of(source, **options) as program:
        return expected_at(program.sources, program.play(typed).prompt.stack)


@pytest.mark.parametrize(
    "source",
    [
        'x = input("c?")\nif x == "a": pass\nelif x == "b": print("c")',
        'x = input().lower()\ny = x.strip()\nif y[0] in ("a", "b"): pass',
        'x = input()\nif x == "a" or "b": pass',
        'KEYS = ["a", "b"]\nwhile input() not in KEYS: pass',
        'table = {"a": "c", "b": "d"}\nx = input()\ny = table[x]',
        'def ask():\n    return input()\nx = ask()\nif x in ["a", "b"]: pass',
        'def act(n, key):\n    if key == "a" or n == "c" or key == "b": pass\nx = input()\nact(1, x)',
        'def ask(text, keys):\n    while input(text) not in keys: pass\nask("Which? ", ["a", "b"])',
        'x = input()\nmatch x:\n    case "a": pass\n    case "b": pass',
        'x = input()\nif x == "a": pass\nif x == "b": pass\nx = input()\nif x == "c": pass',
        'if 1:\n    x = input()\n    y = x == "a"\nelse:\n    y = x == "c"\ny = x == "b"',
        'x = ""\nwhile x != "a":\n    if x == "b": pass\n    x = input()',
    ],
)
def test_the_answer_is_followed_to_what_it_is_compared_with(source):
    assert [each for each in expected(source).matches if each] == ["a", "b"]


def test_a_number_is_known_by_a_later_conversion():
    found = expected("x = input()\nprint()\nn = int(x)\nif n > 7 or n == -1: pass")
    assert (found.is_number, found.limits, found.matches) == (True, [7], ["-1"])


@needs_python2
def test_python_2_is_read_too():
    assert expected('x = raw_input()\nif x <> "a":\n    print "b"', python=("2.7",)).matches == ["a"]


@pytest.mark.parametrize(
    ("source", "first"),
    [
        ('x = input("Your name? ")', NAME),
        ('x = input("Press Enter")', ""),
        ('x = input("Tea or milk? ")\nif x == "MILK": pass', "MILK"),
        ('x = input("Well? ")\nif x == "quit": pass\nif x == "go": pass', "go"),
        ('x = int(input("Stake: "))\nif x == 0: pass', "3"),
    ],
)
def test_the_likeliest_answer_comes_first(source, first):
    with program_of(source) as program:
        assert likely_answers(program, program.play([]))[0] == first


def test_comparisons_out_of_the_answers_sight_are_found_by_running():
    with program_of('said = [input()]\nfor word in said:\n    if word == "sesame": pass') as program:
        assert "sesame" in known_answers(program, program.play([]))


def test_shrinking_keeps_only_the_lines_that_matter():
    source = 'seen = ""\nwhile True:\n    seen += input()\n    assert not ("a" in seen and "b" in seen)'
    with program_of(source) as program:
        assert shrink(program, program.play("xxxaxxxxxxxxb"), lambda run: run.broke).typed == ("a", "b")
