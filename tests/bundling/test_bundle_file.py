import hashlib
import json
import os
import subprocess
import sys

import pytest

from bundling.lab import lab_course, members, zipped
from playgrade.bundling.students import student_bundle, write_student_bundle
from playgrade.checks.oracle import resolve_oracles
from playgrade.errors import UsageError
from playgrade.rubric.bundle import MANIFEST, RUBRIC, unpack_bundle
from playgrade.rubric.locate import find_assignment
from support import grade, statuses, write_files

VALUES = """
class Pair:
    def __init__(self):
        self.left, self.right = [1, (2,)], None

def value(n):
    return [
        (1, [2, (3, None)]), None, {1: "a", (2, 3): {"b": ()}}, {"x", "y", 3}, float("nan"), -float("inf"),
        10**40, 0.1 + 0.2, True, 1.0, "\\u00e9\\x00", Pair(), ["list", []], [],
    ][n]
"""


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return student_bundle(find_assignment(str(lab_course(tmp_path_factory.mktemp("course")).folder / "specs/lab")))


def with_member(bundle, name, content):
    files = members(bundle) | {name: content}
    manifest = json.loads(files[MANIFEST])
    manifest["sha256"][name] = hashlib.sha256(content).hexdigest()
    return zipped(files | {MANIFEST: json.dumps(manifest)})


def test_what_the_reference_gave_survives_exactly(tmp_path):
    cases = ", ".join(f"{{ args = [{n}] }}" for n in range(14))
    rubric = 'format = 1\nfiles = ["a.py"]\n[[check]]\nid = "a"\npoints = 1\ncall = "a.py:value"\noracle = true\n'
    write_files(tmp_path, {"specs/lab/rubric.toml": f"{rubric}cases = [{cases}]", "reference/lab/a.py": VALUES})
    spec = find_assignment(str(tmp_path / "specs/lab"))
    write_student_bundle(spec, tmp_path / "lab.playgrade")

    wanted = resolve_oracles(spec).rubric.checks[0].cases
    found = find_assignment(str(tmp_path / "lab.playgrade")).rubric.checks[0].cases
    assert found.pop(3) == wanted.pop(3)  # a set prints in any order
    assert repr(found) == repr(wanted)
    assert statuses(grade(tmp_path / "lab.playgrade", {"a.py": VALUES})) == {"a": "pass"}
    assert statuses(grade(tmp_path / "lab.playgrade", {"a.py": VALUES.replace("(2,)", "[2]")})) == {"a": "partial"}


def test_another_folder_time_and_hash_seed_give_the_same_bytes(bundle, tmp_path):
    lab_course(tmp_path)
    os.utime(tmp_path / "specs/lab/players.py", (0, 0))
    code = "from playgrade.bundling.students import *; from playgrade.rubric.locate import *\n"
    code += "write_student_bundle(find_assignment('lab'), Path('new/out'))"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env={**os.environ, "PYTHONHASHSEED": "7"}, check=True)
    assert (tmp_path / "new/out").read_bytes() == bundle


def test_no_damage_gives_a_traceback_or_another_rubric(bundle):
    whole, refused = unpack_bundle(bundle, "it").rubric, 0
    for at in range(0, len(bundle), 23):
        for damaged in (bundle[:at], bundle[:at] + bytes([bundle[at] ^ 0xFF]) + bundle[at + 1 :]):
            try:
                assert unpack_bundle(damaged, "it").rubric == whole
            except UsageError:
                refused += 1
    assert refused > len(bundle) / 23


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda bundle: bundle[:-200], "is damaged"),
        (lambda bundle: zipped(members(bundle) | {"players.py": "edited = 1"}), "is damaged"),
        (lambda bundle: zipped({MANIFEST: '{"format": 2}'}), "made by a newer playgrade"),
        (lambda bundle: with_member(bundle, RUBRIC, members(bundle)[RUBRIC].replace(b"needs", b"new")), "Upgrade"),
        (lambda bundle: with_member(bundle, "players.py", b"from playgrade.play import new"), "Upgrade"),
        (lambda bundle: with_member(bundle, "players.py/inside", b""), "is damaged"),
        (lambda bundle: b"print('my own program')", "Name the assignment first"),
        (lambda bundle: zipped({"lab.py": ""}), "is not an assignment's bundle"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained(bundle, tmp_path, change, message):
    (tmp_path / "lab.playgrade").write_bytes(change(bundle))
    with pytest.raises(UsageError, match=message):
        find_assignment(str(tmp_path / "lab.playgrade"))


@pytest.mark.parametrize("name", ["../../out", "{}/out", "a/C:out", "..\\out"])
def test_nothing_is_unpacked_outside_the_private_folder(bundle, tmp_path, monkeypatch, name):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(UsageError, match="is damaged"):
        unpack_bundle(with_member(bundle, name.format(tmp_path), b"x"), "it")
    assert not list(tmp_path.rglob("*out"))


def test_a_bundle_named_like_a_built_in_assignment_is_the_one_meant(bundle, tmp_path, monkeypatch):
    (tmp_path / "rps").write_bytes(bundle)
    monkeypatch.chdir(tmp_path)
    assert find_assignment("rps").title == "Doubler"
