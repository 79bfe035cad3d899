import pytest

from playgrade.rules import RULES
from playgrade.rules.rule import Subject
from playgrade.source import Source

SHAPES = "class Shape:\n def area(self, unit): pass\nclass Square(Shape): pass"


@pytest.mark.parametrize(
    ("code", "options", "expected"),
    [
        ("def f(): pass", {"functions": [["g", "f"]]}, []),
        ("def f(): pass", {"functions": ["f", "g"]}, [None]),
        ("f = 1\nclass A:\n def f(self): pass", {"functions": ["f"]}, [None]),
        ("if False:\n def f(): pass", {"functions": ["f"]}, [None]),
        ("def get_name(): pass", {"functions": ["getName"]}, [1]),
        ("def find_area(): pass", {"functions": [".*area"], "regex": True}, []),
        ("def f(a): pass", {"functions": ["f"], "parameters": 2}, [1]),
        ("def f(a, b=1): pass", {"functions": ["f"], "parameters": 1}, []),
        ("def f(a): pass\ndef f(): pass", {"functions": ["f"], "parameters": 1}, [2]),
        ("def f(b, a): pass", {"functions": ["f"], "parameters": ["a", "b"]}, [1]),
        ("def f(): pass", {"functions": ["f"], "returns": "None"}, [1]),
        ("def f() -> 'None': pass", {"functions": ["f"], "returns": "None"}, []),
        ("def f() -> Optional[List[int]]: pass", {"functions": ["f"], "returns": "None | list[int]"}, []),
        ("def f(a: list[int]): pass", {"functions": ["f"], "parameter_types": ["list"]}, []),
        ("def f(a: str): pass", {"functions": ["f"], "parameter_types": ["int"]}, [1]),
        ("def f(a: int, b) -> int: pass", {"functions": ["f"], "annotated": True}, [1]),
        ("def f(): pass", {"functions": ["f"], "reachable": True}, [1]),
        (SHAPES, {"classes": ["Square"], "methods": ["Square.area", "area"], "parameters": 1}, []),
        (SHAPES, {"methods": ["Circle.area"]}, [None]),
        ("__author__ = 'A'\nsize: int", {"variables": ["__author__", "size"]}, []),
        ("def f():\n size = 1", {"variables": ["size"]}, [None]),
        ("from shapes import Square", {"classes": ["Square"]}, []),
        ("pass", {"classes": ["Square"]}, [None]),
    ],
)
def test_defines(lines, code, options, expected):
    assert lines("defines", code, {"shapes.py": SHAPES}, **options) == expected


def test_defines_in_one_file_or_in_each(judge):
    files = [Source("a.py", "def main(): pass"), Source("b.py", "pass")]
    assert not judge("defines", files, functions=["main"])
    [finding] = judge("defines", files, functions=["main"], every_file=True)
    assert finding.message == "b.py has no function named `main`."


@pytest.mark.parametrize(
    ("ending", "options", "expected"),
    [
        ("if __name__ == '__main__': main()", {}, []),
        ("if '__main__' == __name__: raise SystemExit(main())", {}, []),
        ("main()", {}, [2]),
        ("if __name__ == 'main': pass", {}, [None]),
        ("if __name__ == '__main__': main", {}, [2]),
        ("if __name__ == '__main__': pass\nelse: main()", {}, [3]),
        ("def f():\n if __name__ == '__main__': main()", {}, [None]),
        ("if __name__ == '__main__': print()", {"function": ""}, []),
        ("if __name__ == '__main__': main()\nx = 1", {"last": True}, [3]),
        ("if __name__ == '__main__': main()\n'Notes.'", {"last": True}, []),
    ],
)
def test_main_guard(lines, ending, options, expected):
    assert lines("main-guard", f"def main(): pass\n{ending}", **options) == expected


def test_no_input_at_import_reports_the_line_that_asks():
    quiet, loud = Source("a.py", "pass"), Source("b.py", "input()")
    subject = Subject([quiet, loud], [], lambda source: source.quote(1) if source is loud else None)
    assert [finding.line.file for finding in RULES["no-input-at-import"]().findings(subject)] == ["b.py"]


@pytest.mark.parametrize(
    ("code", "options", "expected"),
    [
        ("a: int\na = 1\nb = 2", {}, [3]),
        ("def f():\n global a\n a = 1", {}, [3]),
        ("LIMIT = 1\n__author__ = ''\nRow = list[int]\nfor i in 'a': pass\ndef f():\n a = 1", {}, []),
        ("if __name__ == '__main__':\n a = 1", {}, []),
        ("LIMIT = 1", {"constants": True}, [1]),
        ("def f():\n a: int = 1", {"names": ["a"]}, [None]),
        ("a: str = ''", {"types": {"a": "int"}}, [1]),
        ("a: int\nb = 1", {"types": {"a": "int"}}, []),
    ],
)
def test_typed_globals(lines, code, options, expected):
    assert lines("typed-globals", code, **options) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [3, 4]),
        ({"root": "main"}, [2, 3, 4]),
        ({"functions": ["setup"]}, []),
        ({"functions": ["setup", "absent"], "root": "main"}, [2, None]),
        ({"root": "absent"}, [None]),
    ],
)
def test_reachable(lines, options, expected):
    code = "def main(): pass\ndef setup(): pass\ndef loop(): loop()\nclass A:\n def f(self): pass\nsetup()\nmain()"
    assert lines("reachable", code, **options) == expected


@pytest.mark.parametrize(
    ("code", "options", "expected"),
    [
        ("def getName(firstName): pass", {}, [1, 1]),
        ("def getName(firstName): pass", {"camel_case": True}, []),
        ("def GetName(): pass", {"camel_case": True}, [1]),
        ("class shape:\n def __init__(self): self.Size = 1", {}, [1, 2]),
        ("def get_name(): pass", {"functions": ["camelCase"]}, [1]),
        ("def one(q): pass\ndef two(q): pass", {}, [1]),
        ("q = 1", {"min_length": 1}, []),
        ("for q in 'a': pass\nrows = [z for z in 'a']\nw = 0\nwhile w < 3: w += 1", {}, []),
        ("try: pass\nexcept OSError as e: pass\nwith open('a') as f: _ = 1", {}, []),
        ("from random import Random as R\nMAX_SIZE = größe = 名 = 1", {}, []),
        ("from collections import namedtuple\nPoint = namedtuple('Point', 'x')\nRow = list[int]", {}, []),
        ("import unittest\nclass Tests(unittest.TestCase):\n def setUp(self): pass", {}, []),
        ("Size = 1\nWidth = 2", {"tolerate": 2}, []),
    ],
)
def test_naming(lines, code, options, expected):
    assert lines("naming", code, **options) == expected
