"""The autograder zip, and its real scripts in a scratch copy of Gradescope's layout."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

import pytest

from playgrade.bundling.installation_kit import installation_kit
from playgrade.process.interpreters import find_python2
from support import needs_python2, write_files
from support.pipeline import (
    CORRECT,
    CRASHES,
    LONG_LINE,
    RUBRIC,
    needs_confinement,
    playgrade,
    prying,
    run,
    without_file_confinement,
    write_course,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope's image is Linux.")

PYTHON2_TOO = RUBRIC.replace("files =", 'python = ["3", "2.7"]\nfiles =')
OLD_PROGRAM = 'print "Total", int(raw_input("Bill? ")) * 1.18\n'


@pytest.fixture
def root():
    """Open to every user, as the root of an image is."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def lay_out(root, course):
    done = playgrade("bundle", course / "specs/tip", "--for", "gradescope", "--out", course / "autograder.zip")
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(course / "autograder.zip") as archive:
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, root / "autograder/source"), entry.external_attr >> 16)
    shutil.copy(root / "autograder/source/run_autograder", root / "autograder")
    return done.stdout


def hand_in(root, source, wrap=lambda *words: words, **variables):
    for name in ("submission", "results"):
        shutil.rmtree(root / "autograder" / name, ignore_errors=True)
        (root / "autograder" / name).mkdir()
    (root / "autograder").chmod(0o755)
    write_files(root / "autograder/submission", {"tip.py": source})
    done = run(*wrap(root / "autograder/run_autograder"), PLAYGRADE_ROOT=root, **variables)
    assert done.returncode == 0, done.stderr
    return json.loads((root / "autograder/results/results.json").read_text())


def script(path, text):
    write_files(path.parent, {path.name: f"#!/bin/sh\n{text}\n"})
    path.chmod(0o755)


def python310(root):
    """One that every user can read, as an image's is. PLAYGRADE_TEST_PYTHON310 may name it."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv").glob("versions/3.10*/bin/python3.10")
    candidates = [os.environ.get("PLAYGRADE_TEST_PYTHON310"), *pyenv, shutil.which("python3.10")]
    for candidate in filter(None, candidates):
        found = run(candidate, "-c", "import sys, ensurepip; print(sys.base_prefix)")
        if found.returncode == 0:
            prefix = Path(found.stdout.strip())
            break
    else:
        pytest.skip("Python 3.10 was not found. Install it, or name it in PLAYGRADE_TEST_PYTHON310.")
    if all(folder.stat().st_mode & 0o001 for folder in (prefix, *prefix.parents)):
        return prefix / "bin/python3.10"
    unneeded = shutil.ignore_patterns("test", "site-packages", "config-*", "*.opt-?.pyc", "idlelib")
    shutil.copytree(prefix / "lib/python3.10", root / "usr/lib/python3.10", ignore=unneeded)
    for library in (prefix / "lib").glob("*.so*"):
        (root / "usr/lib" / library.name).symlink_to(library)
    (root / "usr/bin").mkdir()
    return Path(shutil.copy(prefix / "bin/python3.10", root / "usr/bin"))


@needs_python2
@needs_confinement
def test_the_real_scripts_on_python_310(root, tmp_path):
    """One test, so that the image is built once however tests are shared among workers."""
    python = python310(root)
    if run(sys.executable, "-m", "pip", "index", "versions", "--retries=0", "tomli").returncode:
        pytest.skip("The package index cannot be reached.")
    course = write_course(tmp_path, PYTHON2_TOO)
    lay_out(root, course)
    tools, python2 = root / "tools", root / "tools/python2.7"
    script(tools / "python3", f'exec "{python}" "$@"')
    script(tools / "apt-get", f'case "$*" in install*python2.7) ln -s "{find_python2()}" "{python2}";; esac')
    image = {"PATH": f"{tools}:{os.environ['PATH']}", "PLAYGRADE_PYTHON2": python2, "PYTHONPATH": ""}

    built = run("bash", root / "autograder/source/setup.sh", PLAYGRADE_ROOT=root, PIP_COMPILE="no", **image)

    assert built.returncode == 0 and python2.exists(), built.stdout + built.stderr
    assert "Self-test passed" in built.stdout
    (packages,) = root.glob("opt/playgrade/lib/python3.10/site-packages")
    there = {each.name.lower(): each.version for each in metadata.distributions(path=[str(packages)])}
    pins = dict(line.split("==") for line in (root / "autograder/source/constraints.txt").read_text().split("\n")[1:-1])
    assert pins and all(there.get(name, version) == version == metadata.version(name) for name, version in pins.items())

    students = {"ada": CORRECT + LONG_LINE, "bob": CRASHES, "cy": OLD_PROGRAM}
    write_files(course / "class", {f"{id}/tip.py": source for id, source in students.items()})
    playgrade("grade", course / "specs/tip", course / "class", "--out", course / "graded", "--jobs", "1")
    batch = json.loads((course / "graded/results.json").read_text())["submissions"]
    results = [hand_in(root, source, **image) for source in students.values()]
    assert [result["score"] for result in results] == [each["score"] for each in batch] == [6.5, 5.1, 5.1]
    assert [test["extra_data"]["status"] for test in results[1]["tests"]] == [c["status"] for c in batch[1]["checks"]]

    pries = prying(root / "autograder/source/assignment.playgrade", root / "autograder/results/results.json")
    assert hand_in(root, pries, **image)["score"] == 6.5

    python2.unlink()  # this one may be in a private home folder
    fallback = hand_in(root, pries, without_file_confinement, **image)
    if os.geteuid() == 0:
        assert fallback["score"] == 6.5, fallback
        (root / "opt").chmod(0o700)  # the unprivileged user can no longer run Python
        fallback = hand_in(root, CORRECT, without_file_confinement, **image)
    assert "The program was not run" in fallback["tests"][0]["output"]
    assert not any("score" in test for test in fallback["tests"])

    (root / "autograder/source/assignment.playgrade").write_bytes(b"PK")
    assert "broke, with status 2" in hand_in(root, CORRECT, **image)["output"]


@pytest.mark.parametrize(
    ("behaviour", "words"),
    [
        (None, "broke, with status 127"),
        ("printf '{\"score\": 1'; kill -9 $$", "broke, with status 137"),
        ("exec sleep 600", "did not finish in 0.1 seconds"),
        ('cat "$PLAYGRADE_ROOT/autograder/results/results.json"', "stopped before it finished"),
    ],
    ids=["absent", "killed", "endless", "meanwhile"],
)
def test_results_are_valid_whatever_becomes_of_playgrade(root, tmp_path, behaviour, words):
    lay_out(root, write_course(tmp_path))
    if behaviour:
        script(root / "opt/playgrade/bin/playgrade", behaviour)
    script(root / "tools/python3", f'exec "{sys.executable}" "$@"')
    seconds = 0.1 if "0.1" in words else 600
    result = hand_in(root, CORRECT, PLAYGRADE_SECONDS=seconds, PATH=f"{root}/tools:{os.environ['PATH']}")
    assert result["score"] == 0 and words in result["output"] and "not your mark" in result["output"]


def test_the_zip_holds_no_solution_and_the_instructor_is_told_the_points(root, tmp_path):
    told = " ".join(lay_out(root, write_course(tmp_path)).split())
    assert "autograder's points to 6.5." in told and "manual grading, for 3 points" in told
    source = root / "autograder/source"
    assert b"model solution" not in (source / "assignment.playgrade").read_bytes()
    assert "accepts_python2=no" in (source / "setup.sh").read_text()
    if shutil.which("shellcheck"):
        subprocess.run(["shellcheck", source / "setup.sh", source / "run_autograder"], check=True)


def test_an_installed_wheel_packs_the_same_wheel_again(tmp_path):
    """So a bundle can be made from any install. pip adds files of its own, and the checkout is out of sight."""
    (name, wheel), *_ = installation_kit(tmp_path, "3.10").files.items()
    assert not [member for member in zipfile.ZipFile(io.BytesIO(wheel)).namelist() if "/specs/" in member]
    (tmp_path / name).write_bytes(wheel)
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-compile"]
    assert run(*pip, "--target", tmp_path / "site", tmp_path / name).returncode == 0
    write_files(tmp_path, {"site/playgrade/specs/own/rubric.toml": RUBRIC})
    code = "from playgrade.bundling.wheel import *; print(PACKAGE); Path('again').write_bytes(own_wheel()[1])"
    done = run(sys.executable, "-c", code, cwd=tmp_path, PYTHONPATH=tmp_path / "site")
    assert done.stdout.startswith(str(tmp_path)) and (tmp_path / "again").read_bytes() == wheel


def test_a_courses_libraries_are_pinned_where_that_python_can_have_them(tmp_path, monkeypatch):
    def library(name, fields):
        return {f"{name}-1.0.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{fields}"}

    needs = "Requires-Dist: newer\nRequires-Dist: unasked; extra == 'more'\n"
    write_files(
        tmp_path, library("dice", needs) | library("newer", "Requires-Python: >=3.11\n") | library("unasked", "")
    )
    write_files(tmp_path, {"requirements.txt": "# For the programs\ndice>=1  # rolls\n"})
    monkeypatch.syspath_prepend(tmp_path)
    kit = installation_kit(tmp_path, "3.10.12")
    pins = kit.files["constraints.txt"].decode()
    assert "\ndice==1.0\n" in pins and "newer" not in pins and "unasked" not in pins and "newer" in kit.unpinned
    assert kit.files["requirements.txt"].endswith(b"\ndice>=1\n")
    assert b"\nnewer==1.0\n" in installation_kit(tmp_path, "3.11.0").files["constraints.txt"]


@pytest.mark.parametrize(
    ("files", "out", "cause"),
    [
        ({}, "specs", "is a folder"),
        ({}, "reference/tip/tip.py", "is not an earlier bundle"),
        ({}, "reference/tip/tip.py/a.zip", "Cannot write"),
        ({"specs/tip/requirements.txt": "-e ."}, "a.zip", "line 1"),
    ],
)
def test_what_cannot_be_bundled_is_refused(tmp_path, monkeypatch, files, out, cause):
    monkeypatch.chdir(write_files(write_course(tmp_path), files))
    done = playgrade("bundle", "tip", "--for", "gradescope", "--out", out)
    assert done.returncode == 2 and cause in done.stderr
    assert "model solution" in Path("reference/tip/tip.py").read_text() and not Path("a.zip").exists()


@pytest.mark.parametrize(("own", "other"), [("students", "gradescope"), ("gradescope", "students")])
def test_only_a_bundle_of_the_same_kind_is_replaced(tmp_path, monkeypatch, own, other):
    monkeypatch.chdir(write_course(tmp_path))
    with zipfile.ZipFile("hand-ins.zip", "w") as archive:
        archive.writestr("ada/tip.py", CORRECT)
    for _ in range(2):
        assert playgrade("bundle", "tip", "--for", own, "--out", "tip.zip").returncode == 0
    for out in (Path("hand-ins.zip"), Path("tip.zip")):
        before = out.read_bytes()
        done = playgrade("bundle", "tip", "--for", other, "--out", out.name)
        assert done.returncode == 2 and "so it was kept" in done.stderr
        assert out.read_bytes() == before


def test_the_build_fails_where_a_correct_program_cannot_be_played(root, tmp_path):
    lay_out(root, write_course(tmp_path))
    script(root / "tools/python3", "true")
    script(root / "opt/playgrade/bin/python", "true")
    script(root / "opt/playgrade/bin/playgrade", f'exec "{sys.executable}" -m playgrade "$@"')
    image = {"PLAYGRADE_ROOT": root, "PATH": f"{root}/tools:{os.environ['PATH']}", "PLAYGRADE_RUNNER": "portable"}
    built = run("bash", root / "autograder/source/setup.sh", **image)
    assert built.returncode == 1 and "cannot play a correct program" in built.stderr


def test_hidden_checks_can_show_once_grades_are_published(tmp_path):
    course = write_files(write_course(tmp_path), {"work/tip.py": CORRECT})
    playgrade("bundle", course / "specs/tip", "--for", "gradescope", "--release-hidden", "--out", course / "a.zip")
    flags = ("--include-hidden", "--release-hidden", "--format", "gradescope")
    assert " ".join(flags).encode() in zipfile.ZipFile(course / "a.zip").read("run_autograder")
    tests = json.loads(playgrade("check", course / "specs/tip", course / "work", *flags).stdout)["tests"]
    assert {test["visibility"] for test in tests} == {"visible", "after_published"}
