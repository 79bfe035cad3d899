"""Exports without a template, scaling and pending points."""

import re
from decimal import Decimal

import click
import pytest

from cli.course import Course
from export.classes import JobResult, check, pair, result, template
from playgrade.errors import UsageError
from playgrade.results.model import Lateness, Mark
from playgrade.store.mark_log import MarkLog, SavedMark
from playgrade.student import Person

ROSTER = "name,username,student id\nJane Doe,jdoe,S1\nJosé Núñez,jnunez,S2\n"
SMALLEST = {
    "canvas": "Student,ID,Section,Lab 1\n    Points Possible,,,10\nJane Doe,101,,9.75\nJosé Núñez,102,,8\n",
    "moodle": "Identifier,Grade,Last modified (grade)\nParticipant 101,9.75,\nParticipant 102,8,\n",
    "blackboard": '"Username","Lab 1"\n"jdoe","9.75"\n"jnunez","8"\n',
    "brightspace": "OrgDefinedId,Username,Lab 1 Points Grade,End-of-Line Indicator\n"
    "#S1,#jdoe,9.75,#\n#S2,#jnunez,8,#\n",
    "sakai": '"Lab 1","SCORE_GRADE_TYPE"\n""\n"Display ID","ID","Last Name","First Name","grade"\n'
    '"jdoe","jdoe","Jane Doe","","9.75"\n"jnunez","jnunez","José Núñez","","8"\n',
}


def scores(graded, *options):
    return [row[6] for row in graded.rows("csv", *options)[1:]]


@pytest.mark.parametrize("lms", SMALLEST)
def test_the_smallest_file(tmp_path, lms):
    written = JobResult(tmp_path, lms, pair(lms)).text(lms, roster=ROSTER)
    assert re.sub(r"[-\d]+ [:\d]+ UTC", "", written) == SMALLEST[lms].replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("layout", "lms", "lacking"),
    [
        ("brightspace", "brightspace", "OrgDefinedId"),
        ("canvas", "moodle", "participant number"),
        ("moodle", "canvas", "Canvas id"),
        ("canvas", "blackboard", "username"),
        ("canvas", "sakai", "username"),
    ],
)
def test_what_is_lacking_is_named(tmp_path, layout, lms, lacking):
    with pytest.raises(UsageError, match=f"{lacking}.*--template"):
        JobResult(tmp_path, layout, pair(layout)).export(lms)


def test_folder_names_stand_in_for_usernames_where_they_can(tmp_path):
    graded = JobResult(tmp_path, "plain", [result("ada", "ada", 3), result("Al Roe", "Al Roe", 4)])
    assert graded.rows("blackboard")[1:] == [["ada", "3"]]
    for words in ("for want of a username (1) Al Roe", "taken for usernames", "new text column"):
        assert words in graded.said
    assert graded.rows("blackboard", "--column", "Lab 1 |555")[0] == ["Username", "Lab 1 |555"]
    assert "new text column" not in graded.said


def test_a_title_that_canvas_would_ignore_is_refused(tmp_path):
    with pytest.raises(UsageError, match="ignores it"):
        JobResult(tmp_path, "canvas", pair("canvas")).export("canvas", "--column", "Final Score")


@pytest.mark.parametrize("lms", ["csv", "canvas", "blackboard", "brightspace", "sakai"])
def test_a_students_text_is_never_a_formula(tmp_path, lms):
    person = Person("=1+1, @SUM(A1)", "+1", "-x;=2", "@3")
    rows = JobResult(tmp_path, "plain", [result("+1", person.name, 5, members=(person,), group="=G")]).rows(lms)
    assert "5" in rows[-1]
    assert not [part for cell in rows[-1] for part in cell.split(";") if part.startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    ("checks", "out_of", "mark"),
    [
        ([check(9.75)], "10", "9.75"),
        ([check(9.75)], "100", "97.5"),
        ([check(10)], "100", "100"),
        ([check(0.1, 1, id) for id in "abc"], "3", "0.3"),
        ([check(0.1, 1, id) for id in "abc"], "30", "3"),
        ([check(2, 3)], "100", "66.67"),
        ([check(1.25)], "1", "0.13"),
        ([check(5)], "2,5", "1.25"),
    ],
)
def test_scaling_is_exact(tmp_path, checks, out_of, mark):
    assert scores(JobResult(tmp_path, "plain", [result("ada", "ada", *checks)]), "--out-of", out_of) == [mark]


@pytest.mark.parametrize("out_of", ["0", "-1", "nan", "inf", "1e9", "1,000", "ten"])
def test_a_senseless_maximum_is_refused(tmp_path, out_of):
    with pytest.raises(click.BadParameter, match="not a number above 0"):
        JobResult(tmp_path, "canvas", pair("canvas")).export("csv", "--out-of", out_of)


def test_pending_points_are_refused_until_told_what_to_do(tmp_path):
    checks = [check(4, 7), check(None, 3, "names", title="Clear names", hidden=True)]
    late = result("101", "doejane", *checks, late=Lateness(1, points=Decimal(1)))
    graded = JobResult(tmp_path, "canvas", [late, pair("canvas")[1]])
    with pytest.raises(UsageError, match=r"pending in 1 hand-in:\n  Clear names \(names\): doejane \(101\)\n"):
        graded.export("csv")
    assert not graded.out.exists()
    for policy, mark in (("blank", ""), ("zero", "3"), ("full", "6")):
        assert scores(graded, "--pending", policy) == [mark, "8"]
        assert "doejane" in graded.said
    filled = graded.text("canvas", "--pending", "blank", template=template("canvas", "2.00"))
    assert filled == template("canvas", "2.00", "8")


@pytest.mark.parametrize("effect", [{"adjustment": Decimal(-2)}, {"caps_score_at": Decimal(1)}])
def test_an_undecided_deduction_or_cap_is_pending_too(tmp_path, effect):
    graded = JobResult(tmp_path, "plain", [result("ada", "ada", 8, check(None, 0, "style", **effect))])
    with pytest.raises(UsageError, match="style: ada"):
        graded.export("csv")
    assert scores(graded, "--pending", "zero") == scores(graded, "--pending", "full") == ["8"]


def test_a_stale_mark_counts_and_is_named(tmp_path):
    mark = Mark("ta", "2026-10-02T09:00:00+00:00", "review", Decimal(0), "The hand-in has changed since.")
    graded = JobResult(tmp_path, "plain", [result("ada", "ada", check(6, mark=mark))])
    assert scores(graded) == ["6"]
    assert "counted all the same (1) ada: work" in graded.said


def test_marks_under_an_id_that_has_left_the_class_are_named(tmp_path):
    graded = JobResult(tmp_path, "plain", [result("ada", "ada", 6)])
    mark = SavedMark("work", Decimal(9), Decimal(10), "", "ta", "2026-10-02T09:00:00+00:00")
    MarkLog(tmp_path / "graded").put("bob", "mark:work", mark, seen=0, marker="ta")
    assert scores(graded) == ["6"]
    assert "are not counted (1) bob" in graded.said


@pytest.mark.parametrize(
    ("out", "cause"), [("graded/class.sqlite", "own files"), ("roster.csv", "is the roster"), ("a.xlsx", "is CSV")]
)
def test_a_harmful_output_name_is_refused(tmp_path, out, cause):
    with pytest.raises(UsageError, match=cause):
        JobResult(tmp_path, "canvas", pair("canvas")).export("csv", out=out, roster=ROSTER)
    assert (tmp_path / "roster.csv").read_bytes() == ROSTER.encode()


def test_a_log_of_standard_output_is_not_replaced(tmp_path):
    JobResult(tmp_path, "canvas", pair("canvas"))
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        run = Course(tmp_path).run("export", "graded", "--to", "csv", "--out", "log", stdout=stream)
    assert (run.returncode, log.read_text()) == (2, "earlier\n")
    assert "own output" in run.stderr


@pytest.mark.parametrize("out", ["rubric.toml", "lab.py"])
def test_a_rubric_or_a_program_is_not_written_over(tmp_path, out):
    (tmp_path / out).write_text("# Mine")
    with pytest.raises(UsageError, match="so it was kept"):
        JobResult(tmp_path, "canvas", pair("canvas")).export("csv", out=out)
    assert (tmp_path / out).read_text() == "# Mine"
