"""docs/rubric.md names every key, and its examples work."""

import re
from typing import get_args

import msgspec
import pytest

from playgrade.errors import UsageError
from playgrade.rubric import model
from playgrade.rubric.load import load_rubric
from support import PROJECT, grade, statuses, write_files

PAGE = (PROJECT / "docs" / "rubric.md").read_text(encoding="utf-8")
WHOLE, *FRAGMENTS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
PROGRAMS = PROJECT / "tests" / "authoring" / "programs"
TIP = """
def tip(bill, percent):
    return bill * percent / 100

while not (text := input("Bill? ")).isdigit():
    print("Digits, please.")
print(int(text) + tip(int(text), 18))
"""


def test_every_key_is_documented():
    code = " ".join(re.findall(r"`([^`\n]+)`", re.sub(r"```.*?```", "", PAGE, flags=re.DOTALL)))
    tables = [model.Limits, *model.TomlTable.__subclasses__()]
    keys = {field.encode_name for table in tables for field in msgspec.structs.fields(table)}
    wanted = {*keys - model.DERIVED_KEYS, *get_args(model.BadInputKind), *get_args(model.RoutineQuestion)}
    assert wanted - set(re.findall(r"[\w-]+", code)) == set()


def test_the_opening_example_grades_a_program(tmp_path):
    folder = write_files(tmp_path / "tip", {"rubric.toml": WHOLE})
    result = grade(folder, {"tip.py": TIP})
    assert (result.score, result.pending) == (9, 1)
    assert statuses(grade(folder, {"tip.py": TIP.replace("18", "15")}))["letters"] == "blocked"


@pytest.mark.parametrize("fragment", FRAGMENTS, ids=lambda text: " ".join(text.splitlines()[:2]))
def test_each_other_example_works(tmp_path, fragment):
    if program := re.search(r'run = "(.*)"', fragment):
        rubric, files = f'format = 1\nfiles = ["{program[1]}"]\n', {program[1]: (PROGRAMS / program[1]).read_text()}
    else:
        rubric, files = WHOLE, {"tip.py": TIP}
    result = grade(write_files(tmp_path / "lab", {"rubric.toml": rubric + fragment, "in.txt": "Good morning\n"}), files)
    assert result.score == result.max - result.pending > 0


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ('dialogue = [{ bad_input = ["empty"] }]', "needs the valid line"),
        ('dialogue = [{ exit = 0 }]\nbad_input = ["empty"]', "types a valid line"),
        ('dialogue = [{ send = 1, bad_input = ["words"] }]', '"letters"'),
        ("dialogue = [{ choose = '(' }]", "not a valid regular expression"),
        ("dialogue = [{ exit = 0 }]\nanswers = [{ prompt = 'x' }]", "needs send or choose"),
        ("dialogue = [{ exit = 0 }]\nrandom = [{ pick = 7, of = 6 }]", "from 1 to 6"),
        ("dialogue = [{ exit = 0 }]\nrandom = [{ pick = 2 }]", "must be like"),
        ("dialogue = [{ exit = 0 }]\nrandom = [{ order = [1, 3] }]", "each position"),
        ('manual = true\nanswers = ["name"]', "belongs to a dialogue check"),
    ],
)
def test_misuse_of_the_dialogue_keys_is_explained(tmp_path, keys, complaint):
    write_files(tmp_path, {"rubric.toml": f'format = 1\nfiles = ["a.py"]\n[[check]]\nid = "a"\npoints = 1\n{keys}'})
    with pytest.raises(UsageError, match=complaint):
        load_rubric(tmp_path / "rubric.toml")
