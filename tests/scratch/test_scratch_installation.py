"""The engine is optional."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from playgrade.cli import playgrade
from playgrade.errors import UsageError
from playgrade.grading.machine import describe_software
from playgrade.play import Decided
from playgrade.rubric.locate import find_assignment
from playgrade.scratch import installation
from support import PROJECT, write_files
from support.projects import opened, project_of

SUCCEEDS = 'echo "$@" > arguments; /bin/mkdir -p node_modules/scratch-vm'


@pytest.fixture
def tools(tmp_path, monkeypatch):
    """An empty data folder, and a PATH with stand-ins for node and npm."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(npm=SUCCEEDS, node="20.1.0"):
        for name, script in {"npm": npm, "node": f"echo {node} {tmp_path}/node"}.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)

    return write


def test_every_package_is_pinned_by_its_hash_and_names_no_registry():
    packages = json.loads((installation.PINS / "package-lock.json").read_text())["packages"]
    assert "node_modules/scratch-vm" in packages
    assert all("integrity" in each and "resolved" not in each for name, each in packages.items() if name)


def test_without_it_a_person_is_told_the_command(tools):
    with pytest.raises(Decided) as decided, opened(project_of()):
        pass
    assert decided.value.verdict.status == "review"
    assert "`playgrade scratch install`" in decided.value.verdict.message


def test_installing_runs_no_scripts_and_makes_stored_results_stale(tools):
    tools()
    assignment = find_assignment(str(PROJECT / "specs" / "guessit"))
    before = describe_software(assignment.rubric)
    first, second = (CliRunner().invoke(playgrade, ["scratch", "install"]).output for _ in range(2))
    assert "AGPL" in first and "already installed" in second
    assert (installation.find_engine().folder / "arguments").read_text().startswith("ci --ignore-scripts")
    assert describe_software(assignment.rubric) != before


def test_a_failed_install_says_why_and_leaves_nothing(tools, tmp_path):
    tools(npm=f"{SUCCEEDS}; echo no connection >&2; exit 1")
    with pytest.raises(UsageError, match="no connection"):
        installation.install_engine()
    assert os.listdir(tmp_path / "data") == []


def test_an_old_node_is_refused(tools):
    tools(node="12.22.0")
    with pytest.raises(UsageError, match=r"Node\.js 18 or later"):
        installation.install_engine()


def test_verify_skips_what_needs_it_and_says_so(tmp_path):
    rubric = (
        'format = 1\nfiles = ["a.sb"]\n[[check]]\nid = "asks"\npoints = 1\nrun = "a.sb"\ndialogue = [{ send = "1" }]'
    )
    write_files(tmp_path, {"specs/a/rubric.toml": rubric, "reference/a/a.sb": project_of()})
    command = [sys.executable, "-m", "playgrade", "verify", "a"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": ""}, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "playgrade scratch install" in " ".join(done.stdout.split())
