import json
import re
import shutil
import signal
import socket
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from cli.course import CORRECT, Course, finish
from playgrade.review.class_state import key_of
from review.classes import Marker, check_of, publish

pytestmark = pytest.mark.slow

RUBRIC = """
format = 1
files = ["tip.py"]

[[check]]
id = "plan"
points = 2
manual = true

[[check]]
id = "total"
points = 4
needs = ["plan"]
dialogue = [{ send = "100" }, { number = 118 }]
"""


@contextmanager
def reviewing(course):
    with course.start("review", str(course.out), "--no-browser", "--marker", "Noor") as process:
        process.stdout.readline()
        yield process, process.stdout.readline().strip()


def call(address, route, body=None):
    origin = re.match(r"http://[^/]+", address)[0]
    request = Request(f"{address}api/{route}", body and json.dumps(body).encode(), {"Origin": origin})
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
        return json.load(response)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP])
def test_the_reports_are_current_when_the_server_stops(tmp_path, ending):
    course = Course(tmp_path)
    course.out.parent.mkdir()
    publish(course.out)
    with reviewing(course) as (process, address):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", address)
        digest = call(address, f"students/{key_of('ada')}")["digest"]
        mark = {"marker": "Noor", "version": 0, "check": "names", "points": 2, "worth": 3, "digest": digest}
        call(address, f"students/{key_of('ada')}/mark", mark)
        process.send_signal(ending)
        finished = finish(process)
    assert finished.returncode == 0 and "5 items" in finished.stdout
    assert course.scores() == {"ada": 2, "bob": 0, "cy": 0}


def test_grade_keeps_the_files_and_a_regrade_applies_the_marks(tmp_path):
    course = Course(tmp_path, ada=CORRECT, bob=CORRECT)
    course.write({"specs/tip/rubric.toml": RUBRIC})
    assert "playgrade review graded/tip" in course.grade().stdout
    shutil.move(tmp_path / "class", tmp_path / "away")
    marker = Marker(course.out)
    assert marker.look().blocks("tip.py")[0]["lines"]
    marker.mark("plan", 0)
    marker.look("bob").mark("plan", 2)
    assert check_of(course.out, "total").status == "blocked"
    assert "was not run" in check_of(course.out, "total", "bob").message

    shutil.move(tmp_path / "away", tmp_path / "class")
    course.write({"class/bob/tip.py": CORRECT + "# again\n"})
    course.grade()
    assert course.scores() == {"ada": 0, "bob": 2}
    assert ["stale" in result["checks"][0]["mark"] for result in course.results().values()] == [False, True]


def test_a_folder_that_was_never_graded_and_a_port_in_use_are_explained(tmp_path):
    course = Course(tmp_path, ada=CORRECT)
    refused = course.run("review", "class")
    assert refused.returncode == 2 and "holds no graded class" in refused.stderr
    assert [path.name for path in (tmp_path / "class").iterdir()] == ["ada"]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = course.run("review", str(publish(tmp_path / "out")), "--port", str(taken.getsockname()[1]))
    assert refused.returncode == 2 and "Choose another --port" in refused.stderr
