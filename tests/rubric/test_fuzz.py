"""Whatever a rubric holds, the loader gives a rubric or a UsageError that names the file."""

import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playgrade.errors import UsageError
from playgrade.rubric.load import load_rubric
from playgrade.rubric.model import Band, Case, Check, Rubric, Step

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

WORDS = ["a", "b", "a.py", "a.py:f", "a.py::f", "line-length", "numbers", "", "(", "(?V1)(?V0)", "..", "\0", "é:é"]
ODD_LITERALS = ["nan", "-inf", "true", "false", "1979-05-27", "07:32:00", "1e308", "9" * 400, "0x" + "f" * 5000]
KEYS = sorted({f.encode_name for table in (Rubric, Check, Step, Case, Band) for f in msgspec.structs.fields(table)})
KINDS = [
    {"manual": "true"},
    {"dialogue": "[{ exit = 0 }]"},
    {"call": '"a.py:f"', "cases": "[{ returns = 1 }]"},
    {"rule": '"line-length"'},
    {"player": '"a.py:f"'},
    {"pytest": '"a.py"'},
]


def table(items):
    return "{" + ", ".join(f"{key} = {value}" for key, value in items.items()) + "}"


def changes(keys):
    return st.dictionaries(st.sampled_from(keys), values, max_size=2)


scalars = st.sampled_from([*map(json.dumps, WORDS), *ODD_LITERALS]) | st.integers(-2, 300).map(str)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3).map(table)
    ),
    max_leaves=4,
)


def document(check, top=None):
    keys = {"format": "1", "files": '["a.py"]', "check": f"[{table({'id': repr('a'), 'points': '1'} | check)}]"}
    return "".join(f"{key} = {value}\n" for key, value in (keys | (top or {})).items()).encode()


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spec")
    (folder / "a.py").write_text("def f(program): ...\n")
    return folder / "rubric.toml"


def assert_loads_or_is_refused(path, data):
    path.write_bytes(data)
    try:
        rubric = load_rubric(path)
    except UsageError as error:
        assert str(error).startswith(str(path))
    else:
        assert rubric.checks
        assert all(len(check.kinds) == 1 and abs(check.points) <= 1e6 for check in rubric.checks)


@pytest.mark.parametrize("kind", KINDS)
def test_the_starting_points_are_sound(path, kind):
    path.write_bytes(document(kind))
    assert load_rubric(path).checks[0].kind in kind


@seeded
@given(st.sampled_from(KINDS), changes(Check.__struct_fields__))
def test_odd_values_in_a_check(path, kind, changed):
    assert_loads_or_is_refused(path, document(kind | changed))


@seeded
@given(changes(Rubric.__struct_encode_fields__))
def test_odd_values_at_the_top(path, changed):
    assert_loads_or_is_refused(path, document(KINDS[0], changed))


@seeded
@given(changes(Step.__struct_fields__), changes(Case.__struct_fields__))
def test_odd_steps_and_cases(path, step, case):
    assert_loads_or_is_refused(path, document({"dialogue": f"[{table(step)}]"}))
    assert_loads_or_is_refused(path, document(KINDS[2] | {"cases": f"[{table(case)}]"}))


@seeded
@given(st.sampled_from(KINDS), st.integers(0, 90), st.integers(0, 5), st.binary(max_size=5))
def test_damaged_bytes(path, kind, start, length, patch):
    data = document(kind)
    assert_loads_or_is_refused(path, data[:start] + patch + data[start + length :])
