"""A tool's process behaves the same whether it starts afresh or is forked from one that is kept."""

import os
import signal

import pytest

from playgrade.analysis import isolated
from playgrade.analysis.isolated import run_isolated

either_way = pytest.mark.parametrize("preload", [(), ("pyflakes",)], ids=["afresh", "forked"])


def run(code, *arguments, preload=("pyflakes",), seconds=5, **options):
    return run_isolated("pyflakes", code, arguments, seconds=seconds, preload=preload, **options)


@either_way
def test_it_gets_its_input_arguments_and_folder(preload, tmp_path):
    code = "import os; print(input(), sys.argv[1:], os.getcwd()); print('note', file=sys.stderr); sys.exit(3)"
    done = run(code, "a b", preload=preload, text="Zoë\n", folder=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (3, f"Zoë ['a b'] {tmp_path.resolve()}\n", "note\n")


@either_way
def test_its_memory_is_limited(preload):
    assert "MemoryError" in run("bytes(3 << 30)", preload=preload).stderr


@either_way
def test_one_that_hangs_is_ended(preload, monkeypatch):
    monkeypatch.setattr(isolated, "WALL_FACTOR", 1)
    assert run("import time; time.sleep(60)", preload=preload, seconds=1) is None


def test_nothing_is_kept_from_one_use_to_the_next():
    code = "import os, pyflakes; print(os.getppid(), hasattr(pyflakes, 'seen')); pyflakes.seen = True"
    first, second = run(code).stdout, run(code).stdout
    assert first == second and first.endswith("False\n") and int(first.split()[0]) != os.getpid()


def test_a_kept_process_that_has_died_costs_no_result():
    os.kill(int(run("import os; print(os.getppid())").stdout), signal.SIGKILL)
    assert [run("print(1)").stdout for _ in range(2)] == ["1\n", "1\n"]
