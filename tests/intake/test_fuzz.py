"""Whatever is handed in, intake gives safe paths and accounts for every name in the rubric."""

import io
import json
import zipfile
from pathlib import PurePosixPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playgrade.intake.folders import read_submission
from playgrade.intake.prepare import prepare
from playgrade.intake.submission import Submission
from playgrade.rubric.model import Rubric
from playgrade.rubric.paths import is_safe_path

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
RUBRIC = Rubric(1, [["a.py", "a.ipynb"]], optional_files=["b/a.txt"])


def strung(*pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


names = strung("a", "A", "b", ".py", ".ipynb", ".txt", ".zip", "/", "\\", "..", " (1)", "C:", "é" * 90, "\n", most=6)
code = strung(
    *("%", "%%", "time ", "writefile ", "!", "?", "'", '"""', "(", ")", "\\", "\n", " ", "#", "x", "=", ">>> "),
    *("\ud800", "\0", "\f", "import a\n", "# coding: ", "utf-16", "hex", "idna", "from __future__ import annotations"),
    most=12,
)
contents = st.binary(max_size=12) | code.map(lambda text: text.encode(errors="surrogatepass"))
json_values = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "x"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["cells", "worksheets", "cell_type", "source"]), inner, max_size=2)
    ),
)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name or "a"), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("class") / "ada.zip"


def assert_sound(submission):
    hand_in = prepare(submission, RUBRIC)
    for files in (submission.files, hand_in.folder):
        assert all(map(is_safe_path, files))
        assert not {str(parent) for name in files for parent in PurePosixPath(name).parents} & set(files)
    assert sorted([*hand_in.found, *hand_in.unusable]) == ["a.ipynb", "a.py", "b/a.txt"]
    assert {*hand_in.found.values(), *hand_in.sources} <= set(hand_in.folder)
    assert all(b"\r" not in source.text.encode() for source in hand_in.sources.values())
    return hand_in


@seeded
@given(st.dictionaries(names.filter(bool), contents, max_size=5))
def test_any_names_and_contents_in_a_zip(path, files):
    path.write_bytes(zipped(files))
    assert_sound(read_submission(path))


@seeded
@given(st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), max_size=4))
def test_a_damaged_zip(path, patches):
    data = bytearray(zipped({"a.py": b"print(1)\n", "more.zip": zipped({"b.py": b"print(2)\n"})}))
    for position, byte in patches:
        data[position % len(data)] = byte
    path.write_bytes(data)
    assert_sound(read_submission(path))


@seeded
@given(json_values)
def test_any_json_as_a_notebook(document):
    assert_sound(Submission("ada", "ada", {"a.ipynb": json.dumps(document).encode()}))


@seeded
@given(st.lists(code, min_size=1, max_size=3))
def test_any_cells_keep_their_line_counts(cells):
    data = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]}).encode()
    source = assert_sound(Submission("ada", "ada", {"a.ipynb": data})).sources["a.ipynb"]
    ends = [*source.cell_starts[1:], len(source.lines) + 2]
    lengths = [end - start - 1 for start, end in zip(source.cell_starts, ends, strict=True)]
    assert lengths == [cell.removesuffix("\n").count("\n") + 1 for cell in cells]
