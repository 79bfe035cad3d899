"""The zip of feedback pages."""

import io
import zipfile

import pytest

from export.classes import JobResult, check, pair, result
from playgrade.errors import UsageError
from playgrade.student import Person


def pages(graded, *options):
    with zipfile.ZipFile(io.BytesIO(graded.export("feedback", *options, out="feedback.zip"))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize(
    ("lms", "path"),
    [
        ("moodle", "Jane Doe_101_assignsubmission_file_/feedback.html"),
        ("sakai", "Lab 1/Jane Doe(jdoe)/Feedback Attachment(s)/feedback.html"),
        ("blackboard", "Jane Doe (jdoe).html"),
    ],
)
def test_each_page_is_where_the_lms_looks(tmp_path, lms, path):
    found = pages(JobResult(tmp_path, lms, pair(lms)))
    assert len(found) == 2
    assert "<b>9.75</b>" in found[path]
    assert "José" not in found[path]


def test_hidden_checks_count_in_the_gradebook_and_show_only_when_released(tmp_path):
    def graded(hidden):
        return JobResult(
            tmp_path, "plain", [result("ada", "ada", 8, check(hidden, 5, "h", title="SECRET", hidden=True))]
        )

    assert graded(3).rows("csv")[1][6:8] == ["11", "15"]
    assert pages(graded(3)) == pages(graded(5)) == pages(graded(None))
    assert "SECRET" not in pages(graded(3))["ada.html"]
    released = pages(graded(3), "--release-hidden")["ada.html"]
    assert "SECRET" in released
    assert "<b>11</b> of 15" in released


def test_a_page_agrees_with_the_gradebook_about_pending_points(tmp_path):
    graded = JobResult(tmp_path, "plain", [result("ada", "ada", 8, check(None, 5, "names"))])
    with pytest.raises(UsageError, match="names: ada"):
        pages(graded)
    assert "<b>8</b> of 15 points so far" in pages(graded, "--pending", "blank")["ada.html"]
    assert "<b>8</b> of 15 points</p>" in pages(graded, "--pending", "zero")["ada.html"]
    assert "<b>13</b> of 15 points</p>" in pages(graded, "--pending", "full")["ada.html"]


def test_every_member_gets_a_page_with_a_safe_name_of_its_own(tmp_path):
    team = result("t", "Team", 5, members=(Person("../../x", "1"), Person("Al", "2")))
    found = pages(JobResult(tmp_path, "plain", [team, result("ada", "ada", 1), result("ADA", "ADA", 2)]))
    assert list(found) == ["-..-x (1).html", "Al (2).html", "ada.html", "ADA_.html"]
