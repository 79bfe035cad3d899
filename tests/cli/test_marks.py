"""People's marks and files are never lost, or applied to other work."""

import shutil
import zipfile

import pytest

from cli.course import Course
from playgrade.cli.export import export
from playgrade.cli.marks import marks
from playgrade.errors import UsageError
from playgrade.store.mark_log import BACKUP_NAME, MARKS_NAME, MarkLog
from report.examples import checked
from review.classes import Marker, check_of, graded, publish

RUBRIC = 'format = 1\ntitle = "{}"\nfiles = ["lab.py"]\n[[check]]\nid = "{}"\npoints = 3\nmanual = true\n'
JANE = "Jane Doe_71_assignsubmission_file/lab.py"


def run(command, *arguments):
    command.main(list(map(str, arguments)), standalone_mode=False)


@pytest.fixture
def course(tmp_path):
    """A Moodle class whose one student is marked 2 of 3 on lab1."""
    course = Course(tmp_path)
    course.write({"a/lab1/rubric.toml": RUBRIC.format("Lab 1", "style"), f"first/{JANE}": "print(1)"})
    course.run("grade", "a/lab1", "first", "--out", "out", "--unconfined")
    Marker(tmp_path / "out").look("71").mark("style", 2)
    return course


@pytest.mark.parametrize(
    ("spec", "entry", "reason"),
    [
        ("a/lab2", JANE, "on lab1, and this is lab2"),
        ("b/lab1", JANE, "looks like another assignment"),
        ("a/lab1", JANE.replace("Jane Doe", "Jane Roe"), "that id is Jane Roe's"),
    ],
)
def test_marks_are_not_applied_to_other_work_unless_asked(course, spec, entry, reason):
    course.write({f"{spec}/rubric.toml": RUBRIC.format("Lab 1", "style"), f"second/{entry}": "print(2)"})
    command = ("grade", spec, "second", "--out", "out", "--unconfined")
    before = (course.folder / "out/class.sqlite").read_bytes()
    refused = course.run(*command)
    assert (refused.returncode, (course.folder / "out/class.sqlite").read_bytes()) == (2, before)
    assert reason in refused.stderr
    assert course.run(*command, "--keep-marks").returncode == 0
    assert course.scores("out") == {"71": 2}


def test_a_renamed_check_is_named_and_its_marks_can_follow_it(course, capsys):
    out = course.folder / "out"
    course.write({"a/lab1/rubric.toml": RUBRIC.format("A better title", "clarity")})
    assert "style: 71" in course.run("grade", "a/lab1", "first", "--out", "out", "--unconfined").stdout
    run(export, out, "--to", "csv", "--pending", "zero", "--out", course.folder / "marks.csv")
    assert "style: 71" in capsys.readouterr().out
    run(marks, out, "--move-check", "style", "clarity")
    assert "Every mark and comment counts." in capsys.readouterr().out
    assert course.scores("out") == {"71": 2}


def test_moving_takes_comments_along_and_replaces_nobodys_mark(tmp_path):
    def checks(id):
        return [checked(id, "review", "", 3, manual=True)]

    marker = Marker(publish(tmp_path, checks=checks("old")))
    marker.look("ada").mark("old", 1)
    marker.comment("old", "Shorter names.")
    marker.look("bob").mark("old", 1)
    publish(tmp_path, ("ada2", "bob"), checks=checks("new"))
    Marker(tmp_path).look("bob").mark("new", 3)
    with pytest.raises(UsageError, match='no check "typo"'):
        run(marks, tmp_path, "--move-check", "old", "typo")
    run(marks, tmp_path, "--move-check", "old", "new", "--move-student", "ada", "ada2")
    moved = check_of(tmp_path, "new", "ada2")
    assert (moved.points, moved.mark.by, moved.comments[0].text) == (1, "Noor", "Shorter names.")
    assert check_of(tmp_path, "new", "bob").points == 3


@pytest.mark.parametrize("damage", ["empty", "cut", "missing", "older"])
def test_damaged_marks_stop_everything_until_they_are_restored(tmp_path, damage):
    marker, log = Marker(publish(tmp_path)), tmp_path / MARKS_NAME
    older = log.read_bytes()
    marker.look().mark("names", 2)
    log.write_bytes({"cut": log.read_bytes()[:700], "older": older}.get(damage, b""))
    if damage == "missing":
        log.unlink()
    with pytest.raises(UsageError, match="--restore"):
        graded(tmp_path)
    run(marks, tmp_path, "--restore")
    assert check_of(tmp_path, "names").points == 2
    with pytest.raises(UsageError, match="is whole"):
        run(marks, tmp_path, "--restore")


def test_grade_leaves_the_reports_alone_when_the_marks_are_empty(course):
    out = course.folder / "out"
    (out / BACKUP_NAME).unlink()
    (out / MARKS_NAME).write_bytes(b"")
    (out / "results.json").write_text("the last copy")
    assert "is damaged" in course.run("grade", "a/lab1", "first", "--out", "out", "--unconfined").stderr
    assert (out / "results.json").read_text() == "the last copy"


def test_a_damaged_backup_is_made_again(tmp_path):
    marker = Marker(publish(tmp_path))
    marker.look().mark("names", 2)
    (tmp_path / BACKUP_NAME).write_bytes(b"not a database")
    marker.look("bob").mark("names", 1)
    shutil.copy(tmp_path / BACKUP_NAME, tmp_path / MARKS_NAME)
    assert len(MarkLog(tmp_path).edits()) == 2


@pytest.mark.parametrize(
    "command",
    [
        "grade tip class --roster gradebook.csv --out .",
        "grade tip class --out .",
        "grade tip work/hand-ins --out work",
        "bundle tip.playgrade --for students --out tip.playgrade",
    ],
)
def test_no_command_replaces_its_input_or_a_persons_file(tmp_path, command):
    course = Course(tmp_path, ada="print(1)")
    course.write({"gradebook.csv": "id\nada\n", "work/hand-ins/ada/tip.py": "print(1)"})
    if "bundle" in command:
        course.run("bundle", "tip", "--for", "students", "--out", "tip.playgrade")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    refused = course.run(*command.split())
    assert refused.returncode == 2
    assert "another --out" in refused.stderr
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_export_keeps_a_download_and_the_template_that_it_fills(tmp_path):
    out, template = publish(tmp_path / "out"), tmp_path / "sheet.csv"
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as download:
        download.writestr("ada/tip.py", "print(1)")
    for target in (tmp_path / "download.zip", next((out / "hand-ins").iterdir())):
        with pytest.raises(UsageError, match="another name"):
            run(export, out, "--to", "feedback", "--pending", "zero", "--out", target)
    template.write_text("id,Lab\nada,7\n")
    run(export, out, "--to", "csv", "--pending", "zero", "--column", "Lab", "--template", template, "--out", template)
    assert template.read_text() == "id,Lab\nada,0\n"
    assert (out / "sheet.before-1.csv").read_text() == "id,Lab\nada,7\n"
