"""The page of similar hand-ins: what its routes say, and how it behaves in a browser."""

import json

import pytest
from msgspec.structs import replace

from playgrade.review import similar
from playgrade.similarity.comparison import ALL_ALIKE, Options
from playgrade.student import Person
from report.examples import checked, game
from review.browsing import expect, press, settle, showing
from review.classes import Marker
from similarity.programs import DISGUISED_SHOP, SHOP, class_of, independent, others
from support import write_files

SIGNED = "# Written by Will Okafor <b>for</b> the shop lab: (D)ouble\n"
NAMES = {"ada": "Will Okafor", "bob": "Marta Lindqvist"}


def failed(message):
    return checked("total", "fail", message, transcript=game((None, "Bill? ")))


def copied_class(folder):
    programs = {"ada": SIGNED + SHOP, "bob": SIGNED + DISGUISED_SHOP, "cy": independent(50), "di": independent(50)}
    details = {id: {"name": name, "members": (Person(name, id),)} for id, name in NAMES.items()}
    for each in details.values():
        each["checks"] = (failed("It charged 7, not 9."), replace(failed("It never ends."), id="ends"))
    usual = [failed("It charged nothing."), replace(failed("It never ends."), id="ends")]
    return class_of(folder, programs | others(4), details=details, checks=usual)


def shop_pair(marker, **query):
    views = (marker.get(f"similar/{pair['key']}", **query) for pair in marker.get("similar", **query)["pairs"])
    return next(view for view in views if "recieve" in json.dumps(view))


def text_of(line):
    return "".join(text for _, text in line["pieces"]).strip()


def test_matching_statements_are_twinned_whatever_their_order(tmp_path):
    twins = {}
    for side in shop_pair(Marker(copied_class(tmp_path)))["sides"]:
        for line in side["files"][0]["lines"]:
            twins.setdefault((line["passage"], line["statement"]), set()).add(text_of(line))
    assert {"purse -= paid", "gold = gold - cost"} in twins.values()
    assert {"return max(offer, price // 2)", "return max(bid, p // 2)"} in twins.values()
    assert {"import random", "# the keeper is grumpy on odd days"} <= twins[0, 0]


def test_oddities_are_what_few_others_share(tmp_path):
    view = shop_pair(Marker(copied_class(tmp_path)))
    assert [(each["kind"], each["text"], each["others"]) for each in view["oddities"]] == [
        ("misspelling", "recieve", 0),
        ("wrong answer", "Title of total: It charged 7, not 9.", 0),
        ("comment", SIGNED[2:-1], 0),
    ]
    for side, (file, line) in zip(view["sides"], view["oddities"][0]["places"], strict=True):
        assert "recieve" in text_of(side["files"][file]["lines"][line - 1])


def test_hidden_names_are_nowhere_and_the_aliases_are_the_marking_pages(tmp_path):
    marker = Marker(copied_class(tmp_path))
    view = shop_pair(marker, blind=1)
    sent = json.dumps([view, marker.get("similar", blind=1)]).lower()
    assert [name for name in ("okafor", "marta", "lindqvist", "by will", '"ada"', '"bob"') if name in sent] == []
    names = {row["key"]: row["name"] for row in marker.get("class")["students"]}
    aliases = {names[row["key"]]: row["name"] for row in marker.get("class", blind=1)["students"]}
    assert [side["name"] for side in view["sides"]] == [aliases[side["name"]] for side in shop_pair(marker)["sides"]]


def test_a_long_program_is_shown_in_part(tmp_path, monkeypatch):
    monkeypatch.setattr(similar, "MAX_LINES", 20)
    files = [side["files"][0] for side in shop_pair(Marker(copied_class(tmp_path)))["sides"]]
    assert sorted((len(file["lines"]), file["leftOut"]) for file in files) == [(20, 15), (20, 22)]


@pytest.mark.slow
def test_a_marker_looks_through_the_pairs_and_changes_nothing(page, tmp_path):
    with showing(page, copied_class(tmp_path)):
        before = Marker(tmp_path).get("class")
        press(page, "s")
        place = page.url
        page.click("#show-similar")
        expect(page.locator("#pairs .row")).to_have_count(2)
        page.click("#pairs .row:has-text('Marta')")
        expect(page.locator("#oddities")).to_contain_text("<b>for</b>")
        page.click("#oddities >> text=recieve")
        expect(page.locator(".pointed")).to_contain_text(["recieve", "recieve"])
        page.click(".match:has-text('purse -= paid')")
        one, twin = (page.locator(f".current:has-text('{text}')") for text in ("purse -= paid", "gold - cost"))
        assert one.bounding_box()["y"] == pytest.approx(twin.bounding_box()["y"], abs=2)
        press(page, "n", "1", "b")
        expect(twin).to_have_count(0)
        expect(page.locator(".side h3")).to_contain_text(["Student", "Student"])
        assert "Okafor" not in page.content() and "Marta" not in page.content()
        page.click("#back")
        expect(page.locator("#blind")).to_be_checked()
        settle(page)
        assert (page.url, Marker(tmp_path).get("class")) == (place, before)


@pytest.mark.slow
def test_the_page_shows_starter_code_and_an_earlier_term_and_follows_a_regrade(page, tmp_path):
    starter = independent(70, functions=1)
    write_files(tmp_path, {"starter.py": starter})
    then = class_of(tmp_path / "then", {"zed": starter + SHOP}, details={"zed": {"name": "Zed Quimby"}})
    now = class_of(tmp_path / "now", {"ada": f"# from Quimby\n{starter}{DISGUISED_SHOP}"})
    with showing(page, now, hide_names=True, similar=Options([tmp_path / "starter.py"], [then])) as address:
        page.goto(f"{address}similar")
        expect(page.locator(".side h3")).to_have_text(["Student 1", f"Student 1 in {then}"])
        expect(page.locator(".given")).to_have_count(2 * starter.count("\n"))
        assert "Quimby" not in page.content()
        class_of(now, {"ada": "print(1)", "bob": "print(1)"})
        page.reload()
        expect(page.locator("#pairs")).to_contain_text(ALL_ALIKE)
        expect(page.locator("#pair")).to_be_hidden()
