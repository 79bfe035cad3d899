import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from support import PROJECT

PAGE = (PROJECT / "docs" / "tutorial.md").read_text(encoding="utf-8")
EXAMPLE = PROJECT / "examples" / "cash-machine"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_commands_work_as_printed(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / "examples" / EXAMPLE.name)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = ["bash", "-e", "-o", "pipefail", "-c", "".join(blocks("sh"))]
    done = subprocess.run(script, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "after-withdrawal-function" in done.stdout
    assert '{ send = "499" }, { number = 500 }' in done.stdout
    results = json.loads((tmp_path / "my-course" / "graded" / "results.json").read_text())
    scores = {each["id"]: each["score"] for each in results["submissions"]}
    assert 7 < scores.pop("pia") < 10
    assert scores == {"noor": 10, "otto": 7, "quentin": 10}


def test_the_page_shows_the_example_as_it_is():
    rubric, expected = blocks("toml")
    assert rubric == (EXAMPLE / "rubric.toml").read_text()
    assert len(rubric.splitlines()) < 60
    assert expected in (EXAMPLE / "samples" / "expected.toml").read_text()
