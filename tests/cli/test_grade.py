import os
import re
import sys
from importlib import import_module

import pexpect
import pytest

from cli.course import COMMAND, CORRECT, CRASHES, PATIENCE, WRONG_SUM, Course
from playgrade.cli import COMMANDS, main
from playgrade.report.folder import write_reports
from playgrade.store.read_class import read_graded
from review.classes import Marker


@pytest.fixture
def run_here(tmp_path, monkeypatch, capsys):
    """Run the command in this process, which is quicker. Gives its exit status and all that it printed."""
    Course(tmp_path, ada=CORRECT).write({"broken/rubric.toml": "format =", "empty/.keep": ""})
    monkeypatch.chdir(tmp_path)

    def run(command):
        monkeypatch.setattr(sys, "argv", ["playgrade", *command.split()])
        with pytest.raises(SystemExit) as exited:
            main()
        return exited.value.code, "".join(capsys.readouterr())

    return run


def test_a_class_gets_its_reports_and_a_summary(tmp_path):
    course = Course(tmp_path, ada=CORRECT, bob=WRONG_SUM, cyd=WRONG_SUM, dee=CRASHES)
    run = course.grade()
    assert (run.returncode, run.stderr) == (0, "")
    assert course.scores() == {"ada": 7.25, "bob": 3.25, "cyd": 3.25, "dee": 5.25}
    for words in (
        "4 hand-ins",
        "Mean 4.75, median 4.25",
        "50%  Adds the tip",
        "2  Adds the tip (bob, cyd)",
        "- Clear names",
    ):
        assert words in run.stdout
    assert "SECRET" in (course.out / "index.html").read_text(encoding="utf-8")
    pages = [(course.out / f"feedback/{id}.html").read_text(encoding="utf-8") for id in course.results()]
    assert not any("SECRET" in page for page in pages)

    course.grade("--jobs", "1", "--out", "serial")
    for report in ("results.json", "gradebook.csv", "index.html", "feedback/bob.html"):
        assert (tmp_path / "serial" / report).read_bytes() == (course.out / report).read_bytes()

    assert "last run" not in run.stdout
    course.write({"class/ada/tip.py": CRASHES, "class/bob/tip.py": CORRECT})
    assert course.grade().stdout.partition("Moved since the last run: ")[2].splitlines() == [
        "1 up, 1 down",
        "  ada: from 7.25 to 5.25 (-2)",
        "    The hand-in has changed.",
        "    Asks again after letters: from 2 to 0",
        "  bob: from 3.25 to 7.25 (+4)",
        "    The hand-in has changed.",
        "    Adds the tip: from 0 to 4",
    ]
    assert "No score has moved since the last run." in course.grade().stdout

    Marker(course.out).look().mark("names", 1)
    write_reports(course.out, *read_graded(course.out))
    for log in course.out.glob("marks*.sqlite"):
        log.unlink()
    said = " ".join(course.grade().stdout.split())
    assert "had 1 mark from people, but marks.sqlite is gone" in said and "No score has moved" not in said


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse file names that are not UTF-8")
def test_any_bytes_in_names_and_output_are_graded(tmp_path):
    noisy = "import os\nos.write(1, b'\\xff\\x1b]0;x\\x07\\n::error::x\\n')\nraise ValueError('\\ud800\\x1b[2J')\n"
    course = Course(tmp_path, **{os.fsdecode(b"\xff"): noisy, "=1\x1b[2J": noisy, "Jos\u00e9": CORRECT})
    run = course.grade(env={"LC_ALL": "C"})
    assert run.returncode == 0 and "\x1b" not in run.stdout
    assert sorted(course.scores().values()) == [0.25, 0.25, 7.25]
    pages = list(course.out.rglob("*.html"))
    assert len(pages) == 4 and not any("\x1b" in page.read_text(encoding="utf-8") for page in pages)


def test_a_terminal_gets_a_progress_bar(tmp_path):
    Course(tmp_path, ada=CORRECT, bob=CORRECT)
    arguments = [*COMMAND[1:], "grade", "tip", "class", "--unconfined"]
    environment = {**os.environ, "TERM": "xterm"}
    with pexpect.spawn(COMMAND[0], arguments, cwd=tmp_path, env=environment, timeout=PATIENCE) as grader:
        assert re.search(rb"(?s)Grading.*2/2.*2 hand-ins", grader.read())


def test_grade_stops_where_programs_cannot_be_confined(run_here, monkeypatch, tmp_path):
    monkeypatch.setattr("playgrade.grading.machine.missing_protection", lambda _: "the network is open")
    status, output = run_here("grade tip class")
    assert status == 2 and "the network is open" in output and "--unconfined" in output
    assert not (tmp_path / "graded").exists()
    assert run_here("grade tip class --unconfined")[0] == 0


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("grde", "No such command"),
        ("grade tpi class", 'Did you mean "tip"'),
        ("grade broken class", "rubric.toml"),
        ("grade tip nowhere", "nowhere"),
        ("grade tip empty", "holds no hand-ins"),
        ("grade tip class --jobs 0", "--jobs"),
        ("grade tip class --unconfined --out broken/rubric.toml", "is a file"),
        ("grade tip class --unconfined --out broken/rubric.toml/out", "Cannot write to broken/rubric.toml/out"),
        (f"grade tip class --unconfined --out {'x' * 300}", "too long"),
        ("check tip nowhere", "nowhere"),
        ("check tip class/ada --format pdf", "--format"),
        ("replay tip class/ada", "--game"),
        ("replay tip class/ada --game gabc", "cut short or mistyped"),
        ("verify tip", "without its reference solution"),
    ],
)
def test_bad_usage_is_explained(run_here, command, complaint):
    status, output = run_here(command)
    assert status == 2 and complaint in output


def test_help_lists_every_command(run_here):
    status, output = run_here("--help")
    assert status == 0 and all(f"\n  {command} " in output for command in COMMANDS)


def test_a_fault_in_playgrade_is_not_taken_for_a_students_failure(run_here, monkeypatch):
    monkeypatch.setattr(import_module("playgrade.cli.check"), "print_result", lambda *_, **__: 1 / 0)
    status, output = run_here("check tip class/ada --format json")
    assert status == 3 and "ZeroDivisionError" in output
