"""Small Scratch projects, written with the reference's generator."""

import sys
from contextlib import contextmanager

import pytest

from playgrade.programs.hand_in import open_programs
from playgrade.rubric.model import Rubric
from playgrade.scratch.installation import NOT_INSTALLED, find_engine
from support import PROJECT, submission_of

sys.path.append(str(PROJECT / "reference" / "guessit-generator"))

import make_project
import squeak

needs_engine = pytest.mark.skipif(not find_engine(), reason=NOT_INSTALLED)

FLAG = ("EventHatMorph", "Scratch-StartClicked")
ANSWER = make_project.ANSWER
put, say, join = make_project.put, make_project.say, make_project.join


def ask(question="Your guess?"):
    return ("doAsk", question)


def read(variable):
    return ("readVariable", variable)


def pick(least=1, most=100):
    return ("randomFrom:to:", least, most)


def project_of(*scripts, notes="Some notes."):
    """One sprite, Cat, with each list of blocks as a script."""
    costumes = [squeak.Picture(name, [[0xFF000000 + at]]) for at, name in enumerate(("one", "two"))]
    placed = [squeak.Script(0, 100 * at, list(blocks)) for at, blocks in enumerate(scripts)]
    return squeak.project(notes, ["secret", "other"], {"Cat": placed}, costumes, costumes[0])


@contextmanager
def opened(data):
    """A `Program` for this project, named main.sb."""
    with open_programs(Rubric(format=1, files=["main.sb"]), submission_of({"main.sb": data})) as programs:
        yield programs.program("main.sb")
