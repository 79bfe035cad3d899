"""`check` as a student uses it: in their own folder, with the file that they were given."""

import os
import re
import shlex
import signal

import pytest

from bundling.lab import CORRECT, lab_course
from cli.course import wait_until
from playgrade.bundling.students import write_student_bundle
from playgrade.rubric.locate import find_assignment

WRONG = CORRECT.replace("2 *", "3 *")


@pytest.fixture
def course(tmp_path):
    course = lab_course(tmp_path, ada=WRONG)
    write_student_bundle(find_assignment(str(tmp_path / "specs/lab")), tmp_path / "class/ada/lab.playgrade")
    course.folder = tmp_path / "class/ada"
    return course


def test_the_bundle_checks_the_current_folder_replays_and_leaves_nothing(course, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    run = course.run("check", "lab.playgrade", env={"TMPDIR": str(temporary)})
    assert run.returncode == 1
    assert "should have printed 8, but printed 12" in run.stdout and "Of 4 points: 1 earned" in run.stdout
    assert not os.listdir(temporary) and sorted(os.listdir(course.folder)) == ["lab.playgrade", "lab.py"]
    (command,) = re.findall("playgrade (replay .*)", run.stdout)
    assert " typed > 4\n       | 12\n" in course.run(*shlex.split(command)).stdout


def test_only_runs_a_check_with_what_it_needs(course):
    run = course.run("check", "lab.playgrade", "--only", "doubles")
    assert "Of 3 points: 1 earned, 2 lost" in run.stdout and "for the chosen checks alone" in run.stdout
    assert "asks" in run.stdout and "tested" not in run.stdout


def test_a_narrow_cp1252_pipe_gets_plain_text_that_fits(course):
    course.write({"lab.py": WRONG.replace("Number?", "Number \N{GAME DIE} \N{EURO SIGN}?")})
    with open(course.folder.parent / "out", "w+b") as out:
        run = course.run("check", "lab.playgrade", stdout=out, env={"PYTHONIOENCODING": "cp1252", "COLUMNS": "40"})
        out.seek(0)
        text = out.read().decode("cp1252")
    assert (run.returncode, run.stderr) == (1, "")
    assert "Number \\U0001f3b2 \N{EURO SIGN}?" in text and "\x1b" not in text
    # A command and a line of code are never wrapped.
    assert [
        line for line in text.splitlines() if len(line) > 40 and not re.search(r"playgrade replay|\d \| ", line)
    ] == []


def test_watch_checks_again_after_a_save_and_not_for_its_own_output(course):
    log = course.folder / "log.txt"

    def rounds():
        return log.read_text().count("Waiting for you")

    with log.open("w") as out, course.start("check", "lab.playgrade", "--watch", "--only", "doubles", stdout=out) as it:
        wait_until(lambda: rounds() == 1)
        (course.folder / "lab.py").unlink()
        course.write({"lab.py": CORRECT})
        wait_until(lambda: rounds() == 2)
        with pytest.raises(Exception, match="timed out"):
            it.wait(1.5)
        it.send_signal(signal.SIGINT)
        assert it.wait(60) == 130
    assert re.findall(r"(\d) earned", log.read_text()) == ["1", "3"]
