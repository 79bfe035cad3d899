import pytest

from playgrade.errors import UsageError
from support import needs_python2

DOUBLE = 'call = "main.py:double"\ncases = [{ args = [2], returns = 4 }, { args = [3], returns = 6 }]'


def test_cases_share_the_points(judged):
    result = judged(DOUBLE, "def double(n): return n * n")
    assert (result.status, result.points) == ("partial", 2)
    assert result.message == "`double(3)` should return 6, but returned 9. (1 of 2 cases pass.)"


def test_all_or_nothing_gives_no_share(judged):
    result = judged("all_or_nothing = true\n" + DOUBLE, "def double(n): return n * n")
    assert (result.status, result.points) == ("fail", 0)


@pytest.mark.parametrize(
    "top_level",
    [
        "name = input()\nprint(name)",
        "while True:\n    try: input()\n    except: pass",
        "while True: print('again' * 99)",
        "1 / 0",
        "import sys\nsys.exit()",
        "exit()",
    ],
)
def test_top_level_code_does_not_hide_a_function(judged, top_level):
    program = f"def double(n): return FACTOR * n\n{top_level}\nFACTOR = 2"
    assert judged(DOUBLE, program).status == "pass"


@needs_python2
def test_a_python2_function_can_be_called(judged):
    check = 'call = "main.py:shout"\ncases = [{ args = ["a"], input = ["b"], returns = "AB", prints = "ok" }]'
    program = (
        "def shout(s):\n    print 'ok'\n    assert type(s) is str\n    return (s + raw_input()).upper()\nshout('')"
    )
    assert judged(check, program, top='python = ["2.7"]').status == "pass"


@pytest.mark.parametrize(
    ("case", "body", "problem"),
    [
        ('input = ["x", "y"], returns = "y"', "input(); return input()", None),
        ('input = ["x", "y"], returns = "x"', "return input()", "finished without asking for 'y'"),
        ("returns = 1", "return input()", "is still waiting for input"),
        ("returns = 1", "print(1)", "returned None"),
        ("returns = 1", "return True", "returned True"),
        ("returns = 1", "return '1'", "returned '1'"),
        ("returns = 1", "exit()", "ended the whole program"),
        ("returns = 0.3", "return 0.1 + 0.2", None),
        ("returns = [1, [2]]", "return (1, [2])", None),
        ("returns = { 1 = 2 }", "return {1: 2}", None),
        ("returns = 1", "return type('Liar', (), {'__eq__': lambda *_: True})()", "returned <Liar>"),
        ("returns_none = true", "return 0", "should return nothing"),
        ('raises = "LookupError"', "return [][0]", None),
        ('raises = "ValueError"', "return 1", "should raise ValueError"),
        ('prints = ["a", "b"]', "print('a')", 'nothing like "b"'),
        ('prints = "loading"', "pass", "nothing like"),
        ("globals = { n = 5 }, globals_after = { n = 6 }", "global n; n += 1", None),
        ("globals_after = { n = 6 }", "n = 6", "but left 0"),
        ("random = [4], returns = 4", "return random.randint(1, 1000)", None),
    ],
)
def test_what_a_case_can_require(judged, case, body, problem):
    program = f"import random\nprint('loading')\nn = 0\nrandom.randint(1, 9)\ndef f():\n    {body}"
    result = judged(f'call = "main.py:f"\ncases = [{{ {case} }}]', program)
    assert result.status == ("fail" if problem else "pass")
    assert (problem or "") in result.message


def test_a_method_is_called_on_a_new_instance(judged):
    program = "class Till:\n    def __init__(self): self.n = 1\n    def add(self, n): return self.n + n"
    assert judged('call = "main.py:Till.add"\ncases = [{ args = [2], returns = 3 }]', program).status == "pass"


def test_a_misnamed_function_is_pointed_out(judged):
    result = judged(DOUBLE, "def Double(n): return 2 * n")
    assert (result.status, result.lines[0].line) == ("fail", 1)
    assert "Rename `Double`" in result.hint


@pytest.mark.parametrize(
    ("program", "status"),
    [
        ("import no_such_library\ndef double(n: no_such_library.Number = no_such_library.ONE): return 2 * n", "review"),
        ("import no_such_library\ndef twice(n): return 2 * n", "fail"),
        ("def double(n):\n    print(name)\n    return 2 * n\nname = input()", "review"),
        ("def double(n):\n    print(name)\n    return 2 * n\nwhile True:\n    name = input()", "review"),
        ("def double(n): return rate * n\nif __name__ == '__main__':\n    rate = 2", "review"),
        ("def double(n): return rate * n\ndef main():\n    global rate\n    rate = 2", "review"),
        ("def double(n):\n    global calls\n    calls += 1\n    return 2 * n", "fail"),
        ("def double(n):\n    print(nmae)\n    return 2 * n\nname = input()", "fail"),
        ("def double(n):\n    print(name)\n    return 2 * n\ninput()\ndef main():\n    name = input()", "fail"),
    ],
)
def test_a_call_is_not_docked_for_top_level_code_that_the_grader_could_not_run(judged, program, status):
    assert judged('call = "main.py:double"\ncases = [{ args = [2], returns = 4 }]', program).status == status


def test_a_call_that_fails_for_want_of_a_library_goes_to_a_person(judged):
    assert judged(DOUBLE, "import not_a_library\ndef double(n): return not_a_library.twice(n)").status == "review"


ORACLE = 'call = "main.py:half"\noracle = true\ncases = [{ args = [3] }, { args = ["x"] }]'


@pytest.mark.parametrize(("body", "points"), [("n * 0.5", 4), ("n // 2", 2)])
def test_the_reference_can_be_the_oracle(judged, body, points):
    assert judged(ORACLE, f"def half(n): return {body}", reference="def half(n): return n / 2").points == points


def test_a_reference_that_cannot_answer_stops_the_grading(judged):
    with pytest.raises(UsageError, match=r"cannot be the oracle of `only`.*no function `half`"):
        judged(ORACLE, "", reference="pass")
