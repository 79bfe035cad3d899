"""A fork server holds few modules or many, and a program behaves the same under either."""

import sys

import pytest

from playgrade.process.limits import Limits
from playgrade.process.preloading import FEW_MODULES, MANY_MODULES, modules_to_preload
from playgrade.source import Source
from playgrade.verdict import Decided
from support import needs_python2, program_of

either_python = pytest.mark.parametrize("python", ["3", pytest.param("2.7", marks=needs_python2)])


@pytest.mark.parametrize(
    ("files", "modules"),
    [
        ({"a.py": "import random, os.path as p\nfrom time import sleep as nap\nprint('from the cave')"}, FEW_MODULES),
        ({"a.py": "from deck import Card\nfrom . import deck", "deck.py": "import math"}, FEW_MODULES),
        ({"a.py": "import random, typing"}, MANY_MODULES),
        ({"a.py": "import deck", "deck.py": "if True: from dataclasses import field"}, MANY_MODULES),
        ({"a.py": "import secrets", "secrets.py": "WORDS = []"}, MANY_MODULES),
    ],
)
def test_the_imports_choose_the_modules(files, modules):
    assert modules_to_preload(Source(name, text) for name, text in files.items()) == modules


@either_python
def test_modules_that_were_not_loaded_get_their_stand_ins_when_they_are(python):
    source = """
        import sys
        print([name for name in ("getpass", "subprocess", "socket") if name in sys.modules])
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


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits the address space.")
def test_each_run_has_its_own_limits_and_home_though_the_server_keeps_the_last():
    source = """
        import os
        limits = __import__("resource")
        print(limits.getrlimit(limits.RLIMIT_CPU)[0], os.path.samefile(os.environ["HOME"], "../scratch"))
    """
    with program_of(source) as one, program_of(source) as other:
        other.runner.limits = Limits(seconds=7)
        outputs = [each.play([]).output for each in (one, one, other, other, one)]
    assert outputs == ["4 True\n"] * 2 + ["9 True\n"] * 2 + ["4 True\n"]
