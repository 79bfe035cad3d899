"""Which pairs of a class are listed."""

import json

import pytest

from playgrade.similarity import ranking, reading
from playgrade.similarity.comparison import ALL_ALIKE, ONE_PROGRAM, Comparison, Options
from playgrade.student import Person
from similarity.programs import DISGUISED_SHOP, SHOP, class_of, independent, others, pairs_in
from support import with_edits, write_files

PYTHON2 = {"input(": "raw_input(", "print('Too bad')": "print 'Too bad'"}
BROKEN = {"def market(gold, pack):": "def market(gold, pack)", "pack.append(g)": "pack.append(g", "'Too bad'": "'Too"}
CELLS = ["%matplotlib inline", *DISGUISED_SHOP.replace("\ndef ", "\n\0def ").split("\0")]
NOTEBOOK = json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in CELLS]})
FIRST, _, REST = DISGUISED_SHOP.partition("def market")
LEAP = """\
year = int(input("Year? "))
if year % 400 == 0:
    print(year, "is a leap year")
elif year % 100 == 0:
    print(year, "is not")
elif year % 4 == 0:
    print(year, "is a leap year")
else:
    print(year, "is not")
"""
OUTCOMES = [(mine, yours) for mine in ("rock", "paper", "scissors") for yours in ("rock", "paper", "scissors")]


def short_game(voice, outcomes=9):
    """Return a game whose branches all have one shape, so that it has few runs however long it is."""
    return "mine = draw()\nyours = input()\n" + "".join(
        f"if mine == '{mine}' and yours == '{yours}':\n    print('{voice}, {mine} meets {yours}', mine)\n"
        for mine, yours in OUTCOMES[:outcomes]
    )


@pytest.mark.parametrize(
    "copy",
    [
        DISGUISED_SHOP,
        with_edits(DISGUISED_SHOP, PYTHON2),
        with_edits(DISGUISED_SHOP, BROKEN),
        {"tip.ipynb": NOTEBOOK},
        {"tip.py": DISGUISED_SHOP.replace("\n", "\r\n").encode("utf-16")},
        {"tip.py": f"from town import *\n{FIRST}", "town.py": f"def market{REST}"},
        independent(99) + DISGUISED_SHOP,
    ],
    ids=["disguised", "python2", "broken", "notebook", "utf16", "modules", "padded"],
)
def test_a_copy_is_the_only_pair(tmp_path, copy):
    pairs = pairs_in(class_of(tmp_path, {"ada": SHOP, **others(5), "bob": copy}))
    assert list(pairs) == [("ada", "bob")]
    assert pairs["ada", "bob"] > 0.85


def test_the_closer_copy_comes_first(tmp_path):
    whole = independent(50)
    half = independent(50, functions=3) + independent(51, functions=2)
    pairs = pairs_in(class_of(tmp_path, {"ada": whole, "bob": half, "cy": SHOP, "di": SHOP, **others(3)}))
    assert list(pairs) == [("cy", "di"), ("ada", "bob")]
    assert pairs["cy", "di"] == 1 > pairs["ada", "bob"]


@pytest.mark.parametrize("more", [0, 1])
def test_a_copy_is_found_in_a_class_of_two_or_three(tmp_path, more):
    comparison = Comparison(class_of(tmp_path, {"ada": SHOP, "bob": DISGUISED_SHOP, **others(more)}), Options())
    assert [(pair.a, pair.b) for pair in comparison.pairs] == [(0, 1)]
    assert "--starter" in comparison.notes[0]


def test_every_pair_of_a_ring_is_listed(tmp_path):
    ring = {f"ring{number}": (SHOP, DISGUISED_SHOP)[number % 2] for number in range(6)}
    pairs = pairs_in(class_of(tmp_path, ring | others(8)))
    assert len(pairs) == 15 and {id for pair in pairs for id in pair} == set(ring)


def test_nobody_in_a_ring_is_lost_to_the_limits_on_the_search(tmp_path, monkeypatch):
    for limit, value in {"MAX_LOOKUPS": 10, "MAX_CANDIDATES": 3, "MAX_PAIRS_EACH": 2}.items():
        monkeypatch.setattr(ranking, limit, value)
    ring = {f"ring{number}": independent(50) for number in range(8)}
    pairs = pairs_in(class_of(tmp_path, ring | others(12)))
    assert len(pairs) <= 16 and {id for pair in pairs for id in pair} == set(ring)


def test_what_most_of_the_class_has_does_not_count(tmp_path):
    programs = {f"id{number}": independent(50, functions=9) + independent(number) for number in range(5)}
    assert list(pairs_in(class_of(tmp_path, programs | {"copy": programs["id0"]}))) == [("id0", "copy")]


@pytest.mark.parametrize("starter", ["given/shop.py", "given"])
def test_starter_code_does_not_count(tmp_path, starter):
    write_files(tmp_path, {"given/shop.py": SHOP, "given/notes.txt": "Fill it in."})
    programs = {"ada": SHOP + independent(50, functions=3), "bob": DISGUISED_SHOP + independent(51, functions=3)}
    folder = class_of(tmp_path / "out", programs | others(4))
    assert list(pairs_in(folder)) == [("ada", "bob")]
    assert pairs_in(folder, starters=[tmp_path / starter]) == {}


def test_files_that_the_program_does_not_use_do_not_count(tmp_path):
    programs = {id: {"tip.py": text, "last_week.py": SHOP} for id, text in others(2).items()}
    assert pairs_in(class_of(tmp_path, programs)) == {}


@pytest.mark.parametrize("detail", [{"group": "Team 1"}, {"members": (Person("Ada", "1"), Person("Bob", "2"))}])
def test_partners_are_not_a_pair(tmp_path, detail):
    folder = class_of(tmp_path, dict.fromkeys(["ada", "bob", "cy"], SHOP), details={"ada": detail, "bob": detail})
    assert list(pairs_in(folder)) == [("ada", "cy"), ("bob", "cy")]


def test_an_earlier_term_is_compared_with_this_one_and_not_with_itself(tmp_path):
    team = {"ada": {"group": "Team 1"}}
    now = class_of(tmp_path / "now", {"ada": DISGUISED_SHOP, "bob": independent(60)}, details=team)
    then = class_of(tmp_path / "then", {"ada": SHOP, "cy": independent(61), "di": independent(61)}, details=team)
    assert list(pairs_in(now, earlier=[then, then])) == [("ada", "ada")]


@pytest.mark.parametrize("size", [2, 12])
def test_on_a_short_exercise_nobody_is_accused(tmp_path, size):
    programs = {"ada": LEAP, "bob": LEAP} | {f"id{seed}": independent(seed, functions=1) for seed in range(size - 2)}
    comparison = Comparison(class_of(tmp_path, programs), Options())
    assert (comparison.pairs, comparison.notes) == ([], [ALL_ALIKE])


def test_a_short_program_is_a_copy_only_with_the_same_wording(tmp_path):
    games = {"ada": short_game("Aha"), "bob": short_game("Aha").replace("mine", "cpu"), "cy": short_game("Well")}
    comparison = Comparison(class_of(tmp_path, games | others(4)), Options())
    assert comparison.pairs == [(0, 1, 1.0)]
    assert comparison.notes == ["Left out, with too little code of their own to tell: 1 hand-in."]


@pytest.mark.parametrize("excuse", ["ten lines", "most have it", "starter", "partners", "earlier"])
def test_the_same_wording_is_not_always_a_copy(tmp_path, excuse):
    game = short_game("Aha", 4) + "# five of a kind" if excuse == "ten lines" else short_game("Aha")
    games = dict.fromkeys("abcde" if excuse == "most have it" else "ab", game)
    details = {id: {"group": "Team"} for id in games if excuse == "partners"}
    folder, options = class_of(tmp_path / "class", games | others(3), details=details), {}
    if excuse == "starter":
        options = {"starters": [write_files(tmp_path, {"starter.py": game}) / "starter.py"]}
    if excuse == "earlier":
        folder, options = class_of(tmp_path / "later", {"new": SHOP}), {"earlier": [folder]}
    assert pairs_in(folder, **options) == {}


def test_a_long_program_that_most_hand_in_is_not_called_a_short_exercise(tmp_path):
    long = independent(50, functions=6)
    folder = class_of(tmp_path / "out", {f"id{number}": long for number in range(5)} | others(2))
    assert Comparison(folder, Options()).notes == [ONE_PROGRAM]
    starter = write_files(tmp_path, {"starter.py": long}) / "starter.py"
    assert Comparison(folder, Options([starter])).notes == [ALL_ALIKE]


def test_what_is_left_out_is_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_CODE_BYTES", 5_000)
    odd = {"stub": "pass", "huge": SHOP * 9, "damaged": {"tip.ipynb": NOTEBOOK[:99]}, "essay": {"tip.pdf": "%PDF"}}
    folder = class_of(tmp_path, others(3) | odd | {"absent": {}}, details={"absent": {"missing": True}})
    comparison = Comparison(folder, Options())
    assert [program.result.id for program in comparison.unread] == ["huge", "damaged", "essay"]
    assert [note.rpartition(": ")[2] for note in comparison.notes] == ["1 hand-in.", "3 hand-ins."]
