"""Nothing that a student can see depends on a hidden check, or holds any of its text."""

import pytest

from bundling.lab import CORRECT, FAILS_HIDDEN, MARKER, RUBRIC, lab_course, members
from playgrade.bundling.students import student_bundle, write_student_bundle
from playgrade.rubric.locate import find_assignment


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    """The same student in two courses. The two hand-ins differ only on the hidden checks."""
    made = []
    for source in (CORRECT, FAILS_HIDDEN):
        course = lab_course(tmp_path_factory.mktemp("course"), ada=source)
        write_student_bundle(find_assignment(str(course.folder / "specs/lab")), course.folder / "lab.playgrade")
        made.append(course)
    return made


def seen(run):
    return run.returncode, run.stdout, run.stderr


def test_the_bundle_holds_only_what_visible_checks_use(courses):
    bundle = (courses[0].folder / "lab.playgrade").read_bytes()
    files = members(bundle)
    assert MARKER.encode() not in bundle + b"".join(files.values())
    assert {name for name in files if not name.startswith("playgrade-")} == {
        "players.py",
        "shared.py",
        "test_lab.py",
        "data/prompt.txt",
    }


def test_the_bundle_does_not_show_that_there_are_hidden_checks(courses, tmp_path):
    course = lab_course(tmp_path)
    course.write({"specs/lab/rubric.toml": RUBRIC.partition("# XYZZY in a comment")[0]})
    without = student_bundle(find_assignment(str(tmp_path / "specs/lab")))
    assert without == (courses[0].folder / "lab.playgrade").read_bytes()


@pytest.mark.parametrize(
    "arguments",
    [
        ("lab",),
        ("lab", "--format", "json"),
        ("lab.playgrade",),
        ("lab.playgrade", "--include-hidden"),
    ],
    ids=" ".join,
)
def test_check_looks_the_same(courses, arguments):
    passing, failing = (course.run("check", arguments[0], "class/ada", *arguments[1:]) for course in courses)
    assert seen(passing) == seen(failing)
    assert passing.returncode == 0 and "Doubler" in passing.stdout
    assert MARKER not in passing.stdout + passing.stderr


def test_the_feedback_page_looks_the_same(courses):
    pages = []
    for course in courses:
        course.run("grade", "lab", "class", "--unconfined", "--out", "out", "--jobs", "1")
        (page,) = (course.folder / "out").rglob("ada*.html")
        pages.append(page.read_text())
    assert pages[0] == pages[1]
    assert "doubles" in pages[0] and MARKER not in pages[0]
    # The instructor does see both the difference and the marker.
    assert [course.scores("out") for course in courses] == [{"ada": 16}, {"ada": 1}]
    assert MARKER in (courses[1].folder / "out/results.json").read_text()


@pytest.mark.parametrize("assignment", ["lab", "lab.playgrade"])
def test_naming_a_hidden_check_is_like_naming_an_unknown_one(courses, assignment):
    hidden, unknown = (
        courses[0].run("check", assignment, "class/ada", "--only", id) for id in ("XYZZY-player", "XYZZY-playex")
    )
    message = 'Error: There is no check "XYZZY-player". Choose from: asks, doubles, tested.\n'
    assert seen(hidden) == (2, "", message)
    assert seen(unknown) == (2, "", message.replace("player", "playex"))
