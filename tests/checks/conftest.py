from textwrap import dedent

import pytest

from support import grade, write_files


@pytest.fixture
def judged(tmp_path):
    """Grade main.py against one check worth 4 points, and give that check's result."""

    def run(check, program, *, spec=None, reference=None, others=None, top="", name="main.py"):
        rubric = f'format = 1\nfiles = ["{name}"]\n{top}\n[[check]]\nid = "only"\npoints = 4\n{dedent(check)}'
        folder = write_files(tmp_path / "specs" / "lab", {"rubric.toml": rubric, **(spec or {})})
        if reference:
            write_files(tmp_path / "reference" / "lab", {"main.py": reference})
        return grade(folder, {name: program, **(others or {})}).checks[0]

    return run
