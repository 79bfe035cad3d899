"""`playgrade similar`, as an instructor runs it."""

import json
import shutil

import pytest

from cli.course import Course
from similarity.programs import DISGUISED_SHOP, SHOP, class_of, independent, others
from support import write_files
from support.pipeline import playgrade

RUBRIC = """
format = 1
files = ["tip.py"]

[[check]]
id = "starts"
points = 1
provide = ["tools.py"]
dialogue = [{ send = "1" }, { number = 1 }]
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_graded_class_is_ranked_without_its_provided_code_or_partners_and_nothing_is_written(tmp_path):
    tools = independent(80, functions=9)
    course = Course(
        tmp_path,
        ada=SHOP,
        bob=DISGUISED_SHOP,
        cy="import tools\n" + independent(81),
        di="import tools\n" + independent(82),
        ed=tools + independent(83),
        flo=tools + independent(84),
        gus=independent(85),
        hal=independent(85),
    )
    roster = "id,name,group\n" + "".join(f"{id},{id},\n" for id in ("ada", "bob", "cy", "di", "ed", "flo"))
    course.write({"specs/tip/rubric.toml": RUBRIC, "specs/tip/tools.py": tools})
    course.write({f"class/{id}/tools.py": independent(86, functions=9) for id in ("cy", "di")})
    course.write({"roster.csv": roster + "gus,gus,G\nhal,hal,G\n"})
    assert course.grade("--roster", "roster.csv").returncode == 0
    before = contents(course.out)
    listing = json.loads(course.run("similar", "graded/tip", "--format", "json").stdout)
    assert listing == {"format": 1, "pairs": [{"a": "ada", "b": "bob", "score": 1}]}
    assert contents(course.out) == before


def test_the_text_names_the_pairs_and_says_what_to_make_of_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    programs = {"7": SHOP, "8": SHOP, "9": {"tip.pdf": "%PDF"}, **others(3)}
    class_of(tmp_path / "now", programs, details={"7": {"name": "Ada \x1b[2J"}})
    class_of(tmp_path / "last year", {"zed": independent(0)})
    done = playgrade("similar", "now", "--earlier", "last year")
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert rows[:4] == [
        "2 pairs are unusually alike among 5 hand-ins, and 1 from earlier terms.",
        "",
        "100% Ada \\x1b[2J (7) 8",
        "100% other0 zed in last year",
    ]
    assert "Note: No program was read for: 9" in rows and "not proof" in " ".join(rows)
    assert rows[-1] == "playgrade review now '--earlier=last year'"
    listing = json.loads(playgrade("similar", "now", "--earlier", "last year", "--format", "json").stdout)
    assert listing["pairs"][1] == {"a": "other0", "b": "zed", "score": 1, "earlier": "last year"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("empty", "empty holds no graded class"),
        ("out --earlier empty", "empty holds no graded class"),
        ("out --earlier out/../out", "is this class's own folder"),
        ("out --starter empty", "neither a Python file"),
        ("out --starter empty/handout.pdf", "neither a Python file"),
        ("out --starter cut.ipynb", "cut.ipynb is a damaged notebook"),
        ("out --starter absent.py", "does not exist"),
        ("lost", "is missing or damaged"),
    ],
)
def test_bad_input_is_named(tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(write_files(tmp_path, {"empty/handout.pdf": "%PDF", "cut.ipynb": "{"}))
    class_of(tmp_path / "out", others(2))
    shutil.rmtree(class_of(tmp_path / "lost", others(2)) / "hand-ins")
    done = playgrade("similar", *words.split())
    assert done.returncode == 2 and message in done.stderr
