"""A `compare` check travels as its cases, and is then graded with no reference solution."""

import io
import json
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest

from cli.course import wait_until
from playgrade.compare.expected import read_expected
from playgrade.rubric.bundle import open_bundle
from support import write_files
from support.comparing import OFF_BY_ONE, REWORDED, STAMPS, checked, write_course
from support.pipeline import PLAYGRADE, playgrade, run

TARGETS = {"students": "post.playgrade", "gradescope": "post.zip", "github": "github", "gitlab": "gitlab"}


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """Every kind of bundle, and the instructor's own results for one hand-in. The course is then deleted."""
    folder = tmp_path_factory.mktemp("published")
    spec = write_course(folder / "course")
    for target, name in TARGETS.items():
        done = playgrade("bundle", spec, "--for", target, "--out", folder / name)
        assert done.returncode == 0, done.stderr
    hand_in = write_files(folder / "ada", {"post.py": OFF_BY_ONE, "stamps.py": STAMPS})
    results = checked(spec, hand_in, "--include-hidden")
    assert {id: check["status"] for id, check in results.items()} == {"price": "partial", "stamps": "pass"}
    shutil.rmtree(folder / "course")
    return folder, results


def contents(name, data):
    """Yield every file's name and bytes, through zips within zips. playgrade's own wheel is left out."""
    if not data.startswith(b"PK"):
        yield name, data
    elif not name.endswith(".whl"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from contents(member, archive.read(member))


def bundle_in(path):
    if path.suffix == ".zip":
        shutil.unpack_archive(path, path := path.with_suffix(""))
    return path if path.is_file() else next(each for each in path.rglob("*.playgrade") if each.is_file())


@pytest.mark.parametrize("target", TARGETS)
def test_a_bundle_has_the_cases_and_no_solution_and_grades_the_same(published, target):
    folder, results = published
    path, has_hidden = folder / TARGETS[target], target == "gradescope"
    files = [path] if path.is_file() else [each for each in path.rglob("*") if each.is_file()]
    everything = b"".join(data for file in files for _, data in contents(file.name, file.read_bytes()))
    assert b"That costs 23" in everything
    assert [word for word in (b"WOMBAT", b"NUMBAT", b"kilos", b"def label") if word in everything] == []
    assert (b"QUOKKA" in everything, b"stamps.py:label" in everything) == (has_hidden, has_hidden)

    bundle = bundle_in(path)
    solutions = read_expected(open_bundle(bundle).rubric.checks[0].expected).solutions
    assert [len(solution.cases) for solution in solutions] == [12, 12]
    wanted = results if has_hidden else {"price": results["price"]}
    assert checked(bundle, folder / "ada", "--include-hidden") == wanted


def test_gradescope_shows_students_nothing_of_a_hidden_check(published, tmp_path):
    write_files(tmp_path, {"post.py": REWORDED, "stamps.py": "def label(count):\n    return ''\n"})
    bundle = bundle_in(published[0] / "post.zip")
    report = json.loads(playgrade("check", bundle, tmp_path, "--include-hidden", "--format", "gradescope").stdout)
    assert [test["visibility"] for test in report.pop("tests") if "QUOKKA" in str(test)] == ["hidden"]
    assert "QUOKKA" not in str(report)


def test_only_runs_the_chosen_check(published):
    folder, results = published
    only = checked(bundle_in(folder / "post.zip"), folder / "ada", "--include-hidden", "--only", "stamps")
    assert only == {"stamps": results["stamps"]}


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_watch_judges_each_saved_version(published, tmp_path):
    work, log = write_files(tmp_path / "work", {"post.py": OFF_BY_ONE}), tmp_path / "log.txt"
    command = [PLAYGRADE, "check", published[0] / "post.playgrade", work, "--watch"]
    with log.open("w") as out, subprocess.Popen(command, stdout=out) as process:
        try:
            wait_until(lambda: log.read_text().count("Waiting for you") == 1)
            write_files(work, {"post.py": REWORDED})
            wait_until(lambda: log.read_text().count("Waiting for you") == 2)
        finally:
            process.send_signal(signal.SIGTERM)
    first, second, _ = log.read_text().split("Waiting for you")
    assert "With 5 typed" in first and "4 earned" in second


@pytest.mark.parametrize(("program", "outcome"), [(REWORDED, "1 passed"), (OFF_BY_ONE, "With 5 typed")])
def test_the_pytest_plugin_runs_it(published, tmp_path, program, outcome):
    write_files(tmp_path, {"post.py": program})
    command = [sys.executable, "-m", "pytest", "-p", "playgrade.pytest_plugin"]
    bundle = published[0] / "post.playgrade"
    done = run(*command, f"--playgrade={bundle}", cwd=tmp_path, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert outcome in done.stdout, done.stdout + done.stderr
