"""Each mistake is really made, so that the patterns are held to the running Python's own messages."""

import pytest

from playgrade.play import Decided
from playgrade.play.hints import hint_for
from support import needs_python2, program_of


def hint(source, python="3"):
    try:
        with program_of(source, python=[python]) as program:
            return hint_for(program.play([""]).ending)
    except Decided as decided:
        return decided.verdict.hint


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("int(input())", "empty line"),
        ("int('2.5')", "decimal point"),
        ("float('ten')", "not a number"),
        ("input()[0]", "pressing Enter"),
        ("[1][1]", "start at 0"),
        ("[].pop()", "has run out"),
        ("import random\nrandom.randint(1, 0)", "lower bound"),
        ("[].remove(1)", "with `in`"),
        ("a, b = input().split()", "number of names"),
        ("random.random()", "Import it"),
        ("x = true", "capital"),
        ("raw_input()", "Python 2's"),
        ("n = 0\ndef f():\n    n += 1\nf()", "`global`"),
        ("input() < 3", "Convert it"),
        ("range(input())", "Convert it"),
        ("'Score: ' + 3", "str()"),
        ("'y' in input().lower", "Put ()"),
        ("[1]['0']", "whole number"),
        ("range(4 / 2)", "//"),
        ("input('Guess', 1)", "one string"),
        ("def f(): pass\nf(1)", "`def`"),
        ("[].sort().pop()", "no `return`"),
        ("def f():\n    f()\nf()", "calling itself"),
        ("open('words.txt')", "Hand that file in"),
        ("x = 1\n  y = 2", "further right"),
        ("print(\u201chi\u201d)", "curly quote"),
        ("\u00a9 2020", "start the line with #"),
        ("x =\u00a01", "invisible"),
        ("break", "inside a loop"),
        ("if x = 1: pass", "=="),
    ],
)
def test_a_common_mistake_is_explained(source, words):
    assert words in hint(source)


@pytest.mark.parametrize("source", ["int([])", "[1] + 2", "raise ValueError('mine')"])
def test_no_hint_is_better_than_a_wrong_one(source):
    assert hint(source) == ""


@needs_python2
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("input()", "run what is typed"),
        ("open('a')", "Hand that file in"),
        ("def f():\n    f()\nf()", "calling itself"),
    ],
)
def test_python_2_words_its_errors_otherwise(source, words):
    assert words in hint(source, "2.7")
