"""A course whose every hidden part carries a marker."""

import io
import zipfile

from cli.course import Course

MARKER = "XYZZY"

RUBRIC = """
format = 1
title = "Doubler"
files = ["lab.py"]

[[section]]
id = "basics"

[[section]]
id = "XYZZY-section"
title = "XYZZY in a section's title"

[[check]]
id = "asks"
points = 1
section = "basics"
player = "players.py:asks"

[[check]]
id = "doubles"
points = 2
needs = ["asks"]
oracle = true
dialogue = [{ send = "4" }]

[[check]]
id = "tested"
points = 1
pytest = "test_lab.py::test_small"

# XYZZY in a comment
[[check]]
id = "XYZZY-player"
title = "XYZZY in a title"
hint = "XYZZY in a hint"
points = 4
hidden = true
section = "XYZZY-section"
caps_score_at = 1
player = "players.py:XYZZY_player"
options = { word = "XYZZY in an option" }

[[check]]
id = "XYZZY-dialogue"
points = 4
hidden = true
oracle = true
dialogue = [{ send = "XYZZY typed" }]

[[check]]
id = "XYZZY-test"
points = 4
hidden = true
pytest = "test_lab.py::test_XYZZY"

[[check]]
id = "XYZZY-manual"
points = 4
hidden = true
manual = true

[[accept]]
changes = ["XYZZY in a changed line of the reference"]
allowed = true
reason = "XYZZY in a reason"
"""

PLAYERS = '''
"""Two players, of which XYZZY is one."""
from pathlib import Path
from playgrade.play import failed, passed
from .shared import Game, XYZZY_helper
from . import XYZZY_module

PROMPT = (Path(__file__).parent / "data" / "prompt.txt").read_text().strip()
XYZZY_CASES = [(Path(__file__).parent / "data" / "cases.txt").read_text().strip()]
XYZZY_CASES.append("XYZZY appended")

# XYZZY above a visible player
def asks(program):  # XYZZY at the end of a line
    return passed() if PROMPT in Game(program).opening() else failed("It asks nothing.")

def XYZZY_player(program, word):
    """XYZZY in a docstring"""
    session = Game(program).XYZZY_method(XYZZY_helper(XYZZY_CASES + XYZZY_module.MORE))
    return failed("XYZZY in a message", session) if session.broke else passed()
'''

SHARED = """
class Game:
    XYZZY_LIMIT = 1

    def __init__(self, program):
        self.program = program

    def XYZZY_method(self, lines):
        return self.program.play(lines[: self.XYZZY_LIMIT])

    def opening(self):
        return self.program.play([]).output

def XYZZY_helper(lines):
    return sorted(lines)
"""

TESTS = """
import pytest
from lab import double

@pytest.fixture
def small():
    return 2

@pytest.fixture
def XYZZY_fixture():
    return "XYZZY in a fixture"

def test_small(small):
    assert double(str(small)) == 4

def test_XYZZY(XYZZY_fixture):
    assert double(XYZZY_fixture) == 0
"""

CORRECT = """
def double(text):
    return 2 * int(text) if text.isdigit() else 0

if __name__ == "__main__":
    print(double(input("Number? ")))
"""
FAILS_HIDDEN = CORRECT.replace(" if text.isdigit() else 0", "")


def lab_course(folder, **students):
    course = Course(folder)
    spec = {
        "rubric.toml": RUBRIC,
        "players.py": PLAYERS,
        "shared.py": SHARED,
        "XYZZY_module.py": "MORE = ['XYZZY in a module']",
        "test_lab.py": TESTS,
        "data/prompt.txt": "Number",
        "data/cases.txt": "XYZZY in a data file",
        "notes.md": "XYZZY in the instructor's notes",
        "rubric.toml~": RUBRIC,
        "solution.py": CORRECT + "# XYZZY in a stray solution\n",
    }
    course.write({f"specs/lab/{name}": text for name, text in spec.items()})
    course.write({"reference/lab/lab.py": CORRECT + "# XYZZY in the reference\n"})
    course.write({f"class/{id}/lab.py": source for id, source in students.items()})
    return course


def members(bundle):
    with zipfile.ZipFile(io.BytesIO(bundle)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
