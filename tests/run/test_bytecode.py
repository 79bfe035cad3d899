"""A file is compiled once for all its runs."""

import marshal
import os
import subprocess
import sys
from pathlib import Path

import pytest

from playgrade.process.confinement import missing_protection
from support import program_of

CRASHES = "def divide():\n    return 1 / int(input())\nopen('note', 'w')\ndivide()"


def kept_for(program):
    (path,) = program.runner._bytecode.values()
    return Path(path)


def crash_site(program):
    return program.play([0]).ending.stack[-1]


def test_lines_are_still_the_students_in_a_new_folder():
    with program_of(CRASHES) as program:
        assert [crash_site(program) for _ in range(2)] == [("main.py", 2, "divide")] * 2


def test_runs_use_what_was_kept_and_it_goes_with_them():
    with program_of("print('first')") as program:
        kept = kept_for(program)
        kept.write_bytes(kept.read_bytes().replace(b"first", b"other"))
        assert program.start().output == "other\n"
    assert not kept.exists()


@pytest.mark.parametrize("length", [0, 40])
def test_what_was_not_kept_whole_is_compiled_again(length):
    with program_of(CRASHES) as program:
        kept_for(program).write_bytes(kept_for(program).read_bytes()[:length])
        assert crash_site(program) == ("main.py", 2, "divide")


HELPER = {"tools/__init__.py": "", "tools/cards.py": "def deal():\n    print('first')\n    return 1 / 0"}
DEALS = "from tools.cards import deal\nopen('note', 'w')\ndeal()"


def test_the_hand_ins_own_modules_are_kept_too_and_follow_it_to_a_new_folder():
    with program_of(DEALS, files=HELPER) as program:
        code, helpers = marshal.loads(kept_for(program).read_bytes())
        ((name, source, _),) = helpers
        changed = [(name, source, compile(source.replace(b"first", b"other"), name, "exec"))]
        kept_for(program).write_bytes(marshal.dumps((code, changed)))
        for session in (program.start(), program.start()):
            assert (session.output, session.ending.stack[-1]) == ("other\n", ("tools/cards.py", 3, "deal"))


@pytest.mark.parametrize("file", ["main.py", "words.py"])
def test_a_set_has_the_order_that_python_gives_it(file):
    sets = ", ".join("{" + ", ".join(f"'word {row} {column}'" for column in range(4)) + "}" for row in range(40))
    source = f"for each in ({sets}):\n    print(list(each))"
    plain = subprocess.check_output(
        [sys.executable, "-c", source], env={**os.environ, "PYTHONHASHSEED": "0"}, text=True
    )
    with program_of("import words", files={file: source}) as program:
        assert program.start().output == plain


def test_a_helper_that_is_slow_to_compile_is_not_counted_against_the_file():
    files = {"other.py": "import table", "table.py": "a = b\n" * 16_000}
    with program_of("print('hi')", files=files, seconds=0.03) as program:
        assert len(marshal.loads(kept_for(program).read_bytes())[1]) == 1


def test_a_module_that_the_program_rewrites_is_compiled_again():
    source = "open('scores.py', 'w').write('best = 2')\nimport scores\nprint(scores.best)"
    with program_of(source, files={"scores.py": "best = 1"}) as program:
        assert program.start().output == "2\n"


@pytest.mark.parametrize("fault", ["def broken(:", "return 1"])
def test_a_module_that_does_not_compile_matters_only_once_it_is_imported(fault):
    with program_of("if input():\n    import extra", files={"extra.py": f"pass\n{fault}"}) as program:
        assert program.play([""]).ending.normal
        ending = program.play(["yes"]).ending
        assert (ending.errors[0], ending.stack[-1][:2]) == ("SyntaxError", ("extra.py", 2))


@pytest.mark.skipif(missing_protection() is not None, reason="programs cannot be confined here")
def test_a_run_cannot_change_it():
    with program_of("try:\n    open(input(), 'w')\nexcept PermissionError:\n    print('refused')") as program:
        assert program.play([kept_for(program)]).output == "refused\n"
