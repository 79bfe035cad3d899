import random

import pytest

from playgrade.play.contrast import numbers
from playgrade.text.printed_numbers import read_figures


def meanings(text, **options):
    figures = read_figures(text, **options)
    return tuple({number for figure in figures for number in getattr(figure, kind)} for kind in ("sure", "doubtful"))


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("$1,234.50", 1234.5),
        ("1.234,50 €", 1234.5),
        ("1 234,5", 1234.5),
        ("1\u202f234", 1234),
        ("CHF 1'234.50", 1234.5),
        ("1,23,456", 123456),
        ("117,5", 117.5),
        ("1e5", 100_000),
        ("\u0661\u0662\u066b\u0665", 12.5),
        ("[100,200,300]", 200),
        ("10,100,1000", 100),
        ("is-10.0", -10),
        ("温度是-10.0", -10),
        ("so...-10", -10),
        ("\u201310", -10),
        ("-R$ 10,50", -10.5),
        ("minus 10", -10),
        ("-USD 5", -5),
    ],
)
def test_what_a_reader_would_take_it_for(text, number):
    assert number in meanings(text, prints_dashes=False)[0]


@pytest.mark.parametrize(
    ("text", "number"),
    [("1.234", 1234), ("3,142", 3.142), ("100,200", 200), ("1 234", 1234), ("- 10", -10), ("($10)", -10), ("P-1", -1)],
)
def test_what_it_means_only_in_some_convention(text, number):
    sure, doubtful = meanings(text)
    assert number in doubtful - sure


@pytest.mark.parametrize(("text", "number"), [("is-10", 10), ("3-2", -2), ("11.8", 118), ("1180", 118)])
def test_what_it_cannot_mean(text, number):
    assert number not in set.union(*meanings(text, prints_dashes=False))


def test_any_text_is_read_and_pythons_own_formats_mean_their_value():
    chance = random.Random(1)
    for _ in range(2000):
        read_figures("".join(chance.choices("0123456789..,, -e'_()$x\u0663\u066b", k=12)))
        text = format(chance.uniform(-1, 1) * 10 ** chance.randrange(9), chance.choice([",.2f", ".3f", ",.0f", "g"]))
        assert meanings(f"It is {text}.")[0] == set(numbers(text)) == {float(text.replace(",", ""))}
