"""What users stored with the first release opens whole.

Commit 3f11611 made first-release-course.zip: it graded an invented class, took marks and comments through the review
routes, regraded one changed hand-in, exported canvas.csv, and wrote the students' bundle. Never make it again.
"""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from playgrade.review.reports import ReportWriter
from playgrade.store.mark_log import MarkLog
from playgrade.store.saved_results import open_store
from review.classes import Marker
from support.pipeline import playgrade

# Ada's log also has a mark that was undone, one that was taken away, and a comment that was removed.
MARKS = {
    "101": {"names": (3, "Noor")},
    "102": {"total": (2.5, "Iván"), "no-bonus": (1, "Noor"), "names": (1.75, "Noor")},
    "103": {"short-lines": (-0.5, "Noor"), "names": (2, "Noor")},
    "105": {},
}
COMMENTS = {
    "101": [("", "Well done.\nKeep it up.", "Noor", None)],
    "102": [
        ("score", "Add the bonus \u2014 don\u2019t subtract it.", "Iván", "dice.py, line 5"),
        ("no-bonus", "Checked by running it.", "Noor", None),
    ],
    "103": [("short-lines", "Wrap this line.", "Noor", "dice.py, line 16")],
    "105": [],
}
CHANGED_SINCE_MARKING = "103"
# The release's `check` printed these for work/wrong. The texts are what its `replay` showed for work/right.
REPLAYS = {
    "rigged draws": (
        "geNqbtjwlMzlVr6By4iJjg2aGyUwMjIysTCwMy4qTizILSg4AALe1CqA",
        ["Dice: blue red green", "typed > 30", "Rolled 6 5", "Total 41"],
    ),
    "seeded draws": ("geNqbtjwlMzlVr6ByQgPDsuLkosyCkgMAXNoI9Q", ["Dice: green blue red", "Bonus?"]),
    "a call": (
        "geNqbtjwlMzlVr6ByQgPDkuTEnJwpS4uT84tSJ05iYm5cmpSfV1rM1QAAMRIPjg",
        ["score([2, 3], bonus=10)", "returned 15"],
    ),
}


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).with_name("first-release-course.zip"), tmp_path)
    monkeypatch.chdir(tmp_path)


def take_reports():
    """Return results.json's submissions and gradebook.csv, and remove both so that they must be written again."""
    results, gradebook = Path("graded/results.json"), Path("graded/gradebook.csv")
    taken = json.loads(results.read_bytes())["submissions"], gradebook.read_bytes()
    results.unlink()
    gradebook.unlink()
    return taken


def assert_holds(new, old):
    """Format 1 may gain fields, and never changes or loses one."""
    if isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old


def assert_review_shows_every_mark_and_comment():
    marker = Marker(Path("graded").absolute())
    for id in MARKS:
        seen = marker.look(id).seen
        marked = {name: check for name, check in seen["checks"].items() if check["mark"]}
        assert {name: (check["points"], check["mark"]["by"]) for name, check in marked.items()} == MARKS[id]
        comments = [(each["check"], each["text"], each["by"], each.get("place")) for each in seen["comments"]]
        assert comments == COMMENTS[id]
        for each in (*(check["mark"] for check in marked.values()), *seen["comments"]):
            assert bool(each.get("stale")) == (id == CHANGED_SINCE_MARKING)


def assert_export_has_every_mark_and_comment():
    assert playgrade("export", "graded", "--to", "canvas", "--out", "now.csv").returncode == 0
    assert Path("now.csv").read_bytes() == Path("canvas.csv").read_bytes()
    assert playgrade("export", "graded", "--to", "feedback", "--release-hidden", "--out", "now.zip").returncode == 0
    with zipfile.ZipFile("now.zip") as pages:
        for id, comments in COMMENTS.items():
            (name,) = (name for name in pages.namelist() if f"({id})" in name)
            assert all(text in pages.read(name).decode() for _, text, _, _ in comments)


def test_review_shows_every_mark_comment_and_file():
    assert_review_shows_every_mark_and_comment()
    (code,) = Marker(Path("graded").absolute()).look("102").blocks("dice.py")
    lines = ["".join(text for _, text in line) for line in code["lines"]]
    assert lines == Path("work/wrong/dice.py").read_text().splitlines()


def test_export_has_every_mark_and_comment():
    assert_export_has_every_mark_and_comment()


def test_the_reports_can_be_written_again_from_the_databases():
    old_results, old_gradebook = take_reports()
    ReportWriter(Path("graded")).update(on_wait=pytest.fail)
    results, gradebook = take_reports()
    assert_holds(results, old_results)
    assert gradebook == old_gradebook


def test_the_saved_results_load():
    with open_store(Path("graded")) as store:
        assert {id: store.load(id).score for id in ("101", "102", "103")} == {"101": 8, "102": 0, "103": 7}
        assert "total" in store.stamp("101").checks


def test_a_regrade_keeps_every_mark_and_comment():
    _, old_gradebook = take_reports()
    edits = MarkLog(Path("graded")).edits()
    run = playgrade("grade", "dice", "download", "--roster", "roster.csv", "--out", "graded", "--unconfined")
    assert run.returncode == 0, run.stderr
    assert MarkLog(Path("graded")).edits() == edits
    assert take_reports()[1] == old_gradebook
    assert_review_shows_every_mark_and_comment()
    assert_export_has_every_mark_and_comment()


def test_an_old_mark_can_be_replaced_and_brought_back():
    marker = Marker(Path("graded").absolute()).look("102")
    saved = marker.mark("names", 0)
    assert marker.look("102").seen["checks"]["names"]["points"] == 0
    marker.undo(saved)
    assert_review_shows_every_mark_and_comment()


@pytest.mark.parametrize(("work", "status"), [("right", "pass"), ("wrong", "fail")])
def test_the_students_bundle_checks_a_hand_in(work, status):
    shutil.rmtree("specs")
    shutil.rmtree("reference")
    (result,) = json.loads(playgrade("check", "dice.playgrade", f"work/{work}", "--format=json").stdout)["submissions"]
    expected = {"total": status, "asks": status, "score": status, "short-lines": "pass", "names": "review"}
    assert {check["id"]: check["status"] for check in result["checks"]} == expected


@pytest.mark.parametrize(("token", "texts"), REPLAYS.values(), ids=REPLAYS)
def test_a_replay_token_plays_the_same_game(token, texts):
    run = playgrade("replay", "dice.playgrade", "work/right", "--game", token)
    assert run.returncode == 0, run.stderr
    assert [text for text in texts if text not in run.stdout] == []


def test_its_class_is_compared():
    done = playgrade("similar", "graded")
    assert done.returncode == 0 and "No pair is unusually alike among 3 hand-ins." in done.stdout
