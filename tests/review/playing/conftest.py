"""One class that is really graded, and then moved away from its assignment."""

import shutil
from contextlib import closing

import pytest

from playgrade.process.confinement import Confinement
from playgrade.review.playing.games import Games
from support import write_files
from support.pipeline import playgrade

RUBRIC = """\
format = 1
files = [["game.py", "game.ipynb"]]
today = 2026-10-01
limits = { seconds = 0.5, output_kb = 64 }

[[check]]
id = "feel"
title = "It is fun to play"
points = 3
manual = true

[[check]]
id = "rolls"
title = "It rolls a die"
points = 2
arguments = ["hard"]
provide = ["words.txt"]
random = [4]
dialogue = [{ send = "roll", expect = "Well rolled" }]
"""
GAME = """\
import datetime, random, sys
print("Dice, by Ada Quill and LinhNguyen")
while (word := input("Move? ")) != "quit":
    if word == "roll":
        print("Rolled", random.randint(1, 10**6))
    elif word == "setup":
        print(sys.argv[1:], open("words.txt").read(), datetime.date.today())
    elif word.startswith("read "):
        print(open(word[5:], "rb").read(6))
    elif word == "spin":
        while True:
            pass
    elif word == "flood":
        while True:
            print("<b>again</b>")
    elif word == "library":
        import not_installed_here
    else:
        print("You said", word)
"""
NOTEBOOK = '{"nbformat": 4, "cells": [{"cell_type": "code", "source": "print(input(\'Word? \') * 2)", "outputs": []}]}'


@pytest.fixture(scope="session")
def graded_class(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    files = {"specs/dice/rubric.toml": RUBRIC, "specs/dice/words.txt": "apple"}
    files["roster.csv"] = "id,name\nada,Ada Quill\nbob,Bob Stone\ncy,Cy Twombly\nlinh,Linh Nguyen\n"
    files |= {"class/ada/game.py": GAME, "class/bob/game.ipynb": NOTEBOOK, "class/cy/game.py": "print('unclosed'\n"}
    write_files(course, files)
    options = ["--out", course / "out", "--roster", course / "roster.csv", "--jobs", 1, "--unconfined"]
    graded = playgrade("grade", course / "specs/dice", course / "class", *options)
    assert graded.returncode == 0, graded.stderr
    moved = shutil.move(course / "out", tmp_path_factory.mktemp("moved"))
    shutil.rmtree(course)
    return moved


@pytest.fixture
def folder(graded_class, tmp_path):
    return shutil.copytree(graded_class, tmp_path / "graded")


@pytest.fixture(scope="module")
def games():
    """Tests share the workers, which are slow to start."""
    with closing(Games(Confinement.BEST)) as games:
        yield games
