"""playgrade works when it is installed outside the checkout. The dependencies come from this environment."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import tomli

from support import PROJECT

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source archive, which must therefore be complete."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, PROJECT], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture
def git_url(tmp_path):
    if not shutil.which("git"):
        pytest.skip("git was not found")
    repository = tmp_path / "repository"
    shutil.copytree(PROJECT, repository, ignore=shutil.ignore_patterns(".*", "__pycache__", "graded", "tests"))
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "A"],
    ):
        subprocess.run(["git", *command], cwd=repository, check=True, capture_output=True)
    return f"git+{repository.as_uri()}"


def test_the_wheel_has_the_specs_and_no_solution(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[2] for name in names if name.endswith("/rubric.toml")} == {
        "rps",
        "guessit",
        "blackjack",
        "cyoa",
    }
    solutions = {path.name for path in (PROJECT / "reference").rglob("*.py")}
    assert solutions and not [name for name in names if name.rpartition("/")[2] in solutions]


@pytest.mark.parametrize("name", ["rps", "guessit", "blackjack", "cyoa"])
def test_a_packed_rubric_is_whole_but_for_the_tables_that_quote_the_solution(wheel, name):
    rubric = tomli.loads((PROJECT / "specs" / name / "rubric.toml").read_text(encoding="utf-8"))
    del rubric["accept"]
    assert tomli.loads(zipfile.ZipFile(wheel).read(f"playgrade/specs/{name}/rubric.toml").decode()) == rubric


@pytest.mark.parametrize("origin", ["wheel", "git_url"])
def test_an_installed_copy_grades_a_class(origin, request, tmp_path):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, request.getfixturevalue(origin)], check=True)
    shutil.copytree(PROJECT / "reference" / "guessit", tmp_path / "class" / "ada")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "check": True}
    where = "from playgrade.rubric.locate import find_assignment; print(find_assignment('guessit').folder)"
    assert subprocess.run([sys.executable, "-c", where], capture_output=True, text=True, **options).stdout.startswith(
        str(site)
    )

    subprocess.run([site / "bin" / "playgrade", "grade", "guessit", "class", "--out", "out", "--unconfined"], **options)

    (ada,) = json.loads((tmp_path / "out" / "results.json").read_text())["submissions"]
    assert ada["score"] > 0
    assert ada["score"] + ada["pending"] == ada["max"] == 20
