"""A mark goes only where the marker saw it go, however slow or dead the link."""

from contextlib import contextmanager

import pytest

from review.browsing import Link, dead, expect, press, settle, showing, write
from review.classes import PROGRAM, Marker, check_of, points, publish

pytestmark = pytest.mark.slow

NOBODY = [None, None, None]


@pytest.fixture
def link():
    return Link()


@pytest.fixture
def folder(page, link, tmp_path):
    """The page is open on ada's `names`, which waits."""
    with showing(page, publish(tmp_path), link=link):
        press(page, "i")
        yield tmp_path


def comments(folder, id="ada", check="names"):
    return [comment.text for comment in check_of(folder, check, id).comments]


def shows(page, name):
    expect(page.locator(".who h2")).to_have_text(name)


def hit(page, *keys):
    """Press keys without waiting for the page."""
    for key in keys:
        page.keyboard.press(key)


@contextmanager
def time_stopped(page):
    """Whatever the page shows in this block, it has only just appeared."""
    page.clock.install(time=0)
    page.clock.pause_at(60)
    yield
    page.clock.resume()
    settle(page)


def test_a_double_click_marks_one_student_however_far_apart_its_halves_land(page, folder):
    page.hover("text=Clear throughout")
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    shows(page, "bob")
    assert points(folder) == [3, None, None]


def test_a_key_that_comes_as_the_next_student_appears_is_refused(page, folder):
    with time_stopped(page):
        hit(page, "1")
        shows(page, "bob")
        hit(page, "1", "x")
        expect(page.locator("#refused")).to_be_visible()
    assert points(folder) == [3, None, None]


def test_a_suspended_server_is_reported_and_keys_do_not_pile_up(page, link, folder):
    with link.held():
        hit(page, "1", "1", "2", "u", "j", "3")
        expect(page.locator("#waiting")).to_be_visible()
        hit(page, "1")
        expect(page.locator("#refused")).to_be_visible()
    settle(page)
    expect(page.locator("#waiting")).to_be_hidden()
    assert points(folder) == [3, None, None]


def test_a_mark_cannot_replace_one_that_arrived_while_it_waited(page, link, folder):
    with link.held():
        expect(page.locator("#waiting")).to_be_visible()  # the page is asking for news
        hit(page, "1")
        Marker(folder, "Omar").look().mark("names", 1)
    expect(page.locator("#toast")).to_contain_text("Your mark for ada was not saved. Omar has just given this 1")
    assert points(folder) == [1, None, None]


def test_a_mark_over_a_dead_link_says_so_and_keeps_what_was_typed(page, folder):
    with dead(page):
        press(page, "p")
        write(page, "1.5", "Enter")
        expect(page.locator("#offline")).to_be_visible()
        expect(page.locator("#toast")).to_contain_text("Your mark for ada may not have been saved.")
        expect(page.locator("#points")).to_have_value("1.5")
        press(page, "c")
        write(page, "Kept.", "Enter", "n")
        shows(page, "ada")
        expect(page.locator("#item-comments textarea")).to_have_value("Kept.")
    press(page, "n")
    assert (points(folder), comments(folder)) == ([1.5, None, None], ["Kept."])


def test_a_comment_whose_answer_was_lost_is_saved_once(page, folder):
    page.route("**/comment", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "c")
    write(page, "Once.", "Enter", "n")
    shows(page, "bob")
    assert comments(folder) == ["Once."]


def test_a_mark_whose_answer_was_lost_is_reported_as_saved_and_can_be_undone(page, folder):
    page.route("**/mark", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "1")
    expect(page.locator("#toast")).to_have_text("Saved 3 for ada.")
    shows(page, "bob")
    press(page, "u")
    assert points(folder) == NOBODY


def test_the_notice_of_a_refused_key_outlasts_the_next_mark(page, folder):
    with time_stopped(page):
        hit(page, "1")
        shows(page, "bob")
        hit(page, "2")
        page.clock.run_for(300)
        hit(page, "3")
        shows(page, "cy")
        expect(page.locator("#refused")).to_be_visible()
    assert points(folder) == [3, 0, None]


def test_an_earlier_comment_that_could_be_for_either_student_is_refused_once(page, folder):
    Marker(folder, "Omar").look("cy").comment("names", "Name it.")
    with time_stopped(page):
        hit(page, "1")
        shows(page, "bob")
        page.clock.run_for(700)
        hit(page, "Shift+Digit1")
        expect(page.locator("#refused")).to_contain_text("Press again to give it to bob.")
        assert comments(folder, "bob") == []
        hit(page, "Shift+Digit1")
    assert (comments(folder), comments(folder, "bob")) == ([], ["Name it."])


def test_text_typed_straight_after_a_click_on_a_line_is_no_command(page, link, folder):
    press(page, "1")
    with link.held():
        page.click("#line-2 .gutter")
        page.keyboard.type("unused 1")
        hit(page, "Enter")
    settle(page)
    assert (points(folder), comments(folder, "bob")) == ([3, None, None], ["unused 1"])


def test_a_slow_move_does_not_take_the_box_from_under_the_cursor(page, link, folder):
    with link.held():
        hit(page, "j")
        page.click("#item-comments textarea")
        page.keyboard.type("un")
    settle(page)
    write(page, "used", "Enter")
    shows(page, "ada")
    assert comments(folder) == ["unused"]


def test_keys_pause_when_a_regrade_takes_the_box_away(page, folder):
    press(page, "1")
    page.click("#line-2 .gutter")
    publish(folder, files={"bob": {"tip.py": PROGRAM.partition("\n")[0]}})
    expect(page.locator("#toast")).to_contain_text("Press Esc to use the keys again.")
    press(page, *"u2")
    assert points(folder) == [3, None, None]
    press(page, "Escape", "2")
    assert points(folder) == [3, 2, None]


def test_text_for_a_box_that_is_not_yet_on_screen_is_no_command(page, link, folder):
    press(page, "1", "o")
    with link.held():
        hit(page, "i", "c")
    press(page, *"u2")
    assert points(folder) == [3, None, None]


def test_only_a_plain_digit_outside_any_field_marks(page, folder):
    hit(page, "Numpad2", "Alt+Digit1", "Control+Digit1")  # NumLock is off, so the first is Down
    page.focus("#blind")
    press(page, "1")
    assert points(folder) == NOBODY
    page.locator("#blind").blur()
    page.dispatch_event("body", "keydown", {"key": "2", "code": "Numpad2"})
    settle(page)
    assert points(folder) == [2, None, None]


def test_an_undo_that_failed_is_tried_again_and_never_passed_over_unasked(page, folder):
    press(page, "1", "2")
    with dead(page):
        press(page, "u")
    expect(page.locator("#toast")).to_contain_text("The mark for bob may not have been undone.")
    page.route("**/undo", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "u", "u")
    assert points(folder) == [3, None, None]
    press(page, "2")
    Marker(folder, "Omar").look("bob").mark("names", 1)
    press(page, "u", "u")
    shows(page, "bob")
    assert points(folder) == [3, 1, None]
    page.click("text=Leave it")
    press(page, "u")
    assert points(folder) == [None, 1, None]


def test_an_undo_after_a_mark_that_failed_leaves_the_mark_before_it(page, folder):
    press(page, "1")
    with dead(page):
        press(page, "2")
    press(page, "u")
    expect(page.locator("#toast")).to_contain_text("The mark for bob got no answer, so it cannot be undone.")
    assert points(folder) == [3, None, None]


def test_points_typed_without_enter_are_saved_by_moving_on_or_stop_it(page, folder):
    page.fill("#points", "2.5")
    page.click("#steps >> text=Next")
    shows(page, "bob")
    page.fill("#points", "25")
    page.click("#steps >> text=Next")
    settle(page)
    shows(page, "bob")
    press(page, "Escape", "n")
    shows(page, "cy")
    assert points(folder) == [2.5, None, None]


def test_shift_1_saves_its_label_after_another_tab_has_reworded_that_comment(page, folder):
    omar = Marker(folder, "Omar").look("cy")
    (version,) = omar.comment("names", "First words.").json["versions"]
    press(page, "j")
    omar.comment("names", "Other words.", version=version)
    omar.look("bob").mark("secret", 1)
    expect(page.locator(".total b")).to_have_text("1")
    label = page.inner_text(".suggesting .suggestion span")
    press(page, "Shift+Digit1")
    assert comments(folder, "bob") == [label]


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_a_comment_just_after_a_mark_is_for_the_marked_student(page, link, folder, has_moved_on):
    if has_moved_on:
        with time_stopped(page):
            hit(page, "2")
            shows(page, "bob")
            hit(page, "c")
            expect(page.locator("#toast")).to_contain_text("Back at the mark that you just gave ada.")
    else:
        with link.held():
            hit(page, "2", "c")
    settle(page)
    expect(page.locator("#item-comments .whose")).to_have_text("For ada")
    write(page, "Just so.", "Enter")
    expect(page.locator("#item-comments .whose")).to_have_text("For bob")
    assert (comments(folder), comments(folder, "bob")) == (["Just so."], [])
    with link.held():
        hit(page, "1", "Shift+Digit1")
    settle(page)
    assert (comments(folder, "bob"), comments(folder, "cy")) == (["Just so."], [])


def test_a_filter_ends_when_its_chip_is_no_longer_on_show(page, folder):
    Marker(folder).look("bob").mark("names", 0)
    Marker(folder).look("bob").mark("secret", 1)
    for leave in ("s", "l"):
        page.click(".chip:has-text('Fell short')")
        shows(page, "bob")
        press(page, leave, "n")
        shows(page, "cy")
        press(page, "i")
        page.select_option("#picker", "names")
        expect(page.locator("#rail-list .row")).to_have_count(3)


def test_a_reason_comes_and_goes_with_its_override(page, link, folder):
    press(page, "h")
    with link.held():
        hit(page, "1", "r")
        page.keyboard.type("Rounded another way.")
        hit(page, "Enter")
    settle(page)
    assert comments(folder, check="total") == ["Rounded another way."]
    press(page, "x")
    assert comments(folder, check="total") == []
    press(page, "u")
    expect(page.locator("#reason")).to_have_value("Rounded another way.")
    press(page, "r", "Control+a")
    write(page, "Half right.", "Enter", "j", "r")
    write(page, "Before the mark.", "Enter", "2")
    assert [comments(folder, id, "total") for id in ("ada", "bob")] == [["Half right."], ["Before the mark."]]
