"""The files of a hand-in, in a real browser."""

import json

import pytest

from playgrade.student import Person
from review.browsing import dead, expect, press, showing, write
from review.classes import PROGRAM, check_of, publish
from review.formats.examples import pdf_file, word_report

pytestmark = pytest.mark.slow

BLANK = "\u2022" * 4
NAMES = {"ada": "Ada Quill", "bob": "Linh Nguyễn"}
DETAILS = {id: {"name": name, "members": (Person(name),)} for id, name in NAMES.items()}
# The share of dark pixels in a band across the first page's line of text, between two places given in points.
DARK = """([left, right]) => {
  const picture = document.querySelector(".page img");
  const scale = picture.naturalWidth / 612;
  const canvas = new OffscreenCanvas(picture.naturalWidth, picture.naturalHeight).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(left * scale, 70 * scale, (right - left) * scale, 20 * scale);
  return data.filter((value, at) => at % 4 === 0 && value < 100).length / (data.length / 4);
}"""


def handed_in(tmp_path, files):
    return publish(tmp_path, NAMES, files=dict.fromkeys(NAMES, files), details=DETAILS)


def test_a_pdf_is_shown_in_place_with_its_names_blacked_out(page, tmp_path):
    def darkness():
        expect(page.locator(".page img").first).to_have_js_property("naturalWidth", 1400)
        return page.evaluate(DARK, [75, 180]), page.evaluate(DARK, [226, 445])

    with showing(page, handed_in(tmp_path, {"report.pdf": pdf_file("~Notes: Linh Nguyen", "")})):
        with dead(page, "**/pages/0?*"):
            press(page, "i")
            expect(page.locator(".page").first).to_contain_text("Page 1 could not be shown.")
        page.click("text=Try again")
        words, name = darkness()
        assert 0.1 < words < 0.6 and 0.1 < name < 0.6
        press(page, "b")
        assert darkness() == (words, 1)
        expect(page.locator(".page").last).to_contain_text("Page 2 is only a picture")
        page.click(".tools .chip")
        expect(page.locator("#line-1 code")).to_have_text(f"\U0001f600Notes: {BLANK}")


def test_every_rendered_file_keeps_its_text_and_has_a_source_without_names(page, tmp_path):
    error = {"output_type": "error", "ename": "KeyError", "evalue": "'Nguyễn'", "traceback": []}
    files = {
        "a.ipynb": json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": "f()", "outputs": [error]}]}),
        "b.md": "**linh** has a List<Card>. It is shuffled.\n\nRun python <script> to play.",
        "c.docx": word_report(),
        "d.html": "<p>With Nguy&#7877;n</p><script>x()</script>",
        "e.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!-- Linh --></svg>',
    }
    views = [
        (f"KeyError: '{BLANK}'", f'"evalue": "\'{BLANK}\'"'),
        (f"{BLANK} has a List<Card>. It is shuffled. Run python <script> to play.", f"**{BLANK}** has"),
        (f"{BLANK}, section 4", "I pledge my honour"),
        (f"With {BLANK}", f"<p>With {BLANK}</p><script>x()</script>"),
        ("", f"<!-- {BLANK} -->"),
    ]
    with showing(page, handed_in(tmp_path, files), hide_names=True):
        press(page, "i")
        for rendered, source in views:
            expect(page.locator("#document")).to_contain_text(rendered)
            press(page, "v")
            expect(page.locator("#document .code")).to_contain_text(source)
            press(page, "]")


def test_a_line_of_a_source_takes_a_comment_that_leads_back_to_it(page, tmp_path):
    with showing(page, handed_in(tmp_path, {"README.md": "# Tips\n\nRun *it*."})):
        press(page, "i", "v")
        page.click("#line-3 .gutter")
        write(page, "Say how.", "Enter", "v")
        assert check_of(tmp_path, "names").comments[0].line.text == "Run *it*."
        page.click("text=Edit")
        expect(page.locator("#panel textarea.opened")).to_be_focused()
        press(page, "Escape")
        page.click("text=README.md, line 3")
        expect(page.locator("#line-3 .comment")).to_contain_text("Say how.")


def test_a_partners_name_is_hidden_in_code_and_in_a_comment_that_can_still_be_edited(page, tmp_path):
    program = f"class LinhNguyen:\n    linh_nguyen = 'with Linh'\n{PROGRAM}"
    with showing(page, handed_in(tmp_path, {"tip.py": program})):
        press(page, "i", "c")
        write(page, "Linh has this loop too.", "Enter", "b")
        assert "linh" not in page.content().lower()
        page.click("text=Edit")
        expect(page.locator("textarea.opened")).to_be_focused()
        page.keyboard.press("Control+End")
        write(page, " Ask why.", "Enter")
        expect(page.locator(".comment .said")).to_have_text(f"{BLANK} has this loop too. Ask why.")
        assert check_of(tmp_path, "names").comments[0].text == "Linh has this loop too. Ask why."


def test_hide_names_beats_what_the_tab_remembers(page, tmp_path):
    with showing(page, handed_in(tmp_path, {"tip.py": PROGRAM}), hide_names=True):
        press(page, "i", "b")
        expect(page.locator(".who h2")).not_to_contain_text("Student")
        page.reload()
        expect(page.locator(".who h2")).to_contain_text("Student")


def test_long_tabs_are_read_whole_and_the_keys_scroll_the_code_at_once(page, tmp_path):
    names = ["README_for_the_marker.md", "a/notes_on_the_design.txt", "b/notes_on_the_design.txt", "c" * 60 + ".txt"]
    page.set_viewport_size({"width": 1000, "height": 700})
    with showing(page, handed_in(tmp_path, {"tip.py": PROGRAM * 200, **dict.fromkeys(names, "words")})):
        page.get_by_text("By item").click()
        expect(page.locator(".tab")).to_have_text(["tip.py", *names])
        assert page.locator(".tab, .tabs").evaluate_all(
            "all => all.every(each => each.scrollWidth <= each.clientWidth)"
        )
        expect(page.locator("#line-40")).not_to_be_in_viewport()
        press(page, "PageDown")
        expect(page.locator("#line-1")).not_to_be_in_viewport()
        press(page, "End")
        expect(page.locator("#line-400")).to_be_in_viewport()
