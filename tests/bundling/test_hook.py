"""The hook in docs/ci.md, with real pushes to a bare repository."""

import json
import re
import shutil

import pytest

from support import PROJECT, write_files
from support.pipeline import CORRECT, FAILS_HIDDEN, MARKER, PLAYGRADE, needs_confinement, prying, run, write_course

pytestmark = [needs_confinement, pytest.mark.skipif(not shutil.which("git"), reason="git was not found.")]


class Server:
    def __init__(self, folder):
        self.course = write_course(folder / "course")
        self.clone = folder / "clone"
        bare = folder / "repositories/ada.git"
        run("git", "init", "--bare", "--initial-branch=other", bare)
        run("git", "clone", bare, self.clone)
        text = re.search(r"```sh\n(#!/bin/sh\n.*?)```", (PROJECT / "docs/ci.md").read_text(), re.DOTALL)[1]
        text = text.replace("/opt/playgrade/bin/playgrade", str(PLAYGRADE)).replace("/srv/course", str(self.course))
        write_files(bare, {"hooks/post-receive": text})
        (bare / "hooks/post-receive").chmod(0o755)

    def git(self, *words):
        done = run("git", "-c", "user.name=Ada", "-c", "user.email=ada@example.org", *words, cwd=self.clone)
        assert done.returncode == 0, done.stderr
        return done

    def push(self, source, branch="main"):
        """What the student sees, and the folder that is kept."""
        write_files(self.clone, {"tip.py": source})
        self.git("add", ".")
        self.git("commit", "--message", "Work")
        seen = self.git("push", "--quiet", "origin", f"HEAD:refs/heads/{branch}").stderr
        return seen, self.course / "marks/ada" / self.git("rev-parse", "HEAD").stdout.strip()


def score(kept):
    return json.loads((kept / "results.json").read_text())["submissions"][0]["score"]


def test_the_pushed_commit_is_graded_and_hidden_checks_stay_on_the_server(tmp_path):
    server = Server(tmp_path)
    first_seen, first = server.push(CORRECT)
    second_seen, second = server.push(FAILS_HIDDEN)
    assert (score(first), score(second)) == (6.5, 6.3)
    assert first_seen == second_seen and "6.3 earned" in first_seen and MARKER not in first_seen


def test_the_pushed_code_reaches_neither_the_rubric_nor_the_marks(tmp_path):
    server = Server(tmp_path)
    rubric, forged = server.course / "specs/tip/rubric.toml", server.course / "marks/forged"
    (server.clone / "notes.txt").symlink_to(rubric)
    seen, kept = server.push(f"import os\nassert not os.path.exists('notes.txt')\n{prying(rubric, forged)}")
    assert score(kept) == 6.5 and not forged.exists() and MARKER not in seen


def test_another_branch_and_a_deletion_are_not_graded(tmp_path):
    server = Server(tmp_path)
    seen, _ = server.push(CORRECT, "draft")
    run("git", "branch", "main", "draft", cwd=tmp_path / "repositories/ada.git")
    assert seen == server.git("push", "--quiet", "origin", ":main").stderr == ""
    assert not (server.course / "marks").exists()
