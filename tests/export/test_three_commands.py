"""Each LMS's download, through the real `grade`, `review` and `export`, to the upload file."""

import json
import signal
import urllib.request
import zipfile

import pytest

from cli.course import CORRECT, PATIENCE, WRONG_SUM, Course, finish
from export.classes import TEMPLATES, template
from support.downloads import download

pytestmark = pytest.mark.slow

RUBRIC = """
format = 1
title = "Lab 1"
files = ["tip.py"]

[[check]]
id = "total"
points = 4
dialogue = [{ send = "100" }, { number = 118 }]

[[check]]
id = "zero"
points = 3
hidden = true
dialogue = [{ send = "0" }, { number = 0 }]

[[check]]
id = "names"
points = 3
manual = true
"""


def ask(address, path, body=None):
    origin = "/".join(address.split("/")[:3])
    headers = {"Origin": origin, "Content-Type": "application/json"}
    request = urllib.request.Request(f"{address}api/{path}", body and json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as response:
        return json.load(response)


def mark_names(course):
    """Gives Jane 2.75 and José 1."""
    with course.start("review", "graded/tip", "--no-browser") as server:
        address = next(line.strip() for line in server.stdout if "http://" in line)
        for student in ask(address, "class")["students"]:
            path = f"students/{student['key']}"
            points = 2.75 if "jane" in student["name"].lower() else 1
            mark = {"marker": "ta", "version": 0, "check": "names", "points": points, "worth": 3}
            ask(address, f"{path}/mark", mark | {"digest": ask(address, path)["digest"]})
        server.send_signal(signal.SIGINT)
        assert finish(server).returncode == 0


@pytest.mark.parametrize("lms", TEMPLATES)
def test_from_download_to_upload(tmp_path, lms):
    course = Course(tmp_path)
    course.write({"specs/tip/rubric.toml": RUBRIC, "gradebook.csv": template(lms).encode()})
    download(tmp_path / "download.zip", lms, {"Jane Doe": {"tip.py": CORRECT}, "José Núñez": {"tip.py": WRONG_SUM}})
    out = tmp_path / ("upload.zip" if lms == "sakai" else "upload.csv")
    export = ["export", "graded/tip", "--to", lms, "--template", "gradebook.csv", "--out", out.name]

    assert course.run("grade", "tip", "download.zip", "--unconfined", "--jobs", "1").returncode == 0
    too_soon = course.run(*export)
    assert (too_soon.returncode, out.exists()) == (2, False)
    assert "pending in 2 hand-ins" in too_soon.stderr
    mark_names(course)
    done = course.run(*export)

    assert done.returncode == 0
    assert "Young" in done.stdout
    upload = zipfile.Path(out, "Lab 1/grades.csv") if lms == "sakai" else out
    assert upload.read_bytes().decode() == template(lms, "9.75", "4")
