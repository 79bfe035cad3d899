"""`pytest --playgrade`."""

import re
import sys
from importlib import metadata

import pytest

from support import write_files
from support.pipeline import BROKEN_PLAYER, CORRECT, CRASHES, MARKER, playgrade, run, write_course

IMPORTED = "raise SystemExit('a file of the student was imported')\n"


@pytest.fixture
def work(tmp_path):
    """A student's folder, with the bundle in it."""
    course = write_files(write_course(tmp_path / "course"), BROKEN_PLAYER)
    done = playgrade("bundle", course / "specs/tip", "--for", "students", "--out", tmp_path / "work/tip.playgrade")
    assert done.returncode == 0, done.stderr
    return tmp_path / "work"


def run_pytest(folder, *words):
    """Other plugins are left out only because they are slow to load."""
    (plugin,) = metadata.entry_points(group="pytest11", name="playgrade")
    command = [sys.executable, "-m", "pytest", "-p", plugin.module, *words]
    return run(*command, cwd=folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", COLUMNS="200")


def outcomes(done):
    return dict(re.findall(r"^(\S+::\S+) ([A-Z]+)", done.stdout, re.MULTILINE))


def test_each_visible_check_is_a_test_and_nothing_of_the_students_is_imported(work):
    write_files(work, {"tip.py": CRASHES, **dict.fromkeys(["conftest.py", "test_own.py", "msgspec.py"], IMPORTED)})
    done = run_pytest(work, "--playgrade", "tip.playgrade", "-v", "-rs")
    assert outcomes(done) == {
        "tip.py::total": "PASSED",
        "tip.py::letters": "FAILED",
        "tip.py::short-lines": "PASSED",
        "tip.py::names": "SKIPPED",
        "tip.py::broken": "ERROR",
    }
    assert done.returncode == 1 and "typed > abc" in done.stdout and "4.1 earned" in done.stdout
    assert "pytest_checks.py" not in done.stdout


def test_an_editor_lists_the_tests_and_runs_one_by_its_id(work):
    settings = "[pytest]\naddopts = --playgrade=../course/specs/tip\ntestpaths = own\n"
    write_files(work, {"lab/tip.py": CORRECT, "pytest.ini": settings, "own/test_own.py": IMPORTED})
    listed = run_pytest(work, "--collect-only", "-q").stdout
    assert listed.split()[:2] == ["lab/tip.py::total", "lab/tip.py::letters"]
    assert MARKER not in listed and "zero" not in listed and "earned" not in listed
    done = run_pytest(work, "-v", f"{work}/lab/tip.py::letters")
    assert outcomes(done) == {"lab/tip.py::letters": "PASSED"} and "Not every check was run" in done.stdout


def test_a_program_that_is_not_written_yet_fails_its_test(work):
    done = run_pytest(work, "--playgrade=tip.playgrade", "tip.py::total")
    assert done.returncode == 1 and "tip.py is missing" in done.stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--playgrade", "tpi"], 'no assignment "tpi"'),
        (["--playgrade=../course/specs/tip", "tip.py::zero"], 'no check "zero"'),
    ],
)
def test_a_wrong_name_is_a_usage_error(work, words, cause):
    done = run_pytest(work, *words)
    assert done.returncode == pytest.ExitCode.USAGE_ERROR and cause in done.stderr and "Traceback" not in done.stderr


def test_without_the_option_it_does_nothing_and_imports_nothing(tmp_path):
    test = """
        import sys

        def test_own(answer):
            loaded = {name for name in sys.modules if name.startswith(("playgrade", "msgspec", "click"))}
            assert loaded == {"playgrade", "playgrade.pytest_plugin"}
    """
    write_files(tmp_path, {"test_own.py": test, "conftest.py": "import pytest\nanswer = pytest.fixture(lambda: 1)"})
    done = run_pytest(tmp_path, "-v")
    assert outcomes(done) == {"test_own.py::test_own": "PASSED"}, done.stdout
