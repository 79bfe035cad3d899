import json
import re

import pytest

from playgrade.review.class_state import key_of
from playgrade.review.formats.prose import MISSING_PICTURE
from playgrade.student import Person
from report.examples import ACTIVE_TEXT, checked, compared, game
from review.classes import PNG, PROGRAM, TOKEN, Marker, check_of, notebook, publish, word_file


def marker_of(tmp_path, files):
    return Marker(publish(tmp_path, files={"ada": files})).look()


def lines_of(block):
    return ["".join(text for _, text in line) for line in block["lines"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_code_keeps_its_lines_in_any_encoding(tmp_path, encoding):
    text = '\r\n\r\ndef tip():\r\n    """Café\r\n\r\n    bill."""\r\n'
    (block,) = marker_of(tmp_path, {"tip.py": text.encode(encoding)}).blocks("tip.py")
    assert lines_of(block) == text.split("\r\n")[:-1]
    assert ["keyword", "def"] in block["lines"][2]


def test_a_notebook_shows_text_pictures_and_output_and_its_lines_take_comments(tmp_path):
    marker = marker_of(tmp_path, {"tip.ipynb": notebook()})
    text, first, output, picture, second = marker.blocks("tip.ipynb")
    assert "<h1>My plan</h1>" in text["html"] and 'src="data:image/png;base64,' in text["html"]
    assert lines_of(first) == ["%matplotlib inline", "bill = 100"]
    assert (output["text"], picture["kind"]) == ("Bill? 100\n", "picture")
    marker.comment("names", "Label it.", file=0, line=second["first"] + 1)
    line = check_of(tmp_path, "names").comments[0].line
    assert (line.place, line.text) == ("cell 2, line 2", "print(bill + tip)")


@pytest.mark.parametrize(
    ("name", "content", "kind", "shown"),
    [
        ("README.md", "My **game**\n\n![](Shots/a%20b.png)", "prose", "<strong>game</strong>"),
        ("README.md", "![](Shots/a%20b.png)", "prose", 'src="files/'),
        ("README", "Plain words", "code", "Plain words"),
        ("report.docx", word_file("What I learned"), "prose", "<p>What I learned</p>"),
        ("LMS/text.html", "<p>With <b>Bo</b></p>", "prose", "<p>With <b>Bo</b></p>"),
        ("flow.PNG", PNG, "picture", "files/"),
        ("broken.docx", b"PK nothing", "notice", "damaged"),
        ("broken.ipynb", '{"cells": [', "code", "cells"),
        ("game.sb", b"ScratchV02\0\0\1\0\xff", "notice", "cannot be shown"),
        ("report.pdf", b"%PDF-1.4 words", "notice", "This PDF is damaged"),
        ("empty.txt", b"", "notice", "empty"),
        ("long.txt", "line\n" * 6000, "notice", "Only the start"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_every_file_is_shown_or_says_why_not(tmp_path, name, content, kind, shown):
    block = marker_of(tmp_path, {name: content, "shots/a b.png": PNG}).blocks(name)[-1]
    assert block["kind"] == kind
    assert shown in " ".join(map(str, block.values()))


@pytest.mark.parametrize("name", ["page.html", "notes.md"])
def test_a_students_markup_keeps_only_what_is_inert(tmp_path, name):
    markup = (
        '<p id="points" class="comment" style="position:fixed" onclick="x()">Words</p><script>x()</script>'
        '<a href="javascript:x()">a</a><img src="https://example.invalid/a.png"><img src="../api/class">'
        "<iframe></iframe><form><input></form><svg onload=x()></svg><style>p{}</style>"
    )
    (block,) = marker_of(tmp_path, {name: markup}).blocks(name)
    link, picture = '<a target="_blank" rel="noopener noreferrer">a</a>', f'<img alt="{MISSING_PICTURE}">'
    tags = re.findall("<[^>]*>", block["html"].replace("<p></p>", ""))
    assert "".join(tags) == f"<p></p>{link.replace('>a<', '><')}{picture}{picture}"


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.html", "application/octet-stream"), ("a.js", "application/octet-stream"), ("a.svg", "image/svg+xml")],
)
def test_a_file_is_served_whole_but_never_as_a_page(tmp_path, name, kind):
    marker = marker_of(tmp_path, {name: "<script>x()</script>"})
    response = marker.client.get(f"/{TOKEN}/files/{marker.seen['digest']}/0")
    assert (response.data, response.mimetype) == (b"<script>x()</script>", kind)
    assert response.headers["Content-Disposition"] == f"attachment; filename={name}"
    assert response.headers["Content-Security-Policy"].startswith("sandbox;")
    assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_control_codes_in_code_are_spelled_out(tmp_path):
    (block,) = marker_of(tmp_path, {"tip.py": ACTIVE_TEXT.replace("\0", "").encode(errors="replace")}).blocks("tip.py")
    assert "\\u202e" in "".join(lines_of(block)) and "\u202e" not in "".join(lines_of(block))


def test_hidden_names_reach_the_page_nowhere(tmp_path):
    id, path = "nunezmax_4411", "maxnunez/Núñez_tip.py"
    program = (
        f'# By Max Núñez and Wilhelmina, mn42@school.example\n__author__ = "730123456"\nprint(max(1, 2))\n{PROGRAM}'
    )
    files = {path: program, "README.md": "Hello from **MAX NUNEZ**", "Wilhelmina.docx": word_file("Max wrote this")}
    members = (Person("Max Núñez", "4411", "mn42"), Person("Wilhelmina Oak"))
    details = {"name": "Max Núñez", "members": members, "notes": (f"{path} was taken to be tip.py.",)}
    checks = [checked("total", "fail", "It said 'Max wins'.", transcript=game((None, "By Max Núñez\n")))]
    checks.append(compared(said="Ask Wilhelmina"))
    marker = Marker(publish(tmp_path, [id], checks=checks, files={id: files}, details={id: details}))
    marker.look(id).comment("total", "Well done, Max.", file=marker.number_of(path), line=1)

    def everything(blind):
        marker.look(id, blind=blind)
        views = [marker.seen, marker.get("class", blind=blind), marker.get("overview", blind=blind)]
        views += [marker.blocks(file["name"], blind=blind) for file in marker.seen["files"]]
        address = f"/{TOKEN}/files/{marker.seen['digest']}/1?blind={blind}"
        return json.dumps(views, ensure_ascii=False) + marker.client.get(address).headers["Content-Disposition"]

    named, hidden = everything(0), everything(1)
    for telling in ("Max", "MAX", "Núñez", "nunez", "Wilhelmina", "Oak", "mn42", "730123456"):
        assert telling in named and telling not in hidden
    assert '["builtin", "max"]' in hidden and "Student 1" in hidden and key_of(id) in hidden
