"""`grade --at`, on real repositories."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support import write_files
from support.pipeline import playgrade

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed.")
RUBRIC = 'format = 1\nfiles = ["hw/a.py"]\n[[check]]\nid = "a"\npoints = 1\ndialogue = [{ number = 1 }]'
DUE = "2026-03-02T12:00Z"


def git(folder, *words, day=1):
    date = f"2026-03-{day:02}T10:00:00Z"
    environment = os.environ | {"GIT_COMMITTER_DATE": date, "GIT_AUTHOR_DATE": date, "GIT_CONFIG_GLOBAL": os.devnull}
    command = ["git", "-C", folder, "-c", "user.name=A", "-c", "user.email=a@example.org", *words]
    return subprocess.run(command, env=environment, check=True, capture_output=True, text=True).stdout.strip()


def repository(folder, printed_by_day):
    """Commit a program that prints each day's number, and return the commits."""
    Path(folder).mkdir(parents=True)
    git(folder, "init", "--initial-branch=trunk")
    commits = []
    for day, number in printed_by_day.items():
        write_files(folder, {"hw/a.py": f"print({number})"})
        git(folder, "add", ".")
        git(folder, "commit", "-m", "Work", day=day)
        commits.append(git(folder, "rev-parse", "HEAD"))
    return commits


@pytest.fixture
def graded(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"specs/lab/rubric.toml": RUBRIC}))

    def run(*words):
        done = playgrade("grade", "lab", "class", "--out", "out", "--jobs", 1, "--unconfined", *words)
        assert done.returncode == 0, done.stderr
        return {each["id"]: each for each in json.loads(Path("out/results.json").read_text())["submissions"]}

    return run


def statuses(results):
    return {id: result["checks"][0]["status"] for id, result in results.items()}


def test_each_repository_is_taken_as_it_stood(graded):
    _, due, _ = repository("class/ada", {1: 0, 2: 1, 3: 2})
    repository("class/late", {3: 1})
    git(".", "clone", "--bare", "class/ada", "class/bare.git")
    git(".", "clone", "--depth=1", Path("class/ada").absolute().as_uri(), "class/shallow")
    write_files("class/plain", {"hw/a.py": "print(1)"})
    results = graded("--at", DUE)
    assert statuses(results) == {"ada": "pass", "bare": "pass", "late": "fail", "shallow": "review", "plain": "review"}
    assert results["ada"]["commit"] == results["bare"]["commit"] == due
    assert "no commit by 2026-03-02" in results["late"]["notes"][0]
    assert "not a git repository" in results["plain"]["checks"][0]["message"]
    now = graded()
    assert (statuses(now)["late"], statuses(now)["ada"]) == ("pass", "fail")
    assert "but printed 2" in now["bare"]["checks"][0]["message"]


def test_nothing_in_a_repository_runs_or_reaches_outside(graded):
    repository("elsewhere", {1: 1})
    git(".", "clone", "--shared", "elsewhere", "class/borrows")
    write_files("class/points", {".git": f"gitdir: {Path('elsewhere/.git').absolute()}"})
    repository("class/links", {1: 0})
    Path("class/links/hw/a.py").unlink()
    Path("class/links/hw/a.py").symlink_to(Path("elsewhere/hw/a.py").absolute())
    git("class/links", "commit", "-am", "Link")
    repository("class/settings", {1: 1})
    touch = f"touch {Path('ran').absolute()}"
    for key in ("core.fsmonitor", "core.pager", "filter.x.smudge"):
        git("class/settings", "config", key, touch)
    write_files("class/settings/.git", {"info/attributes": "* filter=x"})
    results = statuses(graded("--at", DUE))
    assert results == {"borrows": "review", "points": "review", "links": "review", "settings": "pass"}
    assert not Path("ran").exists()


@pytest.mark.parametrize(("time", "complaint"), [(DUE, "needs one git repository"), ("soon", "not a date and time")])
def test_misuse_is_refused(graded, time, complaint):
    write_files("class/ada", {"hw/a.py": ""})
    done = playgrade("grade", "lab", "class", "--at", time)
    assert done.returncode == 2
    assert complaint in done.stderr
