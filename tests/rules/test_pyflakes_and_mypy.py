from concurrent.futures import ThreadPoolExecutor

import platformdirs
import pytest

from playgrade.rules import mypy_run
from playgrade.rules.mypy_run import run_mypy
from playgrade.source import Source
from playgrade.verdict import Decided

pytestmark = pytest.mark.slow

WRONG = "size: int = 'big'"


@pytest.fixture(scope="module", autouse=True)
def cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(platformdirs, "user_cache_path", lambda *args, **options: folder)
        yield folder


@pytest.mark.parametrize(
    ("code", "options", "expected"),
    [
        ("import os  # noqa\nprint(nope)", {}, [1, 2]),
        ("import os\nprint(nope)", {"ignore": ["unused-import"]}, [2]),
        ("import os\nprint(nope)", {"select": ["unused-import"]}, [1]),
        ("print(f'hello')", {}, []),
        ("print(f'hello')", {"select": ["f-string-missing-placeholders"]}, [1]),
        ("name: str\ndef ask():\n global name\n name = input()\ndef show():\n print(name)", {}, []),
        ("name: str\ndef ask():\n input()\ndef show():\n print(name)", {}, [5]),
        ("name = ''\ndef show():\n global name\n print(name)", {}, []),
        (Source("a.ipynb", "import os\nimport os\ndisplay(os)", cell_starts=(1, 2)), {}, []),
    ],
)
def test_pyflakes(lines, code, options, expected):
    assert lines("pyflakes", code, **options) == expected


def test_graders_can_share_a_cache_that_holds_nothing_of_a_student(lines, cache):
    def grade(kind):
        return lines("mypy", "from tools import size\nwidth: int = size", {"tools.py": f"size: {kind}"})

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(grade, ["int", "str"])) == [[], [2]]
    before = {path: path.read_bytes() for path in cache.rglob("*") if path.is_file()}
    assert grade("str") == [2]
    assert before == {path: path.read_bytes() for path in cache.rglob("*") if path.is_file()}
    assert before and len(list(cache.iterdir())) == 1


@pytest.mark.parametrize(
    ("options", "expected"),
    [({}, []), ({"check_untyped": True}, [2]), ({"annotated": True, "ignore": ["assignment"]}, [1])],
)
def test_mypy_options(lines, options, expected):
    assert lines("mypy", f"def f():\n    {WRONG}", **options) == expected


def test_a_student_cannot_switch_mypy_off(lines):
    code = f"""\
        # type: ignore
        # mypy: ignore-errors
        from typing import TYPE_CHECKING, no_type_check as skip
        {WRONG}  # type: ignore[assignment]
        @skip
        def f() -> None:
            {WRONG}
        if not TYPE_CHECKING:
            size = 'big'
        """
    assert lines("mypy", code) == [4, 7, 9]


def test_a_student_s_files_neither_configure_mypy_nor_run(lines, tmp_path, monkeypatch):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    helpers = dict.fromkeys(["mypy.py", "typing.py", "builtins.py", "plugin.py", "sitecustomize.py"], trap)
    for name, text in {**helpers, "mypy.ini": "[mypy]\nplugins = plugin.py\nignore_errors = True"}.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert lines("mypy", f"import typing, mypy, plugin\n{WRONG}", {**helpers, "program.pyi": "size: int"}) == [2]
    assert not (tmp_path / "ran").exists()


def test_innocent_code_passes_strict_mypy(lines):
    code = """\
        # coding: latin-1
        import numpy, requests, tools, code
        kind = 'é'  # type: of pet, or so
        class Grid(numpy.Thing):
            @requests.wrap
            def size(self) -> int:
                return numpy.size(code.mine)
        """
    assert lines("mypy", code, {"tools.py": WRONG, "code.py": "mine = 1"}, strict=True) == []


def test_files_with_awkward_names_are_checked(judge):
    names = ["my program.py", "random.py", "work.ipynb", "week1/part.py"]
    assert {each.line.file for each in judge("mypy", [Source(name, WRONG) for name in names])} == set(names)


def test_a_damaged_cache_changes_no_verdict(lines, cache):
    assert lines("mypy", WRONG) == [1]
    for path in cache.rglob("*"):
        if path.is_file():
            path.write_bytes(b"damaged")
    assert lines("mypy", WRONG) == [1]


def test_a_stall_goes_to_review(judge, monkeypatch):
    monkeypatch.setattr(mypy_run, "_MAIN", "while True: pass")
    monkeypatch.setattr(mypy_run, "CPU_SECONDS", 1)
    with pytest.raises(Decided, match="ran out of time") as caught:
        judge("mypy", WRONG)
    assert caught.value.verdict.status == "review"


def test_a_list_at_the_top_level_takes_its_type_from_the_function_that_fills_it():
    source = "inventory = []\n\ndef take(item: str) -> None:\n    inventory.append(item)\n"
    assert run_mypy({"game": source}, ["game"], []) == []
