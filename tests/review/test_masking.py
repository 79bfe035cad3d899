import random

import pytest
from msgspec.structs import replace

from playgrade.review.highlighting import highlight
from playgrade.review.masking import REDACTED, NameMask, Names
from playgrade.student import Person
from report.examples import student
from review.classes import Marker, publish

PEOPLE = [
    Person("Max Price", "4411"),
    Person("Linh Nguyễn", "552301", "ln42", email="lotus@school.example"),
    Person("Will King"),
    Person("Ana McDonald"),
    Person("O'Brien, Seán"),
    Person("王小明"),
    Person("Li Ne", "10000"),
    Person("Ginger Lower"),
]
CLASS = [replace(student(id=f"id-{at}-x"), name=person.name, members=(person,)) for at, person in enumerate(PEOPLE)]
EVERYONE = Names(CLASS)
MAX, LINH, WILL = (NameMask(EVERYONE, result) for result in CLASS[:3])


@pytest.mark.parametrize(
    ("context", "text", "shown"),
    [
        ("text", "# Partner: Linh Nguyen", "# Partner: *"),
        ("text", "NGUYEN, Linh", "*"),
        ("text", "Linh Nguye\u0302\u0303n helped", "* helped"),
        ("text", r"'Hi\nlinh helped'", r"'Hi\n* helped'"),
        ("text", "ask ln42, lotus or 552301 or lnguyen", "ask *, * or * or *"),
        ("text", "I worked with Will. By ana.", "I worked with *. By *."),
        ("text", "Will King and Sean OBrien and McDonald", "* and * and *"),
        ("text", "作者王小明写的", "作者*写的"),
        ("text", "# Partners: Jonas Berg and Ida\n# Written by Ida.", "# Partners: *\n# Written by *."),
        ("text", "Ginger helped. Thanks, ginger lower", "* helped. Thanks, *"),
        ("text", "Max wins", "* wins"),
        ("text", "see nguyenlinhhw1.py", "see *1.py"),
        ("code", "class LinhNguyen(LinhsGame, LinhGame):", "class *(LinhsGame, *Game):"),
        ("code", "linh_nguyen = linhnguyen = LINH_NGUYEN_SCORE", "* = * = *_SCORE"),
        ("code", "max_price = WillKing()", "* = *()"),
        ("path", "max/linh_blackjack.py", "*/*_blackjack.py"),
    ],
)
def test_anyone_in_the_class_is_hidden_however_the_name_is_written(context, text, shown):
    assert getattr(MAX, context)(text) == shown.replace("*", REDACTED)


@pytest.mark.parametrize(
    ("context", "text"),
    [
        ("text", "Will you draw a King? The Price will be max 10000, or 1000000, on line 4411."),
        ("text", r"It is an a, or a banana: \U00002600"),
        ("text", "Lower! Add less ginger."),
        ("text", "Your partner: The Dragon. It was made by hand."),
        ("code", "max_price = max(MAX_TRIES, king.price, Price, line)"),
        ("path", "king/max_line.py"),
    ],
)
def test_ordinary_words_stay_readable(context, text):
    assert getattr(LINH, context)(text) == text


def test_the_variable_that_a_string_is_given_to_says_that_it_is_a_name():
    lines = highlight('__author__ = "Jonas Berg"\npartner = "Will"\ncard = "King"', "a.py", LINH)
    assert [text for line in lines for colour, text in line if colour == "string"] == [
        f'"{word}"' for word in (REDACTED, REDACTED, "King")
    ]


def test_an_authors_ordinary_name_stays_in_code():
    assert MAX.code("MAX_TRIES = max(1, 2)") == "MAX_TRIES = max(1, 2)"
    assert WILL.text("# Will will win") == f"# {REDACTED} will win"


@pytest.mark.parametrize(
    ("edited", "saved"),
    [
        ("* and * share the whole loop.", "Linh and Ana share the whole loop."),
        ("and * share a loop.", "and Ana share a loop."),
        ("They share a loop: * and *", "They share a loop: Linh and Ana"),
        ("Reworded.", "Reworded."),
    ],
)
def test_a_comment_that_is_changed_while_hidden_keeps_its_names(edited, saved):
    assert MAX.restore(edited.replace("*", REDACTED), "Linh and Ana share a loop.") == saved


def test_hiding_and_restoring_gives_any_text_back():
    chance = random.Random(1)
    parts = ["Linh", "nguyen", "Max", "王小明", " ", "_", ", ", "\n", "é", "7301234", "a@b.cd", ".py", "by "]
    for _ in range(300):
        text = "".join(chance.choices(parts, k=chance.randrange(12))) + " \u2022 end"
        assert "Linh " not in MAX.text(text)
        assert MAX.restore(MAX.text(text) + " More.", text) == text + " More."


def test_the_order_of_a_group_or_of_the_shares_says_nothing_of_the_names(tmp_path):
    marker = Marker(publish(tmp_path, ["ada", "bob", "cy", "dee", "eve"]))
    keys = sorted(student["key"] for student in marker.get("class")["students"])
    marker.post("shares", kind="student", transfers=[{"ids": keys[::-1], "owner": "", "to": "Noor"}])
    assert marker.get("overview", blind=1)["failures"][0]["students"] == keys
    assert list(marker.get("class", blind=1)["shares"]["student"]) == keys
