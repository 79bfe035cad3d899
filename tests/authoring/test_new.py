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
    "unguarded": ({"Missed": "Lost", "letter(": "mark("}, (">= 90", "> 90")),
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
    # A shuffled list of sentences is steered by position, which leaves a doubt. So does a wrong count of guesses.
    assert set(wrong.values()) & ({"review"} if name in ("quiz", "secret") else {"fail", "partial"})
    assert all(status == "pass" for id, status in wrong.items() if id.startswith("bad-input"))


def test_a_goodbye_through_exit_is_only_wording(tmp_path):
    create_assignment("lab", None, tmp_path)
    spec = tmp_path / "specs" / "lab"
    with (spec / "rubric.toml").open("a") as rubric:
        rubric.write('[[check]]\nid = "oracle"\npoints = 1\noracle = true\ndialogue = [{ send = 4 }]\n')
    solution = (tmp_path / "reference" / "lab" / "main.py").read_text()
    assert set(statuses(grade(spec, {"main.py": solution + "    raise SystemExit('Bye')\n"})).values()) == {"pass"}
    endless = statuses(grade(spec, {"main.py": solution + "    main()\n"}))
    assert endless["oracle"] == "fail"


def test_the_command_writes_a_rubric_that_verifies(playgrade, tmp_path):
    assert playgrade("new", "lab-1").returncode == 0
    assert playgrade("verify", "lab-1").returncode == 0
    rubric = (tmp_path / "specs" / "lab-1" / "rubric.toml").read_text()
    assert re.findall(r'(?m)^id = "(.*)"', rubric) == ["answers", "lint"]
    assert '# compare = "main.py:double"' in rubric
    schema = rubric.splitlines()[0].removeprefix("#:schema ")
    assert (tmp_path / "specs" / "lab-1" / schema).read_text() == playgrade("schema").stdout
    unguarded = "def double(n):\n    return 2 * n\nprint(double(int(input())))"
    assert statuses(grade(tmp_path / "specs" / "lab-1", {"main.py": unguarded}))["answers"] in ("fail", "partial")


TALLY = """
def tally(xs: list[str]) -> dict[str, int]:
    out: dict[str, int] = {}
    for x in xs:
        out[x] = out.get(x, 0) + 1
    return out
"""


def drafted(tmp_path, program, **options):
    write_files(tmp_path, {"lab.py": program})
    return create_assignment("lab", tmp_path / "lab.py", tmp_path, **options)


@pytest.mark.parametrize(
    ("solution", "mistake"),
    [
        (TALLY, ("out.get(x, 0) + 1", "1")),
        ("def same(a: list[int], b: list[int]) -> bool:\n    return a == b\n", ("a == b", "False")),
        ("def longest(words):\n    return max(map(len, words), default=0)\n", ("max(", "min(")),
    ],
)
def test_a_file_of_functions_gets_checks_that_tell_a_wrong_one(tmp_path, solution, mistake):
    check = drafted(tmp_path, solution).checks[0]
    wrong = grade(tmp_path / "specs" / "lab", {"lab.py": changed(solution, [mistake])})
    assert statuses(wrong)[check.id] in ("fail", "partial")


@pytest.mark.parametrize(("shown", "any_order"), [("picked", True), ("sorted(picked)", False)])
def test_numbers_that_are_only_picked_out_may_come_in_any_order(tmp_path, shown, any_order):
    program = f"n = int(input('From 1 to 9: '))\npicked = [i for i in range(20) if i % n == 1]\nprint({shown})"
    assert drafted(tmp_path, program).checks[0].any_order == any_order


def test_examples_fill_one_run_and_then_the_next(tmp_path):
    program = "a = int(input('A? '))\nb = int(input('B? '))\nprint(a * b)"
    draft = drafted(tmp_path, program, wording="fixed", examples=["3", "4", "500", "6"])
    check = draft.checks[0]
    assert (check.examples, check.wording) == ([["3", "4"], ["500", "6"]], "fixed")
    assert [entry.integer for entry in check.inputs] == [(1, 500), (1, 100)]
    assert not draft.warnings


@pytest.mark.parametrize(
    ("program", "example", "cause"),
    [
        ("print(2 * int(input()))", "two", "raises ValueError"),
        ("print(2 * int(input()))", "1\n2", "not one line"),
        ("print(2)", "2", "asks for no input"),
        (TALLY, "tally(oops)", "must be a call of tally"),
        (TALLY, "[], []", "must give all 1"),
    ],
)
def test_an_example_that_does_not_fit_is_refused(tmp_path, program, example, cause):
    with pytest.raises(UsageError, match=cause):
        drafted(tmp_path, program, examples=[example])


def test_a_draft_that_an_idle_program_passes_is_reported(playgrade, tmp_path):
    write_files(tmp_path, {"lab.py": "print('Hello,', input('Name? '))"})
    assert "WARNING: A program that does nothing" in playgrade("new", "lab", "--from", "lab.py").stdout
    assert playgrade("verify", "lab").returncode == 1
    rubric = tmp_path / "specs" / "lab" / "rubric.toml"
    rubric.write_text(rubric.read_text().replace("compare =", 'wording = "fixed"\ncompare ='))
    assert playgrade("verify", "lab").returncode == 0


def test_verify_only_warns_of_other_checks_that_an_echo_passes(playgrade, tmp_path):
    check = '[[check]]\nid = "a"\npoints = 1\ndialogue = [{ send = 4 }, { number = 4 }]'
    rubric = f'format = 1\nfiles = ["lab.py"]\n{check}'
    write_files(tmp_path, {"specs/lab/rubric.toml": rubric, "reference/lab/lab.py": "print(abs(int(input())))"})
    done = playgrade("verify", "lab")
    assert (done.returncode, "WARNING: A program that only repeats its input" in done.stdout) == (0, True)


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
