import pytest

from playgrade.rules.constructs import CONSTRUCTS


@pytest.mark.parametrize(
    ("code", "banned", "expected"),
    [
        ("eval(text)", "eval", [1]),
        ("run = eval\nrun(text)", "eval", [2]),
        ("import builtins\nbuiltins.eval(text)", "eval", [2]),
        ("list(map(eval, texts))", "eval", [1]),
        ("if False: eval(text)", "eval", [1]),
        ("import model\nmodel.eval()", "eval", []),
        ("print('eval(text)')  # eval(text)", "eval", []),
        ("def max(a): pass\nmax(1)", "max", []),
        ("def f(sum): return sum()", "sum", []),
        ("from os import system as run\nrun('x')", "os.*", [2]),
        ("items = []\nitems.sort()", ".sort", [2]),
        ("class A:\n def sort(self): pass\nA().sort()", ".sort", []),
    ],
)
def test_forbidden_calls(lines, code, banned, expected):
    assert lines("calls", code, forbidden=[banned]) == expected


CHAIN = "def ask(): input()\ndef step(): ask()\ndef main(): step()\ndef unused(): print()\nmain()"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"required": ["input"], "within": "main"}, []),
        ({"required": ["input"], "within": "main", "directly": True}, [None]),
        ({"required": [["ask", "step"]], "within": "main", "directly": True}, []),
        ({"required": ["print"]}, []),
        ({"required": ["print"], "reachable": True}, [None]),
        ({"required": ["print"], "within": "absent"}, [None]),
        ({"forbidden": ["input"], "within": "step"}, [1]),
        ({"forbidden": ["input"], "within": "step", "directly": True}, []),
        ({"forbidden": ["print"], "within": "main"}, []),
    ],
)
def test_where_a_call_counts(lines, options, expected):
    assert lines("calls", CHAIN, **options) == expected


def test_a_helper_earns_credit_only_when_imported(lines):
    helpers = {"tools.py": "def ask(): input()"}
    assert lines("calls", "from tools import *\nask()", helpers, required=["ask", "input"], reachable=True) == []
    assert lines("calls", "print()", helpers, required=["input"]) == [None]


@pytest.mark.parametrize(
    ("code", "options", "expected"),
    [
        ("from random import choice", {"required": ["random"]}, []),
        ("import randomness", {"required": ["random"]}, [None]),
        ("if False:\n import random", {"required": ["random"]}, [None]),
        ("import random", {"required": ["random"], "reachable": True}, [None]),
        ("import random as r\nr.random()", {"required": ["random"], "reachable": True}, []),
        ("def f():\n import os.path", {"forbidden": ["os"]}, [2]),
        ("from os import path", {"forbidden": ["os.path"]}, [1]),
        ("__import__('os')", {"forbidden": ["os"]}, [1]),
        ("import oscar\nos = 'import os'", {"forbidden": ["os"]}, []),
        ("from __future__ import annotations\nimport math, tools\nimport sys", {"allowed": ["math"]}, [3]),
        ("import math", {"allowed": []}, [1]),
    ],
)
def test_imports(lines, code, options, expected):
    assert lines("imports", code, {"tools.py": ""}, **options) == expected


# Each construct, a use of it and a lookalike.
EXAMPLES = [
    ("assert", "assert x", "asserted = 1"),
    ("break", "while x: break", "print('break')"),
    ("class", "class A: pass", "x.__class__"),
    ("comprehension", "sum(a for a in b)", "for a in b: pass"),
    ("continue", "while x: continue", "# continue"),
    ("dict", "dict(a=1)", "x = {1}"),
    ("f-string", "f'{x}'", "f'plain' + '{x}'"),
    ("for", "for a in b: pass", "[a for a in b]"),
    ("function", "def f(): pass", "f = lambda: 1"),
    ("global", "def f():\n global x", "x = 1"),
    ("if", "a if b else c", "if __name__ == '__main__': pass"),
    ("inheritance", "class A(B): pass", "class A(object): pass"),
    ("lambda", "f = lambda: 1", "lambda_ = 1"),
    ("list", "x = []", "f: Callable[[int], int] = g[0]"),
    ("match", "match x:\n case 1: pass", "match = 1"),
    ("nonlocal", "def f(x):\n def g():\n  nonlocal x", "def f():\n global x"),
    ("raise", "raise X", "raised = 1"),
    ("recursion", "def f(): g()\ndef g(): f()", "def f(): g()\ndef g(): pass"),
    ("recursion", "class A:\n def f(self): self.f()", "class A:\n def __init__(self): super().__init__()"),
    ("recursion", "def f(): f()", "def f(): Button(command=lambda: f())"),
    ("return", "def f(): return", "def f(): pass"),
    ("set", "x = set()", "x = {}"),
    ("set", "x = field(default_factory=set)", "def set(): pass\nset()"),
    ("slice", "x[1:]", "x[1]"),
    ("try", "try: pass\nfinally: pass", "tries = 1"),
    ("tuple", "x = (1, 2)", "a, b = b, a\nx: dict[str, int] = {}\n'%s%s' % (a, b)"),
    ("while", "while x: pass", "print('while')"),
    ("with", "with x: pass", "x.startswith(y)"),
    ("yield", "def f(): yield", "crop_yield = 1"),
]


@pytest.mark.parametrize(("construct", "use", "lookalike"), EXAMPLES)
def test_constructs(judge, construct, use, lookalike):
    assert not judge("constructs", use, required=[construct])
    assert judge("constructs", use, forbidden=[construct])
    assert judge("constructs", lookalike, required=[construct])
    assert not judge("constructs", lookalike, forbidden=[construct])


def test_every_construct_has_an_example():
    assert {example[0] for example in EXAMPLES} == set(CONSTRUCTS)


@pytest.mark.parametrize("name", ["draw", "append"])
def test_handing_a_call_to_a_namesake_is_not_blamed_as_recursion(judge, name):
    assert not judge("constructs", f"class A:\n def {name}(self): self.inner.{name}()\nA()", forbidden=["recursion"])


def test_a_construct_in_dead_code_earns_nothing(judge):
    assert judge("constructs", "def f():\n return\n while x: pass", required=["while"])
    assert judge("constructs", "def f():\n while x: pass", required=["while"], reachable=True)
    assert not judge("constructs", "def main():\n while x: pass", required=["while"], reachable=True)
