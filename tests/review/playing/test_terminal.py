"""The terminal in a real browser."""

import pytest

from playgrade.store.mark_log import MarkLog
from review.browsing import Link, dead, expect, press, showing

pytestmark = pytest.mark.slow


def answered(page):
    page.wait_for_selector("#terminal[aria-busy=false]")


def play(page):
    press(page, "i", "t")
    answered(page)


def type_lines(page, *lines):
    page.keyboard.type("".join(f"{line}\n" for line in lines))
    answered(page)


def screen(page):
    return page.locator("#terminal .screen")


def test_no_key_typed_in_the_terminal_marks_even_after_the_game_has_ended(page, folder, games):
    with showing(page, folder, games=games):
        play(page)
        type_lines(page, "1 unused jk?")
        expect(screen(page)).to_contain_text("You said 1 unused jk?")
        page.keyboard.press("Control+d")
        expect(page.locator("#terminal .status")).to_contain_text("EOFError")
        type_lines(page, "1", "2")
        page.click("#terminal .status")
        page.keyboard.type("3j")
        page.click("text=Take back")
        answered(page)
        page.keyboard.press("Shift+Tab")
        press(page, "1", "j")
        expect(page.locator("#terminal .status")).to_contain_text("Type an answer")
        assert not MarkLog(folder).edits()
        press(page, "Escape", "1")
        assert len(MarkLog(folder).edits()) == 1
        expect(page.locator(".who h2")).to_have_text("Bob Stone")
        expect(page.locator("#terminal")).to_be_hidden()


def test_the_terminal_keeps_the_keys_through_a_click_on_the_code_and_the_browsers_back(page, folder, games):
    with showing(page, folder, games=games):
        press(page, "i", "j", "t")
        page.go_back()
        expect(page.locator("#terminal header b")).to_contain_text("Ada Quill")
        press(page)
        page.click("#line-2 code")
        type_lines(page, "1")
        expect(screen(page)).to_contain_text("You said 1")
        expect(page.locator("#terminal .status")).to_contain_text("Colours, pauses and cleared screens are not shown.")
        page.go_back()
        expect(page.locator("#overview")).to_be_visible()
        press(page, *"is1")
        expect(page.locator("#toast")).to_contain_text("Press Esc to use the keys again.")
        assert not MarkLog(folder).edits()
        press(page, "Escape", "i")
        expect(page.locator("#terminal .return")).to_be_visible()
        press(page, "1")
        assert len(MarkLog(folder).edits()) == 1


def test_a_transcript_is_carried_on_and_its_names_are_hidden(page, folder, games):
    with showing(page, folder, games=games):
        press(page, "i")
        page.click("text=Carry on")
        type_lines(page, "hello")
        expect(screen(page)).to_contain_text("Ada Quill and LinhNguyenMove? rollRolled 4Move? helloYou said hello")
        page.check("#terminal >> text=Draws")
        expect(page.locator("#terminal .draw")).to_have_text("random: randint from 1 to 1000000 gave 4")
        press(page, "Escape", "b")
        expect(screen(page)).to_contain_text("Dice, by \u2022\u2022\u2022\u2022 and \u2022\u2022\u2022\u2022Move?")
        assert not [name for name in ("Ada", "Quill", "Linh") if name in page.content()]
        page.click("text=New game")
        type_lines(page, "flood")
        expect(screen(page)).to_contain_text("earlier lines left out<b>again</b>")
        expect(page.locator("#terminal .status")).to_contain_text("prints without end")


def test_on_a_slow_link_lines_wait_their_turn_and_on_a_dead_one_they_are_kept(page, folder, games):
    link = Link()
    with showing(page, folder, games=games, link=link):
        press(page, "i")
        with link.held():
            page.click("button.play")
            page.keyboard.type("1\nu\n")
            expect(page.locator("#terminal .unanswered .typed")).to_have_text(["1", "u"])
        expect(screen(page)).to_contain_text("Move? 1You said 1Move? uYou said u")
        with dead(page):
            type_lines(page, "2")
            expect(page.locator("#terminal .status")).to_contain_text("The server does not answer")
        type_lines(page, "")
        # This time the line arrives, and its answer is lost.
        page.route("**/type?*", lambda route: (route.fetch(), route.abort()), times=1)
        type_lines(page, "3")
        expect(page.locator("#terminal .status")).to_contain_text("The server does not answer")
        type_lines(page, "")
        expect(page.locator("#terminal .typed")).to_have_text(["1", "u", "2", "3"])
        expect(screen(page)).to_contain_text("You said 3")
        assert not MarkLog(folder).edits()


def test_a_late_move_to_the_next_student_does_not_take_the_keys_from_the_terminal(page, folder, games):
    link = Link()
    with showing(page, folder, games=games, link=link):
        play(page)
        press(page, "Escape")
        with link.held():
            page.keyboard.press("j")
            page.click("#terminal .screen")
        expect(page.locator("#toast")).to_contain_text("The page stayed with Ada Quill")
        type_lines(page, "1")
        expect(screen(page)).to_contain_text("You said 1")
        assert not MarkLog(folder).edits()
