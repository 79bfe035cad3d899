"""Instructors copy the built-in specs, so those of the first release must still verify.

first-release-specs.zip holds specs/, reference/ and submissions/ exactly as they are at commit 3f11611.
"""

import shutil
from pathlib import Path

import pytest

from support.pipeline import PLAYGRADE, run


@pytest.mark.slow
@pytest.mark.parametrize("name", ["guessit", "rps", "blackjack", "cyoa"])
def test_a_spec_of_the_first_release_verifies(name, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("first-release-specs.zip"), tmp_path)
    # By its path, since a name could fall back on today's built-in spec.
    done = run(PLAYGRADE, "verify", tmp_path / "specs" / name, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
