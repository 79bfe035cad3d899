"""Nothing is lost: the real command, really interrupted."""

import os
import resource
import signal
import sys
from collections import namedtuple

import pytest

from cli.course import (
    CORRECT,
    CRASHES,
    WRONG_SUM,
    Course,
    descendants,
    finish,
    wait_until,
    wait_until_tidied,
)
from playgrade.errors import UsageError
from playgrade.grading import job
from playgrade.grading.class_folder import list_hand_ins
from playgrade.process.confinement import Confinement
from playgrade.rubric.locate import find_assignment
from playgrade.store.saved_results import open_store

GRADE = ("grade", "tip", "class", "--unconfined")
STALLS = CORRECT + "# stall\n"


def test_only_what_changed_is_graded_again(tmp_path):
    course = Course(tmp_path, ada=CORRECT, bob=WRONG_SUM, cyd=CORRECT + "# raise\n")
    assert course.grade().returncode == 3
    assert len(course.take_gradings()) == 3
    first = (course.out / "results.json").read_bytes()

    assert "2 unchanged" in course.grade().stdout
    assert len(course.take_gradings()) == 1  # the one with an error
    assert (course.out / "results.json").read_bytes() == first

    course.write({"class/bob/tip.py": CORRECT, "class/cyd/tip.py": CRASHES})
    assert course.grade().returncode == 0
    assert len(course.take_gradings()) == 2
    assert course.scores() == {"ada": 7.25, "bob": 7.25, "cyd": 5.25}


@pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")
@pytest.mark.parametrize(("signal_number", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_grader_leaves_nothing_running_and_resumes(tmp_path, signal_number, status):
    course = Course(tmp_path, ada=CORRECT, bob=WRONG_SUM, cyd=STALLS, dee=CRASHES)
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    with course.start(*GRADE, "--jobs", "1", env={"TMPDIR": str(temporary)}) as grader:
        wait_until((tmp_path / "stalled").exists)
        wait_until(lambda: b'"id":"bob"' in (course.out / "playgrade.sqlite").read_bytes())
        wait_until(lambda: not (course.out / "playgrade.sqlite-journal").exists())
        family = descendants(grader.pid)
        os.killpg(grader.pid, signal_number)
        stopped = finish(grader)
    assert stopped.returncode == status
    assert ("the same command" in stopped.stderr) is (signal_number == signal.SIGINT)
    assert len(family) >= 3  # a worker, its fork server and a student's program
    wait_until_tidied(family, temporary)
    assert not (course.out / "results.json").exists()

    (tmp_path / "go").touch()
    assert "2 unchanged" in course.grade().stdout
    assert course.scores() == {"ada": 7.25, "bob": 3.25, "cyd": 7.25, "dee": 5.25}


def test_a_full_disk_gives_a_message_and_the_same_marks_later(tmp_path):
    def no_file_grows_past_20_kb():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20 * 1024, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))

    course = Course(tmp_path, **{f"s{n}": 'print("x" * 2500)\n' + WRONG_SUM for n in range(6)})
    full = course.grade("--jobs", "1", preexec_fn=no_file_grows_past_20_kb)
    assert full.returncode == 2 and "Results saved so far are kept" in full.stderr
    assert "unchanged" in course.grade().stdout
    course.grade("--out", "afresh")
    assert course.results() == course.results("afresh")


def test_a_program_graded_beside_a_full_disk_is_not_docked(tmp_path, monkeypatch):
    Course(tmp_path, ada=CRASHES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(job.shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(4096))
    result = job.run_job(job.Job(find_assignment("tip"), "ada", tmp_path / "class/ada", Confinement.BEST)).result
    assert {check.status for check in result.checks} == {"error", "review"}


def test_a_hand_in_that_kills_its_worker_costs_nobody_anything(tmp_path):
    course = Course(tmp_path, ada=CORRECT, bob=CORRECT + "# kill\n", cyd=WRONG_SUM, dee=CRASHES)
    run = course.grade("--jobs", "2")
    assert run.returncode == 3 and "Grader errors" in run.stdout
    assert course.scores() == {"ada": 7.25, "bob": 0, "cyd": 3.25, "dee": 5.25}
    bob = course.results()["bob"]
    assert bob["pending"] == bob["max"]
    assert [check["status"] for check in bob["checks"]] == ["error"] * 5 + ["review"]


def test_a_worker_killed_from_outside_is_replaced(tmp_path):
    course = Course(tmp_path, ada=STALLS)
    with course.start(*GRADE) as grader:
        wait_until((tmp_path / "stalled").exists)
        os.kill(int(*course.take_gradings()), signal.SIGKILL)
        (tmp_path / "go").touch()
        assert finish(grader).returncode == 0
    assert course.scores() == {"ada": 7.25}


def test_a_second_grader_waits_for_the_first(tmp_path):
    course = Course(tmp_path, ada=STALLS, bob=WRONG_SUM)
    with course.start(*GRADE) as first:
        wait_until((tmp_path / "stalled").exists)
        with course.start(*GRADE) as second:
            assert "Waiting for another grader" in second.stderr.readline()
            (tmp_path / "go").touch()
            assert (finish(first).returncode, finish(second).returncode) == (0, 0)
    assert len(course.take_gradings()) == 2
    assert course.scores() == {"ada": 7.25, "bob": 3.25}


@pytest.mark.parametrize("out", ["out", "graded/tip", "a/b/c"])
def test_an_output_folder_in_the_source_is_no_student(tmp_path, out):
    source = Course(tmp_path, ada=CORRECT).folder / "class"
    with open_store(source / out):
        assert list_hand_ins(source, source / out) == ([source / "ada"], [])


@pytest.mark.parametrize("earlier", ["out", "graded/other"])
def test_nor_is_an_earlier_output_folder(tmp_path, earlier):
    source = Course(tmp_path, ada=CORRECT).folder / "class"
    with open_store(source / earlier):
        assert list_hand_ins(source, tmp_path / "out") == ([source / "ada"], [source / earlier.split("/")[0]])


@pytest.mark.parametrize("out", [".", "ada", "ada/out"])
def test_reports_are_never_written_among_a_students_files(tmp_path, out):
    source = Course(tmp_path, ada=CORRECT).folder / "class"
    with pytest.raises(UsageError, match="mixed up with the hand-ins"):
        list_hand_ins(source, source / out)
