import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support import PROJECT

PAGE = (PROJECT / "docs" / "tutorial.md").read_text(encoding="utf-8")
EXAMPLES = PROJECT / "examples"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_commands_work_as_printed(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = ["bash", "-e", "-o", "pipefail", "-c", "".join(blocks("sh"))]
    done = subprocess.run(script, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(line in " ".join(done.stdout.split()) for line in blocks("text")[0].splitlines())
    assert blocks("toml")[0] in (tmp_path / "my-course" / "specs" / "postage" / "rubric.toml").read_text()
    assert '{ send = "499" }, { number = 500 }' in done.stdout
    results = json.loads((tmp_path / "my-course" / "graded" / "results.json").read_text())
    scores = {each["id"]: each["score"] for each in results["submissions"]}
    assert scores["ines"] == 11 > max(scores["jun"], scores["kofi"])


def test_the_page_shows_the_example_as_it_is():
    assert blocks("python") == [(EXAMPLES / "postage" / "postage.py").read_text()]
    _, rubric, expected = blocks("toml")
    assert rubric == (EXAMPLES / "cash-machine" / "rubric.toml").read_text()
    assert len(rubric.splitlines()) < 60
    assert expected in (EXAMPLES / "cash-machine" / "samples" / "expected.toml").read_text()
