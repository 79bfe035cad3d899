import pytest

from playgrade.rules import options as shared_options
from playgrade.source import Source
from playgrade.verdict import Decided


def test_line_length(lines):
    code = f"# {'a' * 18}\n# {'é' * 19}\n# https://example.org/{'a' * 30}\nx = 1{' ' * 30}\nx = 1111111111111  # noqa"
    assert lines("line-length", code, max=20) == [2, 5]
    assert lines("line-length", code, max=20, tolerate=2) == []


@pytest.mark.parametrize(
    ("code", "options", "expected"),
    [
        ("x=1  # noqa", {}, [1]),
        ("x = y == None  # noqa", {"select": ["E7"]}, [1]),
        ("x=1", {"ignore": ["E22"]}, []),
        ("x=1\ny=2", {"tolerate": 2}, []),
        ("if x:\n  if y:\n    pass", {}, []),
        ("if x:\n  pass", {"indent": 4}, [2]),
        ("if x:\n\tif y:\n\t\tpass", {}, []),
        ("if x:\n    pass\nif y:\n    pass\nif z:\n   pass", {}, [6]),
        ('if x:\n    art = """\n\t/\\\\\n"""', {}, []),
        ("#note\ndef f(a,b): return a+b  \nprint ('x=1')", {}, []),
        ("x = 1 \n", {"select": ["E", "W"]}, [1]),
    ],
)
def test_formatting(lines, code, options, expected):
    assert lines("formatting", code, **{"tolerate": 0, **options}) == expected


@pytest.mark.parametrize(
    ("code", "options", "passes"),
    [
        ("# Adds two numbers.\nx = 1", {}, True),
        ("#!/usr/bin/env python\n\n'''Adds two numbers.'''", {"docstring_only": True}, True),
        ("import math\n\n# Adds two numbers.\n\nx = 1", {}, True),
        ("# 二つの数を足す\nx = 1", {}, True),
        ("# Author: Ada (17)\nx = 1", {"pattern": r"\(\d+\)"}, True),
        ("# Adds two numbers.\nx = 1", {"pattern": "Author"}, False),
        ("# Adds two numbers.\nx = 1", {"docstring_only": True}, False),
        ("# Adds two numbers.\nx = 1", {"min_words": 4}, False),
        ("#!/usr/bin/env python\n# -*- coding: utf-8 -*-\n# pylint: disable=all\nx = 1", {}, False),
        ("##########\n# print(first, second)\nx = 1", {}, False),
        ("import math\n# Adds two numbers.\ndef add(): pass", {}, False),
        ("x = 1\n# Adds two numbers.\n", {}, False),
        ("", {}, False),
    ],
)
def test_top_comment(judge, code, options, passes):
    assert (not judge("top-comment", code, **options)) == passes


def test_a_notebook_may_have_its_top_comment_in_a_text_cell(judge):
    with pytest.raises(Decided, match="text cell"):
        judge("top-comment", Source("a.ipynb", "x = 1\n", cell_starts=(1,)))


def test_a_pattern_that_stalls_goes_to_review(judge, monkeypatch):
    monkeypatch.setattr(shared_options, "PATTERN_SECONDS", 0.05)
    with pytest.raises(Decided, match="too long"):
        judge("top-comment", f"# some {'a' * 80}!\n", pattern="(a|aa)+$")


@pytest.mark.parametrize(
    ("code", "options", "expected"),
    [
        ("def f():\n    'Adds.'", {"docstring_only": True}, []),
        ("def f(\n    a,\n):\n    # Adds.\n    pass", {}, []),
        ("def f():  # Adds.\n    pass", {}, []),
        ("def f():\n    global a\n    'Adds.'", {}, []),
        ("x = 1\n# Adds.\n\n@wrap\nasync def f(): pass", {}, []),
        ("x = 1\n'''Adds.'''\ndef f(): pass", {}, []),
        ("class A:\n    def __init__(self): pass", {}, []),
        ("def main(): pass", {"skip": ["main"]}, []),
        ("text = '''\ndef f(): pass\n'''", {}, []),
        ("# Adds.\ndef f(): pass", {"docstring_only": True}, [2]),
        ("# Adds.\ndef f(): pass", {"min_words": 2}, [2]),
        ("'''The program.'''\n\ndef f(): pass", {}, [3]),
        ("x = 1  # One.\ndef f(): pass", {}, [2]),
        ("class A:\n    'A thing.'\n\n    def f(self): pass", {}, [4]),
        ("def f():\n    'Adds.'\ndef g(): pass", {}, [3]),
        ("def f():\n    'Adds.'\n    # Done.\ndef g(): pass", {}, [4]),
        ("def f():\n    # print(x)\n    ''", {}, [1]),
        ("def f():\n    x = 1\n    # Later.\n    return x", {}, [1]),
    ],
)
def test_function_comments(lines, code, options, expected):
    assert lines("function-comments", code, **options) == expected


@pytest.mark.parametrize(
    "text",
    [
        "return value",
        "Loop",
        "used in draw()",
        "import the modules",
        "if the user is done:",
        "1 = yes",
        "Size (in feet)",
    ],
)
def test_prose_is_a_comment(judge, text):
    assert not judge("comments", f"x = 1  # {text}", min=1)


@pytest.mark.parametrize(
    "text",
    ["x = 2", "f(x)  # why", "print 'x'", "elif x > 1:", "else:", "import os", "noqa: E1", "type: ignore", "---", ""],
)
def test_code_and_pragmas_are_not_comments(judge, text):
    assert judge("comments", f"x = '# not one'  # {text}", min=1)


def test_comments_are_counted_by_block_and_once_each(judge):
    code = "'''Doc.'''\n# One,\n# still one.\nx = 1  # Two.\ny = 2  # Two.\n"
    assert not judge("comments", code, min=3)
    assert judge("comments", code, min=4)[0].message == "Your program has 3 comments, and needs 4."
    assert judge("comments", code, min=3, docstrings=False)


@pytest.mark.parametrize(
    ("rule", "options", "expected"),
    [
        ("top-comment", {}, []),
        ("function-comments", {}, [7]),
        ("comments", {"min": 2}, []),
        ("line-length", {"max": 30}, [5]),
        ("formatting", {"select": ["E225"], "tolerate": 0}, [9]),
    ],
)
def test_python_2(lines, rule, options, expected):
    code = (
        "# Says hello.\n\ndef f():\n\t# Greets.\n\tprint 'hello', `1`, 0777, 10L, ur'x', 1 <> 2\n\n"
        "def g():\n\tprint 'bye'\nx=1\n"
    )
    assert lines(rule, Source("a.py", code, python="2.7"), **options) == expected
