import ast

import pytest

from playgrade.analysis.call_graph import CallGraph
from playgrade.analysis.scopes import module_scope
from playgrade.source import Source


@pytest.mark.parametrize(
    ("body", "read", "written"),
    [
        ("print(total)", {"total"}, set()),
        ("total = 1; print(total)", set(), set()),
        ("global total; total = 1", set(), {"total"}),
        ("global total; total += 1", {"total"}, {"total"}),
        ("global fresh; fresh, other = 1, 2", set(), {"fresh"}),
        ("global total; return; total = 1", set(), set()),
        ("[total for total in range(3)]", set(), set()),
        ("[each for each in range(total)]", {"total"}, set()),
        ("return lambda total: total", set(), set()),
    ],
)
def test_globals_that_a_function_uses(body, read, written):
    function = module_scope(Source("a.py", f"total: int\ndef f():\n    {body}\n")).find("f")
    assert (function.globals_read, function.globals_written) == (read, written)


def test_a_method_does_not_see_its_class_variables():
    module = module_scope(Source("a.py", "size = 1\nclass A:\n    size = 2\n    def f(self): return size\n"))
    assert module.find("A.f").globals_read == {"size"}


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("input()", {"input"}),
        ("import random as r\nr.choice()", {"random.choice"}),
        ("from random import choice as pick\npick()", {"random.choice"}),
        ("from random import *\nfrom time import *\nsleep()", {"time.sleep"}),
        ("from turtle import *\nprint()", {"print"}),
        ("import random\ndice = random.Random()\ndice.choice()", {"random.choice"}),
        ("ask = input\nask()", {"input"}),
        ("text = input()\ntext.lower()", set()),
        ("def input(): pass\ninput()", set()),
        ("a = b\nb = a\na()", set()),
    ],
)
def test_what_a_name_resolves_to(code, names):
    module = module_scope(Source("a.py", code))
    call = [node for node in module.live if isinstance(node, ast.Call)][-1]
    assert module.resolve(call.func) == names


@pytest.mark.parametrize(
    ("code", "reached"),
    [
        ("def main(): goal()", True),
        ("def main(): run(goal)", True),
        ("def main(step=goal): step()", True),
        ("TABLE = {'a': goal}\ndef main(): TABLE[input()]()", True),
        ("TABLE = {}\nTABLE['a'] = lambda: goal()\ndef main(): TABLE.get('a')()", True),
        ("class A:\n def go(self): goal()\nthing = A()\ndef main(): thing.go()", True),
        ("class A:\n def __str__(self): goal()\nclass B(A): pass\ndef main(): print(B())", True),
        ("import cmd\nclass A(cmd.Cmd):\n def do_go(self): goal()\ndef main(): A().cmdloop()", True),
        ("def main():\n def inner(): goal()\n inner()", True),
        ("def main(): globals()[input()]()", True),
        ("def main():\n while True:\n  if input(): break\n goal()", True),
        ("def exit(): pass\ndef main():\n exit()\n goal()", True),
        ("def main():\n if input(): return\n goal()", True),
        ("def main():\n def inner(): goal()", False),
        ("def main():\n return\n goal()", False),
        ("def main():\n exit()\n goal()", False),
        ("def main():\n if False: goal()", False),
        ("def main():\n if input(): return\n else: raise ValueError\n goal()", False),
        ("def main():\n while True:\n  for _ in 'a': break\n goal()", False),
        ("def main(goal): goal()", False),
        ("def main(): print('goal()')", False),
        ("value = goal()\ndef main(): print(value)", False),
        ("class A:\n def append(self): goal()\ndef main(): [].append(1)", False),
    ],
)
def test_reachability_from_main(code, reached):
    graph = CallGraph(Source("a.py", f"def goal(): pass\n{code}\n"))
    assert (graph.module.find("goal") in graph.reachable(graph.module.find("main"))) == reached


def test_calls_holds_only_what_is_certain():
    code = "class A:\n def __init__(self): pass\ndef f(): pass\ndef g(): pass\ndef main():\n A(); f(); print(g)"
    graph = CallGraph(Source("a.py", code))
    assert {scope.name for scope in graph.calls(graph.module.find("main"))} == {"A", "A.__init__", "f"}


def test_a_deep_tree_needs_no_deep_stack():
    code = "def f(): pass\nif x: pass\n" + "elif x: pass\n" * 600 + "else: f(" + "1 + " * 600 + "1)\n"
    graph = CallGraph(Source("a.py", code))
    assert graph.module.find("f") in graph.reachable()
