import pytest

from playgrade.play import clauses, lines_unique_to, numbers, shape, without_common


@pytest.mark.parametrize(
    ("text", "expected"),
    [("3-2", [3, 2]), ("owes -$1,200.50", [-1200.5]), ("1,2,3", [1, 2, 3]), ("only .5 left.", [0.5]), ("none", [])],
)
def test_numbers(text, expected):
    assert numbers(text) == expected


def test_shape_drops_numbers_spacing_and_whole_echoes():
    assert shape("Ann  has 12, Anna 3", "ann") == "# has #, Anna #"


def test_lines_unique_to_ignores_lines_that_differ_in_numbers():
    assert lines_unique_to("Try 2\nWarm\n", ["Try 1\nCold\n"]) == ["Warm"]


def test_clauses_part_at_punctuation_but_not_inside_numbers():
    text = "Done!Total 1,200.50, paid - thanks\n\nMore?"
    assert clauses(text) == ["Done!", "Total 1,200.50,", "paid", "thanks", "More?"]


def test_without_common_keeps_what_any_other_lacks():
    assert without_common(["Try 2", "Warm", "Near"], [["Try 1", "Warm"], ["Try 3"]]) == ["Warm", "Near"]


def test_without_common_counts_repeats():
    assert without_common(["red", "RED"], [["Red"]], str.lower) == ["RED"]
    assert without_common(["red"], []) == ["red"]
