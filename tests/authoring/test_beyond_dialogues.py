"""`new` and `record` for solutions that take arguments, use files, define a class or are tests."""

from pathlib import Path

import pytest

from playgrade.authoring.scaffold import create_assignment
from playgrade.errors import UsageError
from playgrade.rubric.locate import find_assignment
from support import grade, statuses, write_files

PROGRAMS = Path(__file__).with_name("programs")
SHOUT = (PROGRAMS / "shout.py").read_text().replace("\n\n", "\nif len(sys.argv) != 3:\n    sys.exit('Two.')\n")
TANK = (PROGRAMS / "tank.py").read_text().replace("sum(amounts)", "amount").replace("amounts", "amount")


@pytest.fixture
def drafted(tmp_path):
    """Draft from the first of these files. Give a function that grades a changed copy of it, and the rubric."""

    def draft(files, *examples):
        main = next(iter(files))
        create_assignment("lab", write_files(tmp_path / "own", files) / main, tmp_path, examples=examples)

        def docked(old, new):
            assert old in files[main]
            result = grade(tmp_path / "specs/lab", {main: files[main].replace(old, new)})
            return [id for id, status in statuses(result).items() if status != "pass"]

        return docked, find_assignment(str(tmp_path / "specs/lab")).rubric

    return draft


def test_command_lines_and_their_files_are_found(drafted):
    docked, rubric = drafted({"shout.py": SHOUT})
    assert rubric.checks[0].arguments == ["sample-a.txt", "new.txt"]
    assert docked("'Two.'", "2") == []
    assert docked("upper", "title") == ["answers-1", "answers-2"]
    assert docked("'Two.'", "") == ["refuses-1"]


def test_an_example_is_a_command_line(drafted):
    _, rubric = drafted({"shout.py": SHOUT, "poem.txt": "roses\n"}, "poem.txt 'loud poem.txt'")
    assert (rubric.checks[0].arguments, rubric.checks[0].provide) == (["poem.txt", "loud poem.txt"], ["poem.txt"])


def test_a_solution_that_takes_no_line_is_refused(drafted):
    with pytest.raises(UsageError, match="No command line was found"):
        drafted({"a.py": "import sys\nsys.exit(len(sys.argv))"})


def test_data_is_provided_and_not_handed_in(drafted):
    docked, rubric = drafted({"a.py": "print(sum(map(int, open('rain.txt'))))", "rain.txt": "4\n9\n"})
    assert (rubric.files, rubric.checks[0].provide) == (["a.py"], ["rain.txt"])
    assert docked("sum", "max") == ["answers"]


def test_a_class_gets_a_doctest_that_tries_its_limit(drafted):
    docked, _ = drafted({"tank.py": TANK})
    assert docked("It would overflow.", "Full!") == []
    assert docked(" > ", " >= ") == ["tank-class"]


def test_a_class_is_tried_for_what_only_a_new_object_refuses(drafted):
    stack = """class Stack:
    def __init__(self):
        self.items = []
    def push(self, item: int):
        self.items.append(item)
    def pop(self):
        if not self.items:
            raise ValueError
        return self.items.pop()
"""
    docked, _ = drafted({"stack.py": stack})
    assert docked("raise ValueError", "return None") == ["stack-class"]


def test_a_test_file_gets_student_tests(drafted):
    tests = "from ages import is_adult\ndef test_it():\n    assert is_adult(18) > is_adult(17)"
    docked, rubric = drafted({"test_ages.py": tests, "ages.py": "def is_adult(age):\n    return age >= 18"})
    assert rubric.files == ["test_ages.py"]
    assert docked("(18)", "(60)") == ["tests"]


def test_record_keeps_the_command_line_the_end_of_input_and_the_files(playgrade, tmp_path):
    program = "import sys\nopen(sys.argv[1], 'w').writelines(sorted([*open('old.txt'), *sys.stdin]))"
    rubric = 'format = 1\nfiles = ["a.py"]\n[[check]]\nid = "lint"\npoints = 1\nrule = "pyflakes"\n'
    write_files(tmp_path, {"specs/lab/rubric.toml": rubric, "specs/lab/old.txt": "m\n", "reference/lab/a.py": program})
    done = playgrade("record", "lab", "--argument", "all.txt", "--provide", "old.txt", "--end-input", input="z\nb\n")
    assert done.returncode == 0, done.stderr
    assert grade(tmp_path / "specs/lab", {"a.py": program}).score == 2
    wrong = grade(tmp_path / "specs/lab", {"a.py": program.replace("sorted", "list")}).checks[1]
    assert "in all.txt, line 1 should be 'b'" in wrong.message
