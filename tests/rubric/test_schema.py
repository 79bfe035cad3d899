import json

import pytest
import tomli
from jsonschema import Draft7Validator

from playgrade.errors import UsageError
from playgrade.rubric.load import load_rubric
from playgrade.rubric.schema import schema_text
from support import PROJECT

SCHEMA = json.loads(schema_text())
RUBRICS = [*sorted(PROJECT.glob("specs/*/rubric.toml")), PROJECT / "examples" / "cash-machine" / "rubric.toml"]
HEAD = 'format = 1\nfiles = ["a.py"]\n[[check]]\nid = "é-1"\npoints = 1\n'


def errors(text):
    # Editors hand a date to the validator as text.
    document = json.loads(json.dumps(tomli.loads(text), default=str))
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(document)]


def test_it_is_a_schema():
    Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", RUBRICS, ids=lambda path: path.parent.name)
def test_real_rubrics_are_valid(path):
    assert errors(path.read_text(encoding="utf-8")) == []


def test_rarer_keys_are_valid():
    bands = 'manual = true\nbands = [{ points = [0, 1], description = "x" }]\n'
    assert errors(f"{HEAD}{bands}[late]\ndue = 2026-10-01T23:59:00Z\n[limits]\nseconds = 0.5") == []


@pytest.mark.parametrize(
    "text",
    [
        'format = 1\nfiles = ["a.py"]',
        HEAD,
        HEAD.replace("format = 1", "format = 2") + "manual = true",
        HEAD.replace("é-1", "a b") + "manual = true",
        HEAD + "manual = true\nhiden = true",
        HEAD + 'manual = true\nrule = "mypy"',
        HEAD + "manual = true\nrandom = [1]",
        HEAD + "manual = true\n[limits]\nseconds = 0",
        HEAD + 'manual = true\nbands = [{ points = [0, "1"], description = "x" }]',
        HEAD + 'call = "a.py:f"',
        HEAD + 'rule = "pylint"',
        HEAD + 'rule = "line-length"\noptions = { most = 80 }',
        HEAD + 'rule = "line-length"\noptions = { max = "80" }',
        HEAD + 'dialogue = [{ number = "1" }]',
        HEAD + 'dialogue = [{ send = 1, bad_input = ["leters"] }]',
        HEAD + 'dialogue = [{ exit = 0 }]\nanswers = ["nmae"]',
        HEAD + "dialogue = [{ exit = 0 }]\nanswers = [{ send = 1 }]",
        HEAD + "dialogue = [{ exit = 0 }]\nrandom = [{ pick = 0, of = 6 }]",
    ],
)
def test_it_refuses_what_the_loader_refuses(tmp_path, text):
    (tmp_path / "rubric.toml").write_text(text, encoding="utf-8")
    with pytest.raises(UsageError):
        load_rubric(tmp_path / "rubric.toml")
    assert errors(text)


def test_every_key_has_a_description():
    tables = {"Rubric": SCHEMA, **SCHEMA["definitions"]}
    keys = {f"{name}.{key}": each for name, table in tables.items() for key, each in table["properties"].items()}
    assert "LineLength.max" in keys
    assert [key for key, each in keys.items() if not each.get("description")] == []
