"""Each task here is a Python expression, which a worker evaluates."""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import count

import pytest

from cli.course import descendants, wait_until, wait_until_tidied
from playgrade.workers.idle_pool import IdleTimeoutPool
from playgrade.workers.pool import LocalPool
from playgrade.workers.tasks import run_tasks

DIE = "__import__('os').kill(__import__('os').getpid(), 9)"


def answers(tasks, workers=2):
    return dict(run_tasks(eval, tasks, LocalPool, workers))


def test_only_the_task_that_kills_its_worker_goes_unanswered():
    assert answers(["1", "2", DIE, "3", "4", "5", "6"]) == {DIE: None, **{str(n): n for n in range(1, 7)}}


@pytest.mark.parametrize(("deaths", "answer"), [(2, "done"), (3, None)])
def test_a_lost_task_is_tried_twice_alone(tmp_path, deaths, answer):
    tally = f"open({str(tmp_path / 'tries')!r}, 'ab', 0)"
    task = f"{DIE} if {tally}.write(b'x') and {tally}.tell() <= {deaths} else 'done'"
    assert answers([task]) == {task: answer}
    assert (tmp_path / "tries").read_bytes() == b"xxx"


def test_an_exception_is_not_a_death():
    with pytest.raises(ZeroDivisionError):
        answers(["1 / 0"])


def test_workers_import_nothing_from_the_current_folder(tmp_path, monkeypatch):
    for module in ("random", "signal", "tempfile", "playgrade"):
        (tmp_path / f"{module}.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(tmp_path)
    assert answers(["1"]) == {"1": 1}
    assert not (tmp_path / "ran").exists()


def test_stopping_early_ends_busy_workers_and_removes_their_files():
    report = "__import__('os').getpid(), __import__('tempfile').mkdtemp()"
    with closing(run_tasks(eval, [report, "__import__('time').sleep(600)"], LocalPool, 1)) as finished:
        _, (pid, folder) = next(finished)
        assert os.path.isdir(folder)
    assert not os.path.exists(folder)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")
@pytest.mark.parametrize("writer", ["exec, busy", "subprocess.run, [sys.executable, '-c', busy]"])
def test_a_killed_grader_leaves_no_files_though_its_worker_was_making_more(tmp_path, writer):
    script = f"""
import subprocess, sys, tempfile
from playgrade.workers.pool import LocalPool
pool = LocalPool(1)
scratch = pool.submit(tempfile.gettempdir).result()
busy = f"import os\\nfor n in range(10**7): os.makedirs({{scratch!r}} + '/made/%d' % (n % 500), exist_ok=True)"
pool.submit({writer}).result()
"""
    with subprocess.Popen([sys.executable, "-c", script], env={**os.environ, "TMPDIR": str(tmp_path)}) as grader:
        wait_until(lambda: any(tmp_path.glob("*/made/499")))
        family = descendants(grader.pid)
        grader.kill()
    wait_until_tidied(family, tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")
def test_a_worker_ends_with_its_grader_though_python_has_been_removed(tmp_path):
    script = """
import os
from playgrade.workers.pool import LocalPool
pool = LocalPool(1)
pool.submit(exec, "import sys; sys.executable += '.removed'").result()
print(pool.submit(os.getpid).result(), flush=True)
os._exit(0)
"""
    worker = int(
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "TMPDIR": str(tmp_path)}, stderr=subprocess.DEVNULL
        )
    )
    wait_until_tidied({worker}, tmp_path)


def test_a_forgotten_pool_tidies_up_when_idle_and_can_start_again():
    with closing(IdleTimeoutPool(1, idle_seconds=0.1)) as pool:
        folder = pool.call(tempfile.mkdtemp)
        assert pool.call(partial(eval, "__import__('time').sleep(0.3) or 'not cut short'")) == "not cut short"
        wait_until(lambda: not os.path.exists(folder))
        assert os.path.basename(pool.call(tempfile.gettempdir)).startswith("playgrade-")


def test_any_executor_serves_and_tasks_are_drawn_only_as_needed():
    endless = count()
    with closing(run_tasks(str, endless, ThreadPoolExecutor, 2)) as finished:
        assert all(answer == str(task) for task, answer in (next(finished) for _ in range(10)))
    assert next(endless) <= 14


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="this system does not say which cores are used")
def test_a_worker_keeps_to_one_core_only_where_each_core_has_one(every_core):
    cores = os.sched_getaffinity(0)
    with LocalPool(len(cores)) as exact, LocalPool(len(cores) + 1) as crowded:
        assert len(exact.submit(os.sched_getaffinity, 0).result()) == 1
        assert crowded.submit(os.sched_getaffinity, 0).result() == cores
