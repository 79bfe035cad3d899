import re
import shutil
from pathlib import Path

import pytest

from playgrade.authoring import scaffold
from playgrade.authoring.scaffold import create_assignment
from playgrade.errors import UsageError
from support import grade, statuses, write_files

PROGRAMS = Path(__file__).with_name("programs")

# For each solution: changes that keep it correct, and one that makes a number wrong.
CHANGES = {
    "tip": ({"What was the bill": "Cost", "With {RATE}% on {bill:.2f}:": "", "Each pays $": "Share: "}, ("18", "15")),
    "menu": ({"Add stock": "Receive", "Sell stock": "Ship", "{number}. ": "[{number}] ", "Left": "Now"}, ("12", "10")),
    "dice": (
        {"What is your name": "Player", "randint(1, 6)": "randrange(6) + 1", 'print("Round", turn + 1)': "pass"},
        ("roll * 2", "roll * 3"),
    ),
    "quiz": ({"Do pigs fly": "Can cows sing", "You earned": "Score:"}, ("+= 10", "+= 5")),
    "flat": ({'celsius, "Celsius is", ': "", "celsius = ": "input('Press Enter')\ncelsius = "}, ("32", "23")),
    "unguarded": ({"Do try again.": "Next time, then.", "Missed": "Lost"}, (">= 90", "> 90")),
    "area": ({"The area is": "Square metres:"}, ("(width, height)", "(width, width)")),
    "shapes": ({"width": "w"}, ("/ len", "// len")),
    "endless": ({"Running total": "So far"}, ("total +=", "total =")),
    "table": ({"squared is": "->"}, ("**2", "*2")),
    "secret": ({" from 1 to 20": "", "Yes, {secret}! Tries:": "Guesses used:"}, ("tries = 0", "tries = 30")),
}


def changed(text, changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize("name", CHANGES)
def test_other_words_pass_and_a_wrong_number_does_not(tmp_path, name):
    create_assignment(name, PROGRAMS / f"{name}.py", tmp_path)
    files = {path.name: path.read_text() for path in (tmp_path / "reference" / name).iterdir()}
    rewording, mistake = CHANGES[name]

    def verdicts(changes):
        student = files | {f"{name}.py": changed(files[f"{name}.py"], changes)}
        return statuses(grade(tmp_path / "specs" / name, student))

    assert set(verdicts(rewording.items()).values()) == {"pass"}
    wrong = verdicts([mistake])
    # A shuffled list of sentences is steered by position, which leaves a doubt.
    assert set(wrong.values()) & ({"review"} if name == "quiz" else {"fail", "partial"})
    assert all(status == "pass" for id, status in wrong.items() if id.startswith("bad-input"))


def test_a_goodbye_through_exit_is_only_wording(tmp_path):
    create_assignment("lab", None, tmp_path)
    spec = tmp_path / "specs" / "lab"
    with (spec / "rubric.toml").open("a") as rubric:
        rubric.write('[[check]]\nid = "oracle"\npoints = 1\noracle = true\ndialogue = [{ send = 4 }]\n')
    solution = (tmp_path / "reference" / "lab" / "main.py").read_text()
    assert set(statuses(grade(spec, {"main.py": solution + "    raise SystemExit('Bye')\n"})).values()) == {"pass"}
    endless = statuses(grade(spec, {"main.py": solution + "    main()\n"}))
    assert endless["game-1"] == endless["oracle"] == "fail"


def test_the_command_writes_a_rubric_that_verifies(playgrade, tmp_path):
    assert playgrade("new", "lab-1").returncode == 0
    assert playgrade("verify", "lab-1").returncode == 0
    rubric = (tmp_path / "specs" / "lab-1" / "rubric.toml").read_text()
    assert re.findall(r'(?m)^id = "(.*)"', rubric) == ["game-1", "game-2", "bad-input-1", "double-function", "lint"]
    schema = rubric.splitlines()[0].removeprefix("#:schema ")
    assert (tmp_path / "specs" / "lab-1" / schema).read_text() == playgrade("schema").stdout
    unguarded = "def double(n):\n    return 2 * n\nprint(double(int(input())))"
    assert statuses(grade(tmp_path / "specs" / "lab-1", {"main.py": unguarded}))["bad-input-1"] == "fail"


def test_data_files_come_along_and_a_crash_is_noted(tmp_path):
    program = "rate = int(open('rate.txt').read())\nprint(rate // (int(input('How many? ')) - 2))"
    source = write_files(tmp_path / "work", {"lab.py": program, "rate.txt": "9000", "other.py": ""})
    draft = create_assignment("lab", source / "lab.py", tmp_path)
    assert sorted(path.name for path in (tmp_path / "reference" / "lab").iterdir()) == ["lab.py", "rate.txt"]
    assert "ZeroDivisionError" in draft.notes[0]


@pytest.mark.parametrize(
    ("name", "program", "cause"),
    [
        ("lab", "input('Go? ')\nprint(oops)", "NameError"),
        ("lab", "def f(:", "SyntaxError"),
        ("lab", "while True:\n    print('x' * 999)", "could not be played"),
        ("lab", "", "no function to call"),
        ("../lab", "print(1)", "cannot name an assignment"),
    ],
)
def test_a_refusal_leaves_nothing(tmp_path, name, program, cause):
    write_files(tmp_path, {"lab.py": program})
    with pytest.raises(UsageError, match=cause):
        create_assignment(name, tmp_path / "lab.py", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["lab.py"]


@pytest.mark.parametrize("taken", ["specs/lab/notes.txt", "reference/lab/notes.txt", "reference"])
def test_nothing_is_overwritten(tmp_path, taken):
    before = set(write_files(tmp_path, {taken: "mine"}).rglob("*"))
    with pytest.raises(UsageError, match=r"already exists|not a folder"):
        create_assignment("lab", PROGRAMS / "table.py", tmp_path)
    assert (set(tmp_path.rglob("*")), (tmp_path / taken).read_text()) == (before, "mine")


def test_an_interruption_between_the_folders_leaves_neither(tmp_path, monkeypatch):
    real_move = shutil.move

    def move(source, target):
        if target.parent.name == "reference":
            raise KeyboardInterrupt
        real_move(source, target)

    monkeypatch.setattr(scaffold.shutil, "move", move)
    with pytest.raises(KeyboardInterrupt):
        create_assignment("lab", PROGRAMS / "table.py", tmp_path)
    assert not list(tmp_path.iterdir())
