import subprocess
import sys

import pytest


@pytest.fixture
def playgrade(tmp_path):
    """Run the command in an empty course."""

    def run(*arguments, input=""):
        command = [sys.executable, "-m", "playgrade", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, input=input, capture_output=True, text=True, timeout=300)

    return run
