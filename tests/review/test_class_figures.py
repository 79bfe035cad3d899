"""The overview and the static pages, side by side in a browser."""

import re

import pytest

from playgrade.report.folder import write_reports
from playgrade.store.read_class import read_graded
from playgrade.store.snapshot import SnapshotWriter
from playgrade.verdict import SourceLine
from report.examples import HEADER, checked, student
from review.browsing import expect, press, showing
from review.classes import publish, regrade, rubric_of, usual_checks

pytestmark = pytest.mark.slow

NAMES = ["Zed", "adam", "\u00c9lise", "team 10", "team 9", "Bo", "cy", "di", "eve", "Fay"]
STATUSES = ["fail", "pass", "pass", "review", "partial", *["pass"] * 5]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    line = SourceLine("tip.ipynb", 17, "print(bill)", "`bill` is printed.", "cell 3, line 2")
    results = [
        student(
            checked("`tip`", status, "`tip(1)` gave `<b>`.", 4, hint="Use `return`.", lines=(line,)),
            checked("unsure", "review", "`x` is unclear."),
            checked("names", "review", manual=True),
            id=name,
            notes=["`tip` was renamed."],
        )
        for name, status in zip(NAMES, STATUSES, strict=True)
    ]
    SnapshotWriter(folder, rubric_of()).save(HEADER, results)
    write_reports(folder, *read_graded(folder))
    return folder


def words(locator):
    return [" ".join(text.split()) for text in locator.all_inner_texts()]


def test_the_overview_and_the_class_page_give_the_same_figures(page, folder):
    def figures(facts, rates, bins):
        numbers = [re.findall(r"\d[\d.]*", text) for text in words(page.locator(facts))]
        counts = [re.findall(r"\d+", text) for text in page.locator(bins).all_text_contents()]
        return numbers, [re.findall(r"\d+%", text) for text in words(page.locator(rates))], counts

    with showing(page, folder):
        overview = figures(".fact", "button.rate", ".histogram .stack")
    page.goto((folder / "index.html").as_uri())
    assert figures(".facts .card", ".rates tbody tr", ".histogram svg") == overview
    assert overview[:2] == ([["10"], ["3", "6"], ["4", "6"], ["21", "10"]], [["78%"], [], []])


def test_the_class_list_is_in_alphabetical_order_and_sorts_by_any_column(page, folder):
    page.goto((folder / "index.html").as_uri())
    names = page.locator(".class-list bdi")
    alphabetical = ["adam", "Bo", "cy", "di", "\u00c9lise", "eve", "Fay", "team 9", "team 10", "Zed"]
    assert words(names) == alphabetical
    page.get_by_role("button", name="Score").click()
    assert words(names) == [*alphabetical[:8], "team 10", "Zed"]
    page.keyboard.press("Enter")
    assert words(names)[:4] == ["team 10", "Zed", "team 9", "adam"]
    expect(page.locator("th[aria-sort=ascending]")).to_have_text("Score")
    page.get_by_role("button", name="Student").dblclick()
    assert words(names) == alphabetical[::-1]


def test_code_is_set_as_code_and_a_notebooks_line_has_one_number(page, folder):
    for name in ("index.html", "feedback/Zed.html"):
        page.goto((folder / name).as_uri())
        assert "`" not in page.locator("main").text_content()
        assert {"tip", "tip(1)", "<b>"} <= set(words(page.locator("code.inline")))
    assert words(page.locator(".lines").first) == ["tip.ipynb, cell 3, line 2 bill is printed. print(bill)"]


def test_the_overview_says_what_a_regrade_moved_and_hides_names(page, tmp_path):
    ids = [f"pupil{letter}" for letter in "abcdefgh"]
    with showing(page, publish(tmp_path, ids)):
        expect(page.locator(".regrade")).to_have_count(0)
        regrade(tmp_path, ids, checks=[checked("total", points=4), *usual_checks()[1:]])
        card = page.locator(".regrade")
        expect(card).to_contain_text("8 up")
        card.get_by_text("2 more").click()
        assert sorted(words(card.locator(".move"))) == [f"{id} 0 \u2192 4 +4 Title of total: from 0 to 4" for id in ids]
        press(page, "b")
        assert words(card.locator("bdi")) == [f"Student {number}" for number in range(1, 9)]
        assert "pupil" not in page.content()
        card.get_by_text("Student 8").click()
        expect(page.locator("#overview")).to_be_hidden()
