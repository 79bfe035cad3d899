"""A file is compiled once for all its runs."""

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


@pytest.mark.skipif(missing_protection() is not None, reason="programs cannot be confined here")
def test_a_run_cannot_change_it():
    with program_of("try:\n    open(input(), 'w')\nexcept PermissionError:\n    print('refused')") as program:
        assert program.play([kept_for(program)]).output == "refused\n"
