"""The page in real headless Chromium."""

import pytest

from playgrade.student import Person
from report.examples import DRAWING, compared
from review.browsing import expect, press, showing, write
from review.classes import PNG, PROGRAM, Marker, check_of, graded, notebook, points, publish

pytestmark = pytest.mark.slow


def test_one_item_across_the_class_by_keys_with_undo(page, tmp_path):
    with showing(page, publish(tmp_path)):
        press(page, "i", "1", "2", "3")
        assert points(tmp_path) == [3, 2, 0]
        expect(page.locator("#progress")).to_have_text("3 marked, 3 to go")
        press(page, "u", "u")
        assert points(tmp_path) == [3, None, None]
        expect(page.locator(".who h2")).to_have_text("bob")
        press(page, "p")
        write(page, "7", "Enter")
        assert points(tmp_path) == [3, None, None]
        press(page, "Backspace")
        write(page, "1,5", "Enter")
        assert points(tmp_path) == [3, 1.5, None]
        page.reload()
        expect(page.locator(".who h2")).to_have_text("cy")


def test_one_student_across_items_with_evidence_and_an_override(page, tmp_path):
    with showing(page, publish(tmp_path)):
        press(page, "s", "k")
        expect(page.locator(".evidence")).to_contain_text("It printed 180, not 118.")
        expect(page.locator(".evidence .typed")).to_have_text("100")
        expect(page.locator(".line.cited")).to_contain_text("The sum is made here.")
        expect(page.locator("#line-1 .builtin").first).to_have_text("float")
        press(page, "1", "n", "1", "1")
        assert (graded(tmp_path).score, graded(tmp_path).pending) == (8, 0)
        expect(page.locator(".who h2")).to_have_text("bob")


def test_comments_are_written_reused_changed_and_never_lost_by_moving_on(page, tmp_path):
    def comments(id):
        return [(one.text, one.line and one.line.line) for one in check_of(tmp_path, "names", id).comments]

    with showing(page, publish(tmp_path)):
        press(page, "i")
        page.click("#line-2 .gutter")
        expect(page.locator("#line-2 textarea")).to_be_focused()
        write(page, "Name the 1.8.", "Enter")
        expect(page.locator("#line-2 .comment")).to_contain_text("Name the 1.8.")
        press(page, "c")
        write(page, "No Enter after this")
        page.click("text=Mostly clear")
        press(page, "k", "j", "Shift+Digit1", "j", "c", *"ent", "ArrowDown", "Enter")
        assert comments("ada") == [("Name the 1.8.", 2), ("No Enter after this", None)]
        assert (comments("bob"), comments("cy")) == ([("Name the 1.8.", None)], [("No Enter after this", None)])
        page.click("text=Edit")
        expect(page.locator("textarea.opened")).to_be_focused()
        page.fill("textarea.opened", "Reworded.")
        press(page, "Enter")
        page.click("text=Remove")
        press(page)
        assert comments("cy") == []
        press(page, "u")
        assert comments("cy") == [("Reworded.", None)]


def test_a_regrade_and_another_marker_show_up_while_a_comment_is_being_typed(page, tmp_path):
    with showing(page, publish(tmp_path)):
        press(page, "i", "c")
        write(page, "Half a thou")
        Marker(tmp_path, "Omar").look().mark("names", 1)
        publish(tmp_path, files={"ada": {"tip.py": PROGRAM + "# again\n"}})
        expect(page.locator(".stale")).to_contain_text("The hand-in has changed since.")
        expect(page.locator(".signature")).to_contain_text("Omar")
        expect(page.locator("#line-3")).to_contain_text("# again")
        write(page, "ght", "Enter", "y")
        check = check_of(tmp_path, "names")
        assert (check.points, check.mark.stale, check.comments[0].text) == (1, "", "Half a thought")


def test_a_broken_check_stands_out_and_is_put_right_for_everyone(page, tmp_path):
    ids = ["ada", "bob", "cy", "di", "ed"]
    with showing(page, publish(tmp_path, ids)):
        expect(page.locator(".rate").first).to_contain_text("Is this check right?")
        page.click(".cluster:has-text('It printed 180')")
        press(page, "1")
        assert [graded(tmp_path, id).score for id in ids] == [4] * 5
        press(page, "u")
        assert [graded(tmp_path, id).score for id in ids] == [0] * 5
        page.click(".chip:has-text('Fell short')")
        press(page, "1")
        page.click("text=Give 4 to the 4 still unmarked")
        press(page)
        assert [graded(tmp_path, id).score for id in ids] == [4] * 5
        press(page, "u")
        assert [graded(tmp_path, id).score for id in ids] == [4, 0, 0, 0, 0]


def test_names_can_be_hidden(page, tmp_path):
    files = {"ada": {"ada_tip.py": "# By Ada Quill\n" + PROGRAM}}
    details = {"ada": {"name": "Ada Quill", "members": (Person("Ada Quill"),)}}
    with showing(page, publish(tmp_path, ["ada"], files=files, details=details)):
        press(page, "i", "2")
        assert "Ada Quill" in page.content()
        press(page, "b")
        expect(page.locator(".who h2")).to_have_text("Student 1")
        assert not [word for word in ("Ada", "Quill", "ada_") if word in page.content() + page.url + page.title()]


def test_files_are_shown_and_nothing_in_them_runs(page, tmp_path):
    script = "document.title = 'ran'"
    files = {
        "tip.ipynb": notebook(),
        "flow.png": PNG,
        "a.svg": f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>{script}</script></svg>',
        "LMS/text.html": f'<p>My text box</p><img src=x onerror="{script}"><script>{script}</script>',
    }
    with showing(page, publish(tmp_path, files={"ada": files})) as address:
        press(page, "i")
        expect(page.locator(".prose h1")).to_have_text("My plan")
        expect(page.locator(".prose img")).to_have_js_property("naturalWidth", 1)
        press(page, "]")
        expect(page.locator(".prose")).to_have_text("My text box")
        press(page, "]")
        expect(page.locator(".picture")).to_have_js_property("naturalWidth", 9)
        svg = address + page.get_attribute(".picture", "src")
        with page.expect_download() as download:
            page.evaluate("address => { location.href = address }", svg)
        assert download.value.suggested_filename == "a.svg"
        assert page.title() == "Tip calculator · playgrade review"


def test_a_drawing_a_table_and_a_contrast_are_shown_as_text(page, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    with showing(page, publish(tmp_path, checks=[compared(said=markup)])):
        page.get_by_text("By item").click()
        expect(page.locator(".evidence .comparisons td")).to_have_text(
            ["1900", "common", markup, "4", "leap", "nothing"]
        )
        expect(page.locator(".evidence .typed")).to_have_text(["1900", "2000"])
        assert page.locator(".evidence .drawing").inner_text() == DRAWING
        assert not page.locator(".evidence img").count()
