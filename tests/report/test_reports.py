import base64
import csv
import hashlib
import json
import re
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

from playgrade.errors import UsageError
from playgrade.report.folder import write_reports
from playgrade.report.gradebook import LAST_COLUMNS
from playgrade.report.pages import feedback_page
from playgrade.results.json import encodable
from playgrade.rubric.model import Band
from playgrade.text.display import name_order
from playgrade.verdict import SourceLine
from report.examples import ACTIVE_TEXT, HEADER, checked, game, student, student_who_writes


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source = path.read_text(encoding="utf-8")
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data

    @property
    def links(self):
        return [unquote(value) for name, value in self.attributes if name == "href"]


def read_gradebook(out, delimiter=","):
    with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


@pytest.mark.parametrize(
    ("points", "total"), [([0.1] * 3, "0.3"), ([3, 4], "7"), ([10, -0.25], "9.75"), ([100], "100")]
)
def test_totals_are_exact_in_every_report(tmp_path, points, total):
    checks = [
        checked(f"c{n}", "pass" if points_text > 0 else "fail", points=points_text)
        for n, points_text in enumerate(points)
    ]
    write_reports(tmp_path, HEADER, [student(*checks)])
    assert f'"score":{total},' in (tmp_path / "results.json").read_text()
    assert read_gradebook(tmp_path)[1][2] == total
    for page in ("index.html", "feedback/ada.html"):
        assert f"<b>{total}</b>" in Page(tmp_path / page).source


def test_a_check_that_waits_is_blank_in_the_gradebook(tmp_path):
    write_reports(tmp_path, HEADER, [student(checked("a", "fail"), checked("b", "review"), checked("c"))])
    assert read_gradebook(tmp_path) == [
        ["id", "name", "score", "pending", "max", "check:a", "check:b", "check:c", *LAST_COLUMNS],
        ["ada", "ada", "1", "1", "3", "0", "", "1", "0", "1", "", "", ""],
    ]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_name_becomes_a_formula(tmp_path, delimiter):
    ids = ["=1+1", "+1", "-1+2", "@SUM(A1)", " =1", "\t=1", "\r=1", "a;=1", 'a",=1', "a\n=1"]
    write_reports(tmp_path, HEADER, [student(checked("a"), id=id) for id in ids])
    rows = read_gradebook(tmp_path, delimiter)
    assert len(rows) == len(ids) + 1
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_students_text_stays_text_in_every_file(tmp_path):
    write_reports(tmp_path, HEADER, [encodable(student_who_writes(ACTIVE_TEXT))])
    pages = [Page(path) for path in tmp_path.rglob("*.html")]
    assert len(pages) == 2
    for page in pages:
        assert not page.tags & {"img", "link", "iframe"}
        assert page.source.count("<script") == ("class results" in page.text)  # the one that sorts the class list
        assert not [name for name, _ in page.attributes if name.startswith("on") or name in ("src", "style")]
        assert "<script>alert(1)</script>" in page.text and "{{ 7 * 7 }}" in page.text
        assert not re.search("[\x00\x1b\x9b\u202e\u2066]", page.source)

    document = (tmp_path / "results.json").read_text(encoding="ascii")
    assert not re.search(r"##\w*\[", document)
    expected = ACTIVE_TEXT.replace("\ud800\udcff", r"\ud800\udcff")
    assert json.loads(document)["submissions"][0]["checks"][0]["message"] == expected


def test_the_policy_allows_the_style_sheet_and_nothing_else():
    source = "".join(feedback_page(HEADER, student(checked("a"))))
    (style,) = re.findall("(?s)<style>(.*?)</style>", source)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    assert f"default-src 'none'; style-src 'sha256-{digest}';" in source
    assert "://" not in source


def test_a_page_shows_the_evidence_and_the_bands(tmp_path):
    line = SourceLine("tip.ipynb", 9, "bill = 0", place="cell 3, line 2")
    played = game((None, "Bill? "), ("100", "Total 0\n"))
    bands = [Band((1, 2), "Names say what they hold"), Band(0, "Single letters")]
    checks = checked("a", "fail", transcript=played, lines=(line,)), checked("b", "review", manual=True, bands=bands)
    write_reports(tmp_path, HEADER, [student(*checks)])
    page = Page(tmp_path / "feedback/ada.html")
    assert "Bill? <kbd>100</kbd>" in page.source
    for words in ("cell 3, line 2", "bill = 0", "1 to 2", "Single letters", "playgrade replay tip . --game gToken"):
        assert words in page.text


def test_a_hidden_check_leaves_no_trace_on_a_students_page():
    hidden = [checked("secret", status, "secret", hidden=True, caps_score_at=0) for status in ("pass", "fail", "error")]
    pages = {"".join(feedback_page(HEADER, student(checked("a"), *extra))) for extra in [[], *zip(hidden)]}
    assert len(pages) == 1


def test_every_student_gets_a_page_of_their_own_inside_the_folder(tmp_path):
    ids = [
        "ada",
        "Ada",
        "a d a",
        "a-d-a",
        "..",
        "../x",
        ".x",
        "CON",
        "é",
        "e\u0301",
        "x" * 300,
        "x" * 301,
        "a#?%",
        "李",
    ]
    write_reports(tmp_path, HEADER, [student(checked("a"), id=id) for id in ids])
    links = list(dict.fromkeys(link for link in Page(tmp_path / "index.html").links if link.endswith(".html")))
    assert len({link.casefold() for link in links}) == len(ids)
    for id, link in zip(sorted(ids, key=name_order), links, strict=True):
        assert re.fullmatch(r"feedback/[\w-]+\.html", link) and link != "feedback/CON.html"
        assert f"<bdi>{id}</bdi>" in Page(tmp_path / link).source


def test_the_page_of_a_student_who_left_goes_and_other_files_stay(tmp_path):
    write_reports(tmp_path, HEADER, [student(checked("a"), id=id) for id in ("ada", "bob")])
    (tmp_path / "feedback/mine.html").write_text("<p>My own notes")
    (tmp_path / "feedback/.bob.html.part").write_text("left by a killed grader")
    write_reports(tmp_path, HEADER, [student(checked("a"))])
    assert sorted(path.name for path in (tmp_path / "feedback").iterdir()) == ["ada.html", "mine.html"]


def test_an_interrupted_writing_leaves_the_old_reports_whole(tmp_path):
    def interrupted():
        yield student(checked("a"))
        raise KeyboardInterrupt

    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    write_reports(tmp_path, HEADER, [student(checked("a")), student(checked("a"), id="bob")])
    before = contents()
    with pytest.raises(KeyboardInterrupt):
        write_reports(tmp_path, HEADER, interrupted())
    assert contents() == before


def test_a_report_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "gradebook.csv").mkdir()
    with pytest.raises(UsageError, match=r"Cannot write .*gradebook\.csv: Is a directory"):
        write_reports(tmp_path, HEADER, [student(checked("a"))])
