"""A warm parent imports a hand-in's standard modules, and its program behaves as if it had imported them itself."""

import sys

import pytest

from playgrade.process.preloading import (
    COMMON,
    IMPORTED_BY,
    MAX_HELPERS_LENGTH,
    PRELOADABLE,
    helpers_to_compile,
    modules_to_preload,
)
from playgrade.source import Source
from playgrade.verdict import Decided
from support import needs_python2, program_of

either_python = pytest.mark.parametrize("python", ["3", pytest.param("2.7", marks=needs_python2)])


@pytest.mark.parametrize(
    ("files", "modules"),
    [
        ({"a.py": "import random, os.path as p\nfrom time import sleep as nap\nprint('from the cave')"}, set()),
        ({"a.py": "from deck import Card\nfrom . import deck", "deck.py": "import math"}, set()),
        ({"a.py": "import random, typing as t, csv\nimport antigravity"}, {"csv", "typing"}),
        ({"a.py": "import game.deck", "game/deck.py": "def f():\n  from dataclasses import copy"}, {"dataclasses"}),
        ({"a.py": "import logging"}, {"string", "traceback"}),
        ({"a.py": "import colorama, decimal"}, {"decimal", *COMMON}),
    ],
)
def test_the_imports_choose_the_modules(files, modules):
    assert modules_to_preload([Source(name, text) for name, text in files.items()]) == tuple(sorted(modules))


@pytest.mark.parametrize(
    ("files", "helpers"),
    [
        ({"a.py": "import a"}, ()),
        (
            {"a.py": "from game import deck", "game/deck.py": "import art", "art.py": "", "old.py": ""},
            ("game/deck.py", "art.py"),
        ),
        ({"a.py": "import b", "b.py": "def broken(:"}, ()),
        ({"a.py": "import b", "b.py": "#" * (MAX_HELPERS_LENGTH + 1)}, ()),
    ],
)
def test_the_imports_choose_the_helpers(files, helpers):
    assert helpers_to_compile([Source(name, text) for name, text in files.items()]) == helpers


@either_python
def test_no_preloaded_module_changes_what_a_program_sees(monkeypatch, python):
    names = sorted(PRELOADABLE | IMPORTED_BY.keys())
    imports = "".join(f"try:\n  import {name}\nexcept ImportError:\n  pass\n" for name in names)
    source = f"""import random, sys, time
print('csv' in sys.modules)
{imports}
logging.warning('to the screen')
print([input(), random.random(), random.Random().random(), time.time(), subprocess.call('cls', shell=True)])
"""
    outputs = {}
    for runner in ("", "portable"):
        monkeypatch.setenv("PLAYGRADE_RUNNER", runner)
        with program_of(source, python=[python]) as program:
            was_loaded, _, rest = program.play([1], seed=3).output.partition("\n")
            outputs[was_loaded] = rest
    assert outputs["True"] == outputs["False"] and "to the screen" in outputs["True"]


@either_python
def test_modules_that_were_not_loaded_get_their_stand_ins_when_they_are(python):
    source = """
        import sys
        print([name for name in ("getpass", "socket") if name in sys.modules])
        print(__import__("subprocess").call("cls", shell=True))
        print(__import__("getpass").getpass())
    """
    with program_of(source, python=[python]) as program:
        assert program.play(["word"]).output == "[]\n0\nPassword: word\n"


@either_python
@pytest.mark.parametrize(
    ("statement", "cause"),
    [("__import__('socket').socket()", "network"), ("__import__('subprocess').Popen('true')", "another program")],
)
def test_they_refuse_as_loaded_ones_do(python, statement, cause):
    with program_of(statement, python=[python]) as program, pytest.raises(Decided) as decided:
        program.play([])
    assert decided.value.verdict.status == "review" and cause in decided.value.verdict.message


def test_secrets_draws_can_be_rigged_however_it_is_imported():
    with program_of("print(__import__('secrets').randbelow(1000))") as program:
        assert program.play([], rig=lambda draw: 417).output == "417\n"


def test_loading_secrets_late_changes_no_later_draw():
    outputs = set()
    for statement in ("import secrets", "__import__('secrets')"):
        with program_of(f"import random\n{statement}\nprint(random.Random().random())") as program:
            outputs.add(program.play([]).output)
    assert len(outputs) == 1


@pytest.mark.parametrize("runner", ["", "portable"])
@pytest.mark.parametrize("path", ["queue.py", "socket.py", "secrets.py", "secrets/__init__.py"])
def test_a_students_module_with_a_standard_name_is_left_as_it_is(monkeypatch, runner, path):
    monkeypatch.setenv("PLAYGRADE_RUNNER", runner)
    name = path.partition("/")[0].removesuffix(".py")
    with program_of(f"from {name} import choice\nprint(choice)", files={path: "choice = 'mine'"}) as program:
        assert program.play([]).output == "mine\n"


@pytest.mark.parametrize("runner", ["", "portable"])
def test_a_file_with_a_standard_name_breaks_a_module_that_needs_it_as_it_does_in_python(monkeypatch, runner):
    monkeypatch.setenv("PLAYGRADE_RUNNER", runner)
    needed_first = "Number" if sys.version_info < (3, 14) else "Rational"
    with program_of("import statistics", files={"numbers.py": ""}) as program:
        assert f"has no attribute '{needed_first}'" in program.play([]).ending.message
