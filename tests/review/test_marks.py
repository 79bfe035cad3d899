import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from decimal import Decimal

import pytest

from playgrade.errors import UsageError
from playgrade.results.model import Lateness
from playgrade.review.class_state import ClassState, key_of
from playgrade.review.reports import ReportWriter
from playgrade.store.mark_log import MARKS_NAME, Conflict, MarkLog
from playgrade.store.snapshot import SNAPSHOT_NAME
from report.examples import checked, compared
from review.classes import PROGRAM, Marker, check_of, graded, points, publish, usual_checks

CHANGED = {"ada": {"tip.py": PROGRAM + "# again\n"}}


@pytest.fixture
def folder(tmp_path):
    return publish(tmp_path)


def test_a_mark_is_saved_at_once_with_who_and_when(folder):
    Marker(folder).look().mark("names", 2.5)
    check = check_of(folder, "names")
    assert (check.status, check.points, check.mark.by, check.mark.grader_status) == ("partial", 2.5, "Noor", "review")
    assert datetime.fromisoformat(check.mark.at).tzinfo
    assert (graded(folder).score, graded(folder).pending, graded(folder, "bob").score) == (2.5, 1, 0)


@pytest.mark.parametrize(
    ("item", "given", "status", "score"),
    [
        (checked("x", "fail", "Wrong.", 2), {"points": 2}, "pass", 7),
        (checked("x", "pass", "", 2), {"points": 0}, "fail", 5),
        (checked("x", "error", "Broke.", 2), {"points": 0.105}, "partial", Decimal("5.11")),
        (checked("x", "fail", "Uses eval.", -2), {"points": 0}, "pass", 5),
        (checked("x", "pass", "", -2), {"points": -2}, "fail", 3),
        (checked("x", "review", "", -2), {"points": -0.5}, "partial", 4.5),
        (checked("x", "fail", "", 2, bonus=True), {"points": 2}, "pass", 7),
        (checked("x", "fail", "", 0, caps_score_at=1), {"points": 0}, "pass", 5),
        (checked("x", "pass", "", 0, caps_score_at=1), {"points": 0, "failed": True}, "fail", 1),
    ],
)
def test_any_verdict_can_be_overridden_and_given_back(tmp_path, item, given, status, score):
    folder = publish(tmp_path, checks=[checked("base", points=5), item])
    before = graded(folder)
    Marker(folder).look().mark("x", **given)
    assert (check_of(folder, "x").status, graded(folder).score) == (status, score)
    Marker(folder).look().mark("x", None)
    assert graded(folder) == before


@pytest.mark.parametrize("points", [3.01, -1, "many", 1e300])
def test_points_outside_the_item_are_refused(folder, points):
    assert Marker(folder).look().mark("names", points).status_code == 400
    assert not MarkLog(folder).edits()


def test_the_late_penalty_comes_off_a_marked_score(tmp_path):
    folder = publish(tmp_path, details={"ada": {"late": Lateness(1, points=Decimal(1))}})
    Marker(folder).look().mark("names", 3)
    assert (graded(folder).score, graded(folder).score_before_penalty) == (2, 3)


@pytest.mark.parametrize(
    ("first", "held", "points", "expected"),
    [
        ("review", "review", 0, ["blocked", "blocked"]),
        ("review", "review", 1, ["review", "review"]),
        ("fail", "blocked", 2, ["review", "review"]),
        ("fail", "blocked", 0, ["blocked", "blocked"]),
        ("pass", "pass", 0, ["pass", "pass"]),
    ],
)
def test_a_marked_prerequisite_blocks_or_frees_what_was_never_run(tmp_path, first, held, points, expected):
    cause = "" if held == "pass" else "prerequisite"
    checks = [checked("c", held, cause=cause), checked("b", held, cause=cause), checked("a", first, points=2)]
    folder = publish(tmp_path, checks=checks, needs={"b": ["a"], "c": ["b"]})
    Marker(folder).look().mark("a", points)
    assert [check_of(folder, id).status for id in "bc"] == expected


def test_marks_survive_a_regrade_and_are_flagged_only_where_the_hand_in_changed(folder):
    marker = Marker(folder)
    for id in ("ada", "bob"):
        marker.look(id).mark("names", 2)
        marker.comment("names", "Rename this.", file=0, line=2)
    publish(folder, files=CHANGED)
    ada, bob = check_of(folder, "names"), check_of(folder, "names", "bob")
    assert (ada.points, ada.mark.stale) == (2, "The hand-in has changed since.")
    assert ada.comments[0].stale and ada.comments[0].line.text == "print(bill * 1.8)"
    assert (bob.points, bob.mark.stale, bob.comments[0].stale) == (2, "", "")
    marker.look().mark("names", 2)
    assert not check_of(folder, "names").mark.stale


def test_a_mark_above_the_new_points_is_held_to_them_and_flagged(folder):
    Marker(folder).look().mark("names", 3)
    publish(folder, checks=usual_checks(names_worth=2))
    check = check_of(folder, "names")
    assert (check.points, check.mark.stale) == (2, "It was marked 3 when the item was worth 3, not 2.")


def test_a_mark_given_on_a_page_from_before_a_regrade_is_kept_and_flagged(folder):
    marker = Marker(folder).look()
    publish(folder, files=CHANGED)
    assert marker.mark("names", 3).status_code == marker.comment("names", "Here.", file=0, line=1).status_code == 200
    assert check_of(folder, "names").mark.stale


def test_marks_come_back_with_a_student_or_a_check_that_had_gone(folder):
    marker = Marker(folder).look()
    marker.mark("secret", 1)
    marker.comment("secret", "Hush.")
    publish(folder, checks=usual_checks()[:2])
    assert "Hush" not in repr(graded(folder))
    publish(folder, ["bob"])
    assert ClassState(folder).marks_left_out() == 2
    publish(folder)
    assert (graded(folder).score, check_of(folder, "secret").comments[0].text) == (1, "Hush.")


def test_a_marker_cannot_overwrite_or_undo_a_mark_that_they_have_not_seen(folder):
    noor, omar = Marker(folder).look(), Marker(folder, "Omar").look()
    first = noor.mark("names", 3)
    refused = omar.mark("names", 1)
    assert (refused.status_code, refused.json["error"]) == (409, "Noor has just given this 3, and that mark stands.")
    assert omar.look().mark("names", 1).status_code == 200
    assert noor.undo(first).status_code == 409
    assert [(edit.marker, edit.value.points) for edit in MarkLog(folder).edits()] == [("Noor", 3), ("Omar", 1)]


def test_of_many_writers_at_once_each_wins_its_own_and_one_wins_the_shared(tmp_path):
    def write(number):
        MarkLog(tmp_path).put(f"student{number}", "check:a", None, seen=0, marker="m")
        try:
            return MarkLog(tmp_path).put("shared", "check:a", None, seen=0, marker="m")
        except Conflict:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert sum(map(bool, pool.map(write, range(8)))) == 1
    assert len(MarkLog(tmp_path).edits()) == 9


def test_undo_goes_back_step_by_step_and_restores_the_first_marker(folder):
    first = Marker(folder, "Omar").look().mark("names", 1)
    noor = Marker(folder)
    second, third = noor.look().mark("names", 2), noor.look().mark("names", 3)
    noor.undo(third)
    noor.undo(second)
    assert (check_of(folder, "names").points, check_of(folder, "names").mark.by) == (1, "Omar")
    noor.undo(first)
    assert check_of(folder, "names").status == "review"


def test_a_mark_is_spread_only_to_unmarked_hand_ins(tmp_path):
    ids = ["ada", "bob", "cy", "di"]
    folder = publish(tmp_path, ids, details={"di": {"missing": True}}, files={"cy": {"tip.py": "pass"}})
    marker = Marker(folder)
    marker.look("bob").mark("total", 1)
    (version,) = marker.look().mark("total", 4).json["versions"]
    body = {"check": "total", "version": version, "others": list(map(key_of, ids))}
    assert marker.post(f"students/{key_of('ada')}/spread", grading="earlier", **body).status_code == 400
    marker.post(f"students/{key_of('ada')}/spread", grading=marker.get("class")["grading"], **body)
    assert [graded(folder, id).score for id in ids] == [4, 1, 4, 0]
    assert not check_of(folder, "total", "cy").mark.stale


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("name", "spoil", "complaint"),
    [
        (MARKS_NAME, lambda path: run_sql(path, "PRAGMA user_version = 2"), "format 2, from a newer playgrade"),
        (MARKS_NAME, lambda path: run_sql(path, "PRAGMA application_id = 0"), "is not playgrade's"),
        (MARKS_NAME, lambda path: run_sql(path, "UPDATE edits SET value = '{'"), "is damaged"),
        (MARKS_NAME, lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (SNAPSHOT_NAME, lambda path: run_sql(path, "PRAGMA user_version = 2"), "format 2, from a newer playgrade"),
        (SNAPSHOT_NAME, lambda path: path.write_bytes(b"not a database" * 100), "rebuilds it"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_left_alone(folder, name, spoil, complaint):
    Marker(folder).look().mark("names", 3)
    spoil(folder / name)
    before = (folder / name).read_bytes()
    for read in (graded, ClassState):
        with pytest.raises(UsageError, match=complaint):
            read(folder)
    assert (folder / name).read_bytes() == before


@pytest.mark.parametrize(
    ("status", "points", "is_kept"),
    [("review", 1, False), ("review", 0, True), ("fail", 1, False), ("fail", 0.5, True)],
)
def test_a_contrast_and_a_table_go_and_stay_with_the_transcript(tmp_path, status, points, is_kept):
    marker = Marker(publish(tmp_path, checks=[compared(status)]))
    marker.look().mark("answers", points)
    check = check_of(tmp_path, "answers")
    assert [bool(each) for each in (check.transcript, check.contrast, check.table)] == [is_kept] * 3
    seen = marker.look().seen["checks"]["answers"]
    assert seen["contrast"] and seen["table"][0] == ["1900", "common", "Hmm"]


@pytest.mark.parametrize(
    ("changed", "is_flagged"),
    [("later/quiz.py", False), ("later/rates.py", False), ("rates.py", True), ("data/bills.csv", True)],
)
def test_only_a_file_that_the_rubric_uses_flags_a_mark(tmp_path, changed, is_flagged):
    files = {"tip.py": "import rates", "rates.py": "open('data/bills.csv')", "data/bills.csv": "1"}
    marker = Marker(publish(tmp_path, files={"ada": files}))
    marker.look()
    marker.mark("names", 2)
    marker.comment("names", "Tidy.")
    for version in ("# one", "# two"):
        publish(tmp_path, files={"ada": files | {changed: version}})
    names = check_of(tmp_path, "names")
    assert (bool(names.mark.stale), bool(names.comments[0].stale)) == (is_flagged, is_flagged)


def test_a_reason_reaches_the_reports_and_goes_with_its_mark(folder):
    def said():
        check = check_of(folder, "total")
        return check.mark and check.mark.reason, [comment.text for comment in check.comments]

    marker = Marker(folder).look()
    assert marker.post(f"students/{key_of('ada')}/reason", check="total", version=0, reason="Why").status_code == 400
    marker.comment("total", "See line 2.")
    marker.mark("total", 4, reason=" Only rounded. ")
    publish(folder, files=CHANGED)
    marker.look().mark("total", 4)  # keeps the flagged mark
    assert said() == ("Only rounded.", ["Only rounded.", "See line 2."])
    ReportWriter(folder).update(on_wait=pytest.fail)
    for report in (folder / "gradebook.csv", *(folder / "feedback").glob("ada*")):
        assert report.read_text().count("Only rounded.") == 1
    changed = marker.look().mark("total", 1)
    assert said() == ("", ["See line 2."])
    marker.undo(changed)
    marker.look().mark("total", None)
    assert said() == (None, ["See line 2."])


def test_a_reason_hides_names_and_keeps_them_when_it_is_edited(tmp_path):
    marker = Marker(publish(tmp_path, details={"bob": {"name": "Bob Quill"}})).look()
    (version,) = marker.mark("total", 4, reason="As for Bob Quill").json["versions"]
    shown = marker.look(blind=1).seen["checks"]["total"]["mark"]["reason"]
    assert "Quill" not in shown
    marker.post(f"students/{key_of('ada')}/reason", check="total", version=version, reason=f"{shown}, nearly.")
    assert check_of(tmp_path, "total").mark.reason == "As for Bob Quill, nearly."


def test_a_mark_for_a_group_is_saved_for_all_or_none_and_undone_as_far_as_it_stands(folder):
    noor = Marker(folder).look()
    group = {"others": [key_of("bob"), key_of("cy")], "grading": noor.get("class")["grading"]}
    first = Marker(folder, "Omar").look().mark("total", 1)
    assert noor.mark("total", 4, **group).status_code == 409
    noor.undo(first)
    assert noor.mark("total", 4, **group | {"grading": "earlier"}).status_code == 400
    assert points(folder, "total") == [None] * 3
    saved = noor.mark("total", 4, **group)
    Marker(folder, "Omar").look("bob").mark("total", 2)
    assert noor.undo(saved).json == {"undone": 2}
    assert points(folder, "total") == [None, 2, None]
