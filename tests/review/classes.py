"""Output folders made without running anything, and a marker who uses the routes."""

import base64
import io
import json
import zipfile

from msgspec.structs import replace

from playgrade.results.scoring import retotal
from playgrade.review.app import create_app
from playgrade.review.class_state import ClassState, key_of
from playgrade.rubric.model import Band, Check, Rubric
from playgrade.store.read_class import read_graded
from playgrade.store.regrade import find_regrade
from playgrade.store.snapshot import SnapshotWriter
from playgrade.verdict import SourceLine
from report.examples import HEADER, checked, game, student
from support import submission_of

PROGRAM = 'bill = float(input("Bill? "))\nprint(bill * 1.8)\n'
BANDS = [Band(3, "Clear throughout"), Band((1, 2), "Mostly clear"), Band(0, "Cryptic")]
PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=="
)
TOKEN = "the-token"
ORIGIN = {"Origin": "http://localhost"}


def usual_checks(names_worth=3):
    run = game((None, "Bill? "), ("100", "180.0\n"))
    line = SourceLine("tip.py", 2, "print(bill * 1.8)", "The sum is made here.")
    return [
        checked("total", "fail", "It printed 180, not 118.", 4, transcript=run, lines=(line,)),
        checked("names", "review", "A person marks this.", names_worth, manual=True, bands=BANDS),
        checked("secret", "review", "Unsure.", 1, hidden=True),
    ]


def rubric_of(needs=None):
    return Rubric(1, [["tip.py", "tip.ipynb"]], checks=[Check(id, 1, needs=ids) for id, ids in (needs or {}).items()])


def publish(folder, *arguments, **options):
    regrade(folder, *arguments, **options)
    return folder


def regrade(folder, students=("ada", "bob", "cy"), *, checks=None, files=None, needs=None, details=None):
    """Return what moved. `files` and `details` are by id. A detail is a field of that student's result."""
    checks = checks or usual_checks()
    folder.mkdir(exist_ok=True)
    snapshot = SnapshotWriter(folder, rubric_of(needs))
    for id in students:
        snapshot.keep(submission_of((files or {}).get(id, {"tip.py": PROGRAM}), id))
    results = [retotal(replace(student(*checks, id=id), **(details or {}).get(id, {}))) for id in students]
    moved = find_regrade(folder, HEADER.assignment, map(snapshot.entry, results), snapshot.needs)
    snapshot.save(HEADER, results, regrade=moved)
    return moved


def graded(folder, id="ada"):
    return next(result for result in read_graded(folder)[1] if result.id == id)


def check_of(folder, check, id="ada"):
    return next(found for found in graded(folder, id).checks if found.id == check)


def points(folder, check="names", ids=("ada", "bob", "cy")):
    """Return what people have given each student, or None."""
    found = {result.id: each for result in read_graded(folder)[1] for each in result.checks if each.id == check}
    return [found[id].points if found[id].mark else None for id in ids]


class Marker:
    """Acts on what `look` last showed, as an open page does."""

    def __init__(self, folder, name="Noor"):
        self.name = name
        self.client = create_app(ClassState(folder), TOKEN, marker=name).test_client()

    def get(self, route, **query):
        response = self.client.get(f"/{TOKEN}/api/{route}", query_string=query)
        assert response.status_code == 200, response.text
        return response.json

    def post(self, route, **body):
        return self.client.post(f"/{TOKEN}/api/{route}", json={"marker": self.name, **body}, headers=ORIGIN)

    def look(self, id="ada", **query):
        self.worth = {item["id"]: item["worth"] for item in self.get("class")["items"]}
        self.seen = self.get(f"students/{key_of(id)}", **query)
        return self

    def mark(self, check, points, **more):
        seen = {"digest": self.seen["digest"], "version": self.seen["checks"][check]["version"]}
        body = {"check": check, "points": points, "worth": self.worth[check], **seen, **more}
        return self.post(f"students/{self.seen['key']}/mark", **body)

    def comment(self, check, text, id="one", version=0, **more):
        body = {"check": check, "text": text, "id": id, "version": version, "digest": self.seen["digest"], **more}
        return self.post(f"students/{self.seen['key']}/comment", **body)

    def undo(self, saved):
        return self.post("undo", versions=saved.json["versions"])

    def number_of(self, name):
        return next(file["number"] for file in self.seen["files"] if file["name"] == name)

    def blocks(self, name, **query):
        return self.get(f"students/{self.seen['key']}/files/{self.seen['digest']}/{self.number_of(name)}", **query)


def word_file(text):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{space}"><w:body><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:body></w:document>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("word/document.xml", document)
    return data.getvalue()


def notebook():
    picture = {"image/png": base64.b64encode(PNG).decode()}
    outputs = [{"output_type": "stream", "text": ["Bill? 100\n"]}, {"output_type": "display_data", "data": picture}]
    cells = [
        {"cell_type": "markdown", "source": "# My plan\n![](attachment:a.png)", "attachments": {"a.png": picture}},
        {"cell_type": "code", "source": "%matplotlib inline\nbill = 100", "outputs": outputs},
        {"cell_type": "code", "source": ["tip = 18\n", "print(bill + tip)"], "outputs": []},
    ]
    return json.dumps({"nbformat": 4, "cells": cells})
