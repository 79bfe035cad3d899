"""Shares, groups, lists and the browser's own buttons."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from report.examples import checked
from review.browsing import dead, expect, press, settle, showing, write
from review.classes import PROGRAM, Marker, check_of, points, publish, usual_checks

pytestmark = pytest.mark.slow

FOUR = ["ada", "bob", "cy", "di"]


def share_out(page, markers):
    page.fill("#share-to", markers)
    page.keyboard.press("Enter")
    settle(page)


def test_students_are_split_next_stays_in_the_share_and_a_regrade_keeps_it(page, tmp_path):
    with showing(page, publish(tmp_path, FOUR)):
        page.click("text=Share out the work")
        with dead(page):
            share_out(page, "Omar, noor")
        expect(page.locator("#share-problem")).to_contain_text("The work may not have been shared out.")
        share_out(page, "Omar, noor")
        press(page, "i", "1", "2", "n", "1", "1", "n")
        assert points(tmp_path, ids=FOUR) == [None, None, 3, 2]
        expect(page.locator("#toast")).to_have_text("Nothing waits for you. The rest of the class has 4 to go.")
        Marker(tmp_path, "Omar").look().mark("names", 1)
        publish(tmp_path, [*FOUR, "ed"])
        page.reload()
        press(page, "o")
        expect(page.locator(".marker-row")).to_have_text(
            [
                "noor2 studentsDonegave 4 marks",
                "Omar2 students1 of 4 markedgave 1 mark",
                "Not shared out0 of 2 marked",
            ]
        )
        page.click("text=My share")
        press(page, "i", "n")
        expect(page.locator(".who h2")).to_have_text("ed")


def test_an_item_is_taken_for_the_whole_class(page, tmp_path):
    with showing(page, publish(tmp_path)):
        page.click("text=Share out the work")
        page.click("#sharing >> text=By item")
        page.click("#sharing >> text=None")
        page.locator("#sharing [type=checkbox]").last.click()
        page.locator("#sharing [type=checkbox]").first.click(modifiers=["Shift"])
        expect(page.locator("#sharing")).to_contain_text("3 items chosen")
        page.click("#sharing >> text=Title of names")
        page.click("#sharing .primary")
        press(page, "s", "1", "2", "3")
        assert (points(tmp_path, "secret"), points(tmp_path)) == ([1, 0.5, 0], [None] * 3)
        expect(page.locator("#progress")).to_have_text("Nothing waits for you")


def test_those_who_are_alike_are_marked_in_one_step_and_undone_in_one(page, tmp_path):
    def hinting(message):
        return {"checks": (replace(checked("hints", "fail", message, 4), kind="player"),)}

    untrue = 'The guess 1 got "{}", which is untrue.'
    messages = [untrue.format("Too high!"), "It gave no hint.", untrue.format("1 is too big"), untrue.format("Lower")]
    with showing(page, publish(tmp_path, FOUR, details=dict(zip(FOUR, map(hinting, messages), strict=True)))):
        expect(page.locator(".cluster .count")).to_have_text(["3", "1"])
        Marker(tmp_path, "Omar").look("di").mark("hints", 1)
        press(page, "i", "m", "r")
        write(page, "Swapped.", "Enter", "2")
        assert points(tmp_path, "hints", FOUR) == [2, None, 2, 1]
        expect(page.locator("#toast")).to_have_text("Saved 2 for 2 students, and not for 1 marked on their own.")
        press(page, "1", "c")
        write(page, "Try it with 1.", "Enter")
        assert points(tmp_path, "hints", FOUR) == [4, None, 4, 1]
        assert [len(check_of(tmp_path, "hints", id).comments) for id in FOUR] == [1, 0, 1, 1]
        press(page, "u", "u")
        assert [each.text for each in check_of(tmp_path, "hints", "cy").comments] == ["Swapped."]
        press(page, "u")
        assert points(tmp_path, "hints", FOUR) == [None, None, None, 1]


def test_every_doubt_is_listed_and_the_rest_of_a_long_list_can_be_opened(page, tmp_path):
    doubts = [checked(f"c{number}", "review", "No round was seen.") for number in range(13)]
    with showing(page, publish(tmp_path, ["hugo"], checks=doubts)):
        card = page.locator(".card:has-text('The grader was unsure')")
        expect(card.locator("h2 small")).to_have_text("13 items in 1 hand-in")
        card.get_by_text("7 more").click()
        expect(card.locator(".cluster:visible")).to_have_count(13)
        card.locator(".cluster").last.click()
        expect(page.locator("#panel h2")).to_have_text("Title of c12")


def test_those_who_left_one_doubt_are_marked_together_only_on_request(page, tmp_path):
    with showing(page, publish(tmp_path)):
        page.click(".cluster:has-text('Unsure.')")
        press(page, "3", "m")
        expect(page.locator(".together")).to_contain_text("The grader cannot tell whether they did the same.")
        press(page, "1")
        assert points(tmp_path, "secret") == [0, 1, 1]


def test_back_and_forward_retrace_the_places_and_save_what_is_typed(page, tmp_path):
    with showing(page, publish(tmp_path)):
        press(page, "i", "j", "c")
        write(page, "Left by Back.")
        page.go_back()
        expect(page.locator(".who h2")).to_have_text("ada")
        page.go_back()
        expect(page.locator("#overview")).to_be_visible()
        page.go_forward()
        page.go_forward()
        expect(page.locator("#item-comments .said")).to_have_text("Left by Back.")
        expect(page.locator(".who h2")).to_have_text("bob")


def test_class_lists_ignore_case_and_sort_by_other_columns(page, tmp_path):
    Marker(publish(tmp_path, ["Zed", "adam", "Émile"])).look("Zed").mark("names", 3)
    with showing(page, tmp_path):
        expect(page.locator(".roll bdi")).to_have_text(["adam", "Émile", "Zed"])
        page.click(".sorting >> text=Left to mark")
        expect(page.locator(".roll bdi")).to_have_text(["Zed", "adam", "Émile"])
        press(page, "i")
        page.select_option("#order", label="Name \u2193")
        expect(page.locator("#rail-list bdi")).to_have_text(["Zed", "Émile", "adam"])


def test_nothing_overlaps_or_sticks_out_in_a_narrow_window(page, tmp_path):
    name = "Wolfeschlegelsteinhausenbergerdorff, Hubert Blaine"
    files = {name: {"tip.py": PROGRAM, **{f"a_long_name_for_file_{number}.txt": "" for number in range(4)}}}
    too_wide = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.id)"
    with showing(page, publish(tmp_path, [name], files=files, checks=usual_checks())):
        for view in "oi":
            press(page, view)
            for width in (900, 700, 400):
                page.set_viewport_size({"width": width, "height": 800})
                parts = page.locator("html, #overview, #marking, #rail, #viewer, #viewer-head, #panel")
                assert parts.evaluate_all(too_wide) == []
                assert view == "o" or page.locator(".who h2").bounding_box()["width"] > 200
                columns = [each.bounding_box() for each in page.locator("#marking > :visible").all()]
                assert not [pair for pair in combinations(columns, 2) if overlap(*pair)]


def overlap(one, other):
    sides = (("x", "width"), ("y", "height"))
    return all(one[at] + one[size] > other[at] + 1 and other[at] + other[size] > one[at] + 1 for at, size in sides)
