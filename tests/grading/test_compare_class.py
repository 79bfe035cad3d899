"""`compare` checks in a class: replay, regrading, cost, and the same marks wherever they are graded."""

import hashlib
import json
import sys

import pytest

from playgrade.checks.oracle import resolve_oracles
from playgrade.grading.grader import grade_submission
from playgrade.rubric.locate import find_assignment
from playgrade.run.runner import Runner
from support import needs_python2, submission_of, write_files
from support.comparing import OFF_BY_ONE, POST, REWORDED, STAMPS, checked, one_check, write_course
from support.pipeline import playgrade, run

TALLY = """\
total = 0
try:
    while True:
        total += int(input("Next? "))
except EOFError:
    print("Total", total)
"""
WIDE = "inputs = [{ integer = [1, 5000] }]"
BANDS = """\
kilos = float(input("Weight? "))
word = input("Where to? ").strip().lower()
if word in {"home", "near"} and kilos <= 2.5:
    print(f"A letter, for {kilos * 1.1 + 0.4:.2f}")
else:
    print(f"A parcel to {word}, for {sum([kilos * 0.7, 3.1, len(word)]):.2f}")
"""
BANDS_INPUTS = "inputs = [{ decimal = [0.1, 9], places = 1 }, { matches = '[Hh]ome|near|[a-z]{3,6}' }]"
MERGE = """\
def merge(stock: dict[int, str], wanted: set[int], extra: tuple[int, str]):
    return sorted([name for key, name in stock.items() if key in wanted] + [extra[1]])
"""
# A change to how cases are chosen changes these. The new ones must hold on every Python.
SCRIPT_DIGEST, FUNCTION_DIGEST = "019435a3dd90", "14f4b4842c25"


def replayed(spec, hand_in, transcript):
    done = playgrade("replay", spec, hand_in, "--game", transcript["game"])
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_both_runs_of_a_contrast_can_be_replayed(tmp_path):
    program = 'print("Too heavy" if int(input("Weight? ")) > 5 else "Accepted")\n'
    spec = write_course(tmp_path, one_check("post.py", "inputs = [{ integer = [1, 12] }]"), {"post.py": program})
    hand_in = write_files(tmp_path / "ada", {"post.py": 'print("Nein" if int(input("Kilo? ")) > 6 else "Ja")\n'})
    check = checked(spec, hand_in)["answers"]
    runs = [replayed(spec, hand_in, check[key]) for key in ("transcript", "contrast")]
    assert runs[0] != runs[1] and all("| Ja\n" in each for each in runs)
    assert any("typed > 6\n" in each for each in runs)


def test_a_replay_ends_the_input_where_the_case_did(tmp_path):
    rubric = one_check("post.py", "inputs = [{ integer = [1, 9], repeat = true }]", "end_input = true")
    spec = write_course(tmp_path, rubric, {"post.py": TALLY})
    hand_in = write_files(tmp_path / "ada", {"post.py": TALLY.replace("total)", "total + 100)")})
    text = replayed(spec, hand_in, checked(spec, hand_in)["answers"]["transcript"])
    assert "typed > (Ctrl-D)\n" in text and "Total 10" in text


def test_a_replayed_call_gets_arguments_of_the_same_types(tmp_path):
    spec = write_course(tmp_path, one_check("post.py:merge"), {"post.py": MERGE})
    kinds = "    if stock:\n        return [type(each).__name__ for each in (*stock, wanted, extra)][-3:]\n    return"
    hand_in = write_files(tmp_path / "ada", {"post.py": MERGE.replace("    return", kinds)})
    transcript = checked(spec, hand_in)["answers"]["transcript"]
    text = replayed(spec, hand_in, transcript)
    assert text.startswith(transcript["title"]) and "returned ['int', 'set', 'tuple']" in text


def test_a_call_with_a_huge_number_can_be_replayed(tmp_path):
    rubric = one_check("post.py:last", "inputs = [{ integer = [10000000000000000000000, 10000000000000000000009] }]")
    spec = write_course(tmp_path, rubric, {"post.py": "def last(number):\n    return number % 10\n"})
    hand_in = write_files(tmp_path / "ada", {"post.py": "def last(number):\n    return number\n"})
    assert "returned 1000000000000000000000" in replayed(spec, hand_in, checked(spec, hand_in)["answers"]["transcript"])


def test_a_regrade_reuses_every_result_until_the_reference_changes(tmp_path):
    rubric = one_check("post.py", "inputs = [{ integer = [4, 7] }]")
    spec = write_course(tmp_path, rubric, {"post.py": POST})
    students = write_files(tmp_path / "class", {"ada/post.py": REWORDED, "bob/post.py": OFF_BY_ONE})

    def regrade():
        done = run(
            sys.executable, "-m", "playgrade", "grade", spec, students, "--out", tmp_path / "out", "--unconfined"
        )
        results = json.loads((tmp_path / "out/results.json").read_text())
        return "2 unchanged" in done.stdout, [each["checks"][0]["status"] for each in results["submissions"]]

    assert [regrade(), regrade()] == [(False, ["pass", "partial"]), (True, ["pass", "partial"])]
    write_course(tmp_path, rubric, {"post.py": OFF_BY_ONE})
    assert regrade() == (False, ["partial", "pass"])


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    """An assignment with as many cases as a check can have."""
    spec = write_course(tmp_path_factory.mktemp("wide"), one_check("post.py", WIDE), {"post.py": POST})
    return resolve_oracles(find_assignment(str(spec)))


@pytest.mark.parametrize(
    "program",
    [
        REWORDED,
        OFF_BY_ONE,
        'input("Your name? ")\ninput("Press Enter")\n' + OFF_BY_ONE + 'input("Again? (y/n) ")\n',
        'while input("1. Post\\n2. Track\\n3. Help\\nChoose: ") != "0":\n    print("Hmm")\n',
        "while True:\n    input()\n",
    ],
    ids=["right", "wrong", "chatty", "menu", "endless"],
)
def test_a_hand_in_costs_at_most_100_runs(wide, monkeypatch, program):
    runs, connect = [], Runner.connect
    monkeypatch.setattr(Runner, "connect", lambda *arguments: runs.append(1) or connect(*arguments))
    grade_submission(wide, submission_of({"post.py": program}))
    assert 60 <= len(runs) <= 100


@pytest.mark.parametrize(
    ("runner", "rubric", "program", "digest"),
    [
        ("", one_check("post.py", BANDS_INPUTS), BANDS, SCRIPT_DIGEST),
        ("portable", one_check("post.py", BANDS_INPUTS), BANDS, SCRIPT_DIGEST),
        ("", one_check("post.py:merge"), MERGE, FUNCTION_DIGEST),
    ],
    ids=["script", "portable", "function"],
)
def test_the_cases_are_the_same_on_every_python_and_runner(tmp_path, monkeypatch, runner, rubric, program, digest):
    monkeypatch.setenv("PLAYGRADE_RUNNER", runner)
    (check,) = resolve_oracles(find_assignment(str(write_course(tmp_path, rubric, {"post.py": program})))).rubric.checks
    assert hashlib.sha256(check.expected.encode()).hexdigest()[:12] == digest


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return resolve_oracles(find_assignment(str(write_course(tmp_path_factory.mktemp("course")))))


def as_python2(text):
    return (
        text.replace("input(", "raw_input(")
        .replace("print(", "print ")
        .replace(")\n", "\n")
        .replace('? ")\n', '? "))\n')
    )


def as_notebook(text):
    cells = [{"cell_type": "code", "source": part} for part in text.split("\n", 1)]
    return json.dumps({"nbformat": 4, "cells": cells})


@pytest.mark.parametrize("form", [pytest.param("python2", marks=needs_python2), "notebook", "portable"])
def test_the_marks_are_the_same_in_any_form(assignment, monkeypatch, form):
    hand_ins = [(REWORDED, STAMPS), (OFF_BY_ONE, STAMPS.replace("* count", "* min(count, 4)"))]

    def marks(files):
        result = grade_submission(assignment, submission_of(files))
        return [(check.status, check.points, check.message) for check in result.checks]

    usual = [marks({"post.py": post, "stamps.py": stamps}) for post, stamps in hand_ins]
    assert [[mark[0] for mark in each] for each in usual] == [["pass", "pass"], ["partial", "partial"]]
    monkeypatch.setenv("PLAYGRADE_RUNNER", "portable" if form == "portable" else "")
    for (post, stamps), wanted in zip(hand_ins, usual, strict=True):
        files = {
            "python2": {"post.py": as_python2(post), "stamps.py": stamps + 'if False: print "old"\n'},
            "notebook": {"post.ipynb": as_notebook(post), "stamps.py": stamps},
            "portable": {"post.py": post, "stamps.py": stamps},
        }
        assert marks(files[form]) == wanted
