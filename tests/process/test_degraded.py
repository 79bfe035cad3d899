"""Systems that lack a layer. A filter of the test's own takes it away, just as a container's does."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import pytest

from playgrade.process.confinement import layers
from playgrade.process.interpreters import find_python2
from playgrade.run.self_test import ATTEMPTS
from support import PROJECT, needs_python2, write_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These layers are Linux's.")

# The rest of `grader.py` follows this, and runs where the system calls in WITHOUT fail.
TAKE_AWAY = """
import errno, json, os, platform, struct, sys
from playgrade.process.probe.sandbox import libc, seccomp
arm = platform.machine() == "aarch64"
numbers = {"landlock": 444, "namespaces": 97 if arm else 272}
code = [(seccomp.LOAD, 0, 0, 0)]
for layer in WITHOUT:
    code += [(seccomp.IF_EQUAL, 0, 1, numbers[layer]), (seccomp.RETURN, 0, 0, 0x50000 | errno.ENOSYS)]
buffer = libc.ctypes.create_string_buffer(seccomp.assemble(code + seccomp.ALLOW))
libc.call("prctl", libc.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
libc.call("prctl", libc.PR_SET_SECCOMP, 2, struct.pack("HP", len(code) + 1, libc.ctypes.addressof(buffer)), 0, 0)
"""
REPORT = """
from playgrade.process.confinement import *
from playgrade.process.fork_server import fork_server
from playgrade.run.self_test import run_self_test
confinement = Confinement.BEST.hiding(*PRIVATE)
server = fork_server(PYTHON, confinement)
allowed = [name for name, stopped in run_self_test(PYTHON, confinement).items() if not stopped]
print(json.dumps([server.problems, allowed, missing_protection(confinement, PYTHON), server.exposed]))
"""
FILE_ATTEMPTS = list(ATTEMPTS)[:2]
IS_ROOT = os.geteuid() == 0
SYSTEM_PYTHON = shutil.which("python3", path="/usr/bin")


def run_without(without, code, cwd=None, **names):
    values = "".join(f"{name} = {value!r}\n" for name, value in {"WITHOUT": without, **names}.items())
    return subprocess.run([sys.executable, "-c", values + TAKE_AWAY + code], capture_output=True, text=True, cwd=cwd)


def report(without, python=sys.executable, private=()):
    done = run_without(without, REPORT, PYTHON=python, PRIVATE=[str(path) for path in private])
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def public_folder():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def test_without_namespaces_everything_still_holds():
    problems, allowed, missing, _ = report(["namespaces"])
    assert problems["namespaces"] and not problems["landlock"]
    assert (allowed, missing) == ([], None)


@pytest.mark.parametrize(
    "python", [sys.executable, pytest.param(find_python2(), marks=needs_python2)], ids=["3", "2.7"]
)
def test_without_landlock_mounts_stand_in_where_there_are_namespaces(python):
    problems, allowed, missing, _ = report(["landlock"], python)
    assert "no Landlock" in problems["landlock"]
    if problems["namespaces"]:
        assert missing and allowed == FILE_ATTEMPTS
    else:
        assert (problems["mounts"], allowed, missing) == ("", [], None)


def test_mounts_cover_private_folders_among_the_libraries(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    packages = next(tmp_path.glob("env/lib/*/site-packages"))
    write_files(packages, {"library.py": "x", "playgrade/rubric.toml": "x", "class/a.py": "x", "class.zip": "x"})
    code = """
from support import program_of
import playgrade.programs.hand_in as programs
from playgrade.process.confinement import Confinement, missing_protection
sys.executable = PYTHON
confinement = Confinement.BEST.hiding(PACKAGES + "/class", PACKAGES + "/class.zip")
programs.open_programs.__wrapped__.__defaults__ = (confinement,)
with program_of(PROGRAM) as program:
    print(missing_protection(confinement, PYTHON) and "unconfined" or program.start().output)
"""
    program = f"""
        import os
        for name in ("library.py", "playgrade/rubric.toml", "class/a.py", "class.zip"):
            path = os.path.join({str(packages)!r}, name)
            if os.path.exists(path) and open(path).read(): print(name)
    """
    names = {"PYTHON": str(tmp_path / "env/bin/python"), "PACKAGES": str(packages), "PROGRAM": program}
    done = run_without(["landlock"], code, PROJECT / "tests", **names)
    assert done.stdout.split() == ["library.py" if layers()["namespaces"] else "unconfined"], done.stderr


def test_with_neither_only_root_can_keep_closed_folders_closed(public_folder):
    closed, open_to_all = public_folder / "closed", public_folder / "open"
    closed.mkdir(0o700)
    open_to_all.mkdir()
    open_to_all.chmod(0o755)
    private = [closed, closed / "not-yet", open_to_all, public_folder / "not-yet"]
    problems, allowed, missing, exposed = report(["landlock", "namespaces"], SYSTEM_PYTHON, private)
    assert allowed == FILE_ATTEMPTS
    if IS_ROOT:
        assert problems["unprivileged-user"] == ""
        assert exposed == [str(path) for path in private[2:]] and str(open_to_all) in missing
    else:
        assert "read and change your files" in missing


def test_with_neither_grade_stops_and_names_the_flag_but_check_runs(tmp_path):
    rubric = "format = 1\nfiles = ['a.py']\n[[check]]\nid = 'runs'\npoints = 1\ndialogue = [{ exit = 0 }]"
    write_files(tmp_path, {"specs/a/rubric.toml": rubric, "class/ada/a.py": "print()"})

    def command(words):
        code = "from playgrade.cli import main\nsys.argv[1:] = WORDS\nmain()"
        return run_without(["landlock", "namespaces"], code, tmp_path, WORDS=words.split())

    refused = command("grade a class")
    assert refused.returncode == 2 and "--unconfined" in refused.stderr and "no Landlock" in refused.stderr
    assert command("check a class/ada").returncode == 0
    assert command("grade a class --unconfined").returncode == 0
    results = json.loads((tmp_path / "graded/a/results.json").read_bytes())
    assert (results["confinement"]["landlock"], results["submissions"][0]["score"]) == (False, 1)
    advice = " ".join(command("doctor").stdout.split())
    assert "missing landlock" in advice and "ALLOWED read a file outside" in advice and "--unconfined" in advice


@pytest.mark.parametrize("without", [[], ["namespaces"], ["landlock"]], ids=str)
def test_an_unprivileged_grader_confines_programs_too(public_folder, without):
    """Root's own interpreter may be private, so the grader loads all it needs and then becomes another user."""
    shutil.copytree(Path(sys.modules["playgrade.process"].__file__).parent / "probe", public_folder / "probe")
    become_another = f"""
import playgrade.run.self_test, playgrade.process.fork_server as fork_server, encodings.idna
fork_server.PROBE, sys.executable = {str(public_folder / "probe/__main__.py")!r}, PYTHON
if os.geteuid() == 0:
    os.setgroups([]), os.setgid(60123), os.setuid(60123)
"""
    done = run_without(without, become_another + REPORT, "/", PYTHON=SYSTEM_PYTHON, PRIVATE=[])
    assert done.returncode == 0, done.stderr
    problems, allowed, missing, _ = json.loads(done.stdout)
    if problems["landlock"] and problems["namespaces"]:
        assert missing and allowed == FILE_ATTEMPTS
    else:
        assert (allowed, missing) == ([], None)
