"""The portable way of running: how it is chosen, its limits, and that it needs nothing of Unix."""

import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from bundling import lab
from cli.course import COMMAND, CORRECT, Course
from playgrade.bundling.students import write_student_bundle
from playgrade.errors import UsageError
from playgrade.process import pipes
from playgrade.process.confinement import Confinement
from playgrade.rubric.locate import find_assignment
from support import grade, program_of, statuses, write_files


@pytest.fixture
def portable(monkeypatch):
    monkeypatch.setenv("PLAYGRADE_RUNNER", "portable")


@pytest.fixture
def without_unix(tmp_path, tmp_path_factory):
    """Runs playgrade. Its probe and mypy start from the same interpreter, so none of them has Unix's modules."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    shutil.copy(Path(__file__).with_name("without_unix.py"), packages)
    lines = [*(f"import site; site.addsitedir({each!r})" for each in site.getsitepackages()), "import without_unix"]
    (packages / "setting.pth").write_text("\n".join(lines))

    def run(*words, fails=False):
        command = [folder / "bin/python", *COMMAND[1:], *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode == 2) if fails else (done.stderr == "")
        return " ".join((done.stderr if fails else done.stdout).split())

    return run


def test_without_unix_a_bundle_is_checked_and_replayed(without_unix, tmp_path):
    lab.lab_course(tmp_path, ada=lab.CORRECT + "    while True: pass\n")
    write_student_bundle(find_assignment(str(tmp_path / "specs/lab")), tmp_path / "lab.playgrade")
    said = without_unix("check", "lab.playgrade", "class/ada")
    assert "loops forever or is too slow at line 6" in said and "2 earned, 2 lost, 0 waiting" in said
    game = said.split("--game ")[1].split()[0]
    assert "typed > 4 | 8" in without_unix("replay", "lab.playgrade", "class/ada", "--game", game)


def test_without_unix_mypy_runs(without_unix, tmp_path):
    rubric = 'format = 1\nfiles = ["a.py"]\n[[check]]\nid = "types"\npoints = 1\nrule = "mypy"\n'
    write_files(tmp_path, {"specs/lab/rubric.toml": rubric, "a.py": 'size: int = "large"\n'})
    assert "Incompatible types" in without_unix("check", "lab", "a.py")


def test_without_unix_doctor_says_why_and_help_works(without_unix):
    assert "no pty or no fork" in without_unix("doctor")
    assert "bundle" in without_unix("--help")
    for command in (("grade", "guessit", ".", "--unconfined"), ("review", ".")):
        assert "inside WSL2" in without_unix(*command, fails=True)


def test_grade_refuses_it_unless_told(tmp_path, portable):
    course = Course(tmp_path, ada=CORRECT)
    refused = course.run("grade", "tip", "class")
    assert refused.returncode == 2
    assert "PLAYGRADE_RUNNER is set to portable" in refused.stderr and "--unconfined" in refused.stderr
    assert course.grade().returncode == 0 and course.scores() == {"ada": 7.25}


def test_it_runs_nothing_where_confinement_is_required(tmp_path, portable):
    Course(tmp_path).write({"specs/tip/trouble.py": "def make(program): pass"})
    result = grade(tmp_path / "specs/tip", {"tip.py": CORRECT}, confinement=Confinement.REQUIRED)
    assert statuses(result)["total"] == "error"


def test_a_misspelt_setting_is_refused(monkeypatch):
    monkeypatch.setenv("PLAYGRADE_RUNNER", "portible")
    with pytest.raises(UsageError, match='Set it to "portable"'), program_of(""):
        pass


def test_a_run_gets_an_interpreter_that_was_started_before_it(portable):
    with program_of("import os\nprint(os.getpid())") as program:
        waiting = [
            each.pid for (_, python), spares in pipes._spares.items() for each in spares if python == sys.executable
        ]
        assert int(program.start().output) in waiting


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 9\nx ** x ** x ** x", "too slow"),
        ("import threading\ndef spin():\n    while 1: pass\nthreading.Thread(target=spin).start()", "too slow"),
        ("for n in range(99): open(str(n), 'w').truncate(2**20)\ninput()", "writes too much to disk"),
    ],
)
def test_limits_hold_where_the_probe_cannot_interrupt(source, words, portable, monkeypatch):
    monkeypatch.setattr(pipes, "SILENCE_SECONDS", 1)
    with program_of(source, seconds=0.2) as program:
        assert words in program.start().ending.description


@pytest.mark.parametrize("runner", ["", "portable"])
def test_a_program_sees_the_same_surroundings(runner, monkeypatch):
    monkeypatch.setenv("PLAYGRADE_RUNNER", runner)
    source = """
        import os, sys, threading
        print(sys.stdout.isatty(), os.isatty(0), tuple(os.get_terminal_size()), threading.active_count(), sys.argv)
        for _ in range(3):
            threading.Event().wait(0.5)
            print(".", end="", flush=True)
    """
    with program_of(source, seconds=0.2) as program:
        assert program.start().output == "True True (80, 24) 1 ['main.py']\n..."
