import csv
import json
import time
from decimal import Decimal

from playgrade.report.folder import write_reports
from playgrade.results.model import Lateness
from playgrade.review.reports import ReportWriter
from playgrade.store.read_class import read_graded
from playgrade.store.saved_results import locked
from playgrade.student import Person
from review.classes import Marker, publish


def gradebook(folder):
    with (folder / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


def page(folder, name):
    return (folder / name).read_text(encoding="utf-8")


def test_every_report_shows_marks_and_comments_and_a_student_sees_no_hidden_one(tmp_path):
    marker = Marker(publish(tmp_path)).look()
    for check, points in {"total": 4, "names": 2, "secret": 1}.items():
        marker.mark(check, points)
    marker.comment("total", "My mistake.", id="a")
    marker.comment("names", "Say <what> it holds.", id="b", file=0, line=1)
    marker.comment("secret", "HUSH", id="c", file=0, line=2)
    marker.comment("", "=Good work.", id="d")
    write_reports(tmp_path, *read_graded(tmp_path))

    feedback = page(tmp_path, "feedback/ada.html")
    for shown in ("<b>6</b> of 7", "My mistake.", "Say &lt;what&gt; it holds.", "tip.py, line 1", "=Good work."):
        assert shown in feedback
    for absent in ("HUSH", "secret", "It printed 180", "so far"):
        assert absent not in feedback
    row = gradebook(tmp_path)["ada"]
    assert (row["score"], row["pending"], row["check:names"]) == ("7", "0", "2")
    assert row["comments"].startswith("'=Good work. | ") and "(hidden): tip.py, line 2: HUSH" in row["comments"]
    names = json.loads(page(tmp_path, "results.json"))["submissions"][0]["checks"][1]
    assert (names["points"], names["mark"]["by"], names["comments"][0]["line"]["line"]) == (2, "Noor", 1)
    assert "3 items" in page(tmp_path, "index.html")


def test_reports_show_penalties_groups_and_who_handed_in_nothing(tmp_path):
    details = {
        "ada": {"late": Lateness(2, points=Decimal(1)), "members": (Person("Ada", "1"), Person("Al", "2"))},
        "bob": {"missing": True},
        "cy": {"unknown": True},
    }
    Marker(publish(tmp_path, details=details)).look().mark("names", 3)
    summary = write_reports(tmp_path, *read_graded(tmp_path))

    rows = gradebook(tmp_path)
    assert [(rows[id]["score"], rows[id]["penalty"], rows[id]["score_before_penalty"]) for id in "12"] == [
        ("2", "1", "3")
    ] * 2
    assert (rows["bob"]["remarks"], rows["cy"]["remarks"]) == ("Nothing was handed in.", "Not on the roster.")
    assert (summary.mean, summary.checks["total"].docked) == (1, 2)
    for name in ("index.html", "feedback/ada.html"):
        assert "Handed in 2 days late: 1 point off, from 3 to 2." in page(tmp_path, name)
        assert "Ada, Al" in page(tmp_path, name)
    assert "Handed in nothing" in page(tmp_path, "index.html")


def test_a_class_in_which_nobody_handed_in_still_has_reports(tmp_path):
    publish(tmp_path, ["ada"], details={"ada": {"missing": True}})
    assert write_reports(tmp_path, *read_graded(tmp_path)).mean == 0
    assert Marker(tmp_path).get("overview")["median"] == 0


def test_reports_follow_in_the_background_but_give_way_to_a_grader(tmp_path):
    marker = Marker(publish(tmp_path))
    errors = []

    def wait_for(name, text):
        deadline = time.monotonic() + 30
        while not ((tmp_path / name).exists() and text in page(tmp_path, name)):
            assert time.monotonic() < deadline
            time.sleep(0.01)

    with ReportWriter(tmp_path).in_background(errors.append, pause=0.01):
        with locked(tmp_path, on_wait=lambda: None):
            assert marker.look().mark("names", 3).status_code == 200
            time.sleep(0.2)
            assert not (tmp_path / "feedback").exists()
        wait_for("feedback/ada.html", "<b>3</b> of 7")
        marker.look("bob").mark("names", 1)
        wait_for("feedback/bob.html", "<b>1</b> of 7")
    assert not errors
