"""A beginner can act on what a failed check says."""

import pytest

from support import grade, write_files

SHAPES = """
def sides(name, extra=()):
    assert name != "circle"
    return [len(name), *extra]
def load(path):
    return open(path).read()
"""
TESTS = {
    "assert sides('box') == [4]": "`sides('box')` should be [4], but is [3].",
    "assert [4] == sides('box'), 'Count them.'": "`sides('box')` should be [4], but is [3]. Count them.",
    "more = [1]\n    it = sides('box', more)\n    assert 9 in it": "`sides('box', [1])` should hold 9, but is [3, 1].",
    "assert not sides('box')": "`sides('box')` should be false, but is [3].",
    "sides('circle')": "the `assert` at line 2 of main.py is false, during `sides('circle')`.",
    "with pytest.raises(KeyError):\n        sides('')": "`sides('')` should raise KeyError, but did not.",
    "load(tmp_path / 'a.txt')": "FileNotFoundError: [Errno 2] No such file or directory: 'a.txt' (at line 5",
}
CONFLICT = "x = 1\n<<<<<<< HEAD\nprint(1)\n=======\nprint(2)\n>>>>>>> other\n"


def rubric_of(tmp_path, files, checks, **spec):
    tables = "".join(f'[[check]]\nid = "c{at}"\npoints = 1\n{keys}\n' for at, keys in enumerate(checks))
    return write_files(tmp_path, {"rubric.toml": f"format = 1\nfiles = {files}\n{tables}", **spec})


@pytest.mark.parametrize("body", TESTS)
def test_a_failed_test_shows_the_call_and_both_values(judged, body):
    tests = f"import pytest\nfrom main import *\ndef test_it(tmp_path):\n    {body}\n"
    message = judged('pytest = "test_it.py"', SHAPES, spec={"test_it.py": tests}).message
    assert message.startswith(f"`test_it` failed: {TESTS[body]}")
    assert "-v" not in message


def test_tests_are_not_blamed_on_a_file_that_they_leave_alone(tmp_path):
    tests = {"test_b.py": "from b import ONE\ndef test_one():\n    assert ONE == 1"}
    spec = rubric_of(tmp_path, ["a.py", "b.py"], ['pytest = "test_b.py"'], **tests)
    assert grade(spec, {"a.py": "def (", "b.py": "ONE = 1\ninput()"}).score == 1


@pytest.mark.parametrize(("program", "file"), [(CONFLICT, "main.py"), ("import tools", "tools.py")])
def test_a_merge_conflict_is_named(judged, program, file):
    hint = judged("dialogue = [{ exit = 0 }]", program, others={"tools.py": CONFLICT}).hint
    assert hint.startswith(f"A git merge conflict was left in {file}, at line 2.")


@pytest.mark.parametrize(("top_level", "is_noted"), [("half('')", True), ("n = int(input())\nhalf(n)", False)])
def test_a_crash_on_import_is_noted_and_costs_nothing(tmp_path, top_level, is_noted):
    spec = rubric_of(tmp_path, ["a.py"], ['call = "a.py:half"\ncases = [{ args = [4], returns = 2 }]'])
    result = grade(spec, {"a.py": f"def half(n):\n    return n / 2\n{top_level}"})
    assert result.score == 1
    assert ("Importing a.py crashed at line 2" in "".join(result.notes)) == is_noted


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        ("", "partial"),
        ("if __name__ == '__main__':\n    last([1])", "partial"),
        ("def start():\n    global kept\n    kept = 0\nif __name__ == '__main__':\n    start()", "review"),
    ],
)
def test_an_unset_global_is_a_bug_unless_playing_would_set_it(judged, rest, status):
    program = f"def last(items):\n    global kept\n    for item in items:\n        kept = item\n    return kept\n{rest}"
    cases = "cases = [{ args = [[3]], returns = 3 }, { args = [[]], returns = 0 }]"
    assert judged(f'call = "main.py:last"\n{cases}', program).status == status
