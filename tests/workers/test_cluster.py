"""`grade --scheduler`, against a real Dask scheduler and workers on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from cli.course import (
    CORRECT,
    CRASHES,
    WRONG_SUM,
    Course,
    descendants,
    finish,
    living_processes,
    wait_until,
    wait_until_tidied,
)
from playgrade.errors import UsageError
from playgrade.process.confinement import missing_protection
from support import comparing, write_files

pytest.importorskip("distributed", reason="needs the dask extra")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")

DASK = [sys.executable, "-m", "dask"]
STALLS = CORRECT + "# stall\n"


class Cluster:
    """Its workers run in a folder of their own, which is where the course's player logs and stalls."""

    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack
        self.temporary = folder / "tmp"
        self.temporary.mkdir(parents=True)
        file = folder / "scheduler.json"
        loopback = ["--host", "127.0.0.1", "--port", "0", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.scheduler = self._start("scheduler", *loopback, "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, **environment):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return self._start("worker", self.address, *loopback, "--nthreads", "1", "--no-nanny", **environment)

    def _start(self, *arguments, **environment):
        environment = {**os.environ, "TMPDIR": str(self.temporary), **environment}
        process = subprocess.Popen([*DASK, *arguments], cwd=self.folder, env=environment, stderr=subprocess.DEVNULL)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(tmp_path / "far", stack)


@contextmanager
def grading_on(cluster, course, *options):
    with course.start("grade", "tip", "class", "--scheduler", cluster.address, *options) as grader:
        yield grader


@contextmanager
def moved_away(*folders):
    for folder in folders:
        folder.rename(folder.with_suffix(".away"))
    yield
    for folder in folders:
        folder.with_suffix(".away").rename(folder)


def test_the_marks_are_the_local_ones_with_no_shared_files_and_a_worker_killed(tmp_path, cluster):
    killer = CORRECT + "# kill\n"
    course = Course(tmp_path / "near", ada=STALLS, bob=WRONG_SUM, cyd=CRASHES, dee=killer, eve=CORRECT)
    with grading_on(cluster, course, "--unconfined") as grader:
        assert "Waiting for a worker" in grader.stderr.readline()
        doomed = cluster.add_worker()
        wait_until((cluster.folder / "stalled").exists)
        with moved_away(course.folder / "specs", course.folder / "class"):
            family = descendants(doomed.pid)
            cluster.add_worker()
            doomed.send_signal(signal.SIGKILL)
            (cluster.folder / "go").touch()
            assert finish(grader).returncode == 3
    wait_until_tidied(family, cluster.temporary, "playgrade-*")
    assert not course.take_gradings()

    (course.folder / "go").touch()
    course.grade("--out", "local")
    assert course.scores() == {"ada": 7.25, "bob": 3.25, "cyd": 5.25, "dee": 0, "eve": 7.25}
    assert (course.out / "results.json").read_bytes() == (course.folder / "local/results.json").read_bytes()
    assert "4 unchanged" in course.grade().stdout


@pytest.mark.skipif(missing_protection() is not None, reason="programs cannot be confined here")
def test_two_workers_share_a_class_and_confine_it(tmp_path, cluster):
    spy = """
import glob, os
seen = glob.glob(os.getcwd() + "/../../spec-*/*") + glob.glob({far!r} + "/*")
try:
    open({far!r} + "/written", "w")
except OSError:
    assert not seen
"""
    hand_in = spy.format(far=str(cluster.folder)) + STALLS
    course = Course(tmp_path / "near", **{f"s{number}": hand_in for number in range(6)})
    workers = [cluster.add_worker(), cluster.add_worker()]
    log = cluster.folder / "gradings.log"
    with grading_on(cluster, course) as grader:
        wait_until(lambda: log.exists() and len(set(log.read_text().split())) == 2)
        parents = {living_processes()[int(pid)] for pid in log.read_text().split()}
        (cluster.folder / "go").touch()
        assert finish(grader).returncode == 0
    assert parents == {worker.pid for worker in workers}
    assert {result["checks"][1]["status"] for result in course.results().values()} == {"pass"}
    assert not (cluster.folder / "written").exists()


def test_a_worker_that_could_give_other_marks_is_refused(tmp_path, cluster):
    write_files(tmp_path, {"site/extra.dist-info/METADATA": "Name: extra\nVersion: 1\n"})
    course = Course(tmp_path / "near", **{f"s{number}": STALLS for number in range(6)})
    cluster.add_worker()
    with grading_on(cluster, course, "--unconfined") as grader:
        wait_until((cluster.folder / "stalled").exists)
        cluster.add_worker(PYTHONPATH=str(tmp_path / "site"))
        refused = finish(grader)
    assert refused.returncode == 2 and "differs from another in the installed packages" in refused.stderr


def test_a_lost_scheduler_is_named_and_the_class_can_be_finished_locally(tmp_path, cluster):
    course = Course(tmp_path / "near", ada=STALLS)
    cluster.add_worker()
    with grading_on(cluster, course, "--unconfined") as grader:
        wait_until((cluster.folder / "stalled").exists)
        cluster.scheduler.kill()
        stopped = finish(grader)
    assert stopped.returncode == 2 and "The scheduler has gone" in stopped.stderr
    (course.folder / "go").touch()
    course.grade()
    assert course.scores() == {"ada": 7.25}


def test_an_address_that_is_none_is_named(tmp_path):
    refused = Course(tmp_path, ada=CORRECT).grade("--scheduler", "nonsense://127.0.0.1")
    assert refused.returncode == 2 and "Cannot reach a Dask scheduler at nonsense://127.0.0.1" in refused.stderr


def test_so_is_a_port_where_something_else_listens(monkeypatch):
    from playgrade.workers.cluster import open_cluster

    monkeypatch.setattr("playgrade.workers.cluster.CONNECT_SECONDS", 0.2)
    monkeypatch.setattr("logging.disable", lambda: None)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(UsageError, match="none answered"), open_cluster(address, print):
            pass


def test_without_dask_the_extra_is_named(tmp_path):
    write_files(tmp_path, {"site/distributed.py": "raise ImportError"})
    run = Course(tmp_path, ada=CORRECT).grade("--scheduler", "unused", env={"PYTHONPATH": str(tmp_path / "site")})
    assert run.returncode == 2 and "[dask]" in run.stderr


def test_compare_checks_get_the_local_marks(tmp_path, cluster):
    course = Course(tmp_path / "near")
    spec = comparing.write_course(course.folder)
    write_files(course.folder / "post", {"ada/post.py": comparing.REWORDED, "bob/post.py": comparing.OFF_BY_ONE})
    command = ["grade", spec, "post", "--unconfined", "--out"]
    with course.start(*command, "far", "--scheduler", cluster.address) as grader:
        assert "Waiting for a worker" in grader.stderr.readline()
        cluster.add_worker()
        assert finish(grader).returncode == 0
    course.run(*command, "local")
    far, local = ((course.folder / name / "results.json").read_bytes() for name in ("far", "local"))
    assert far == local
    assert [each["checks"][0]["status"] for each in json.loads(far)["submissions"]] == ["pass", "partial"]
