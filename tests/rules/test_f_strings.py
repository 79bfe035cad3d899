import pytest

from playgrade.verdict import Decided

START = 'name = input("Name? ")\nprint(f"Hello {name}")\n'


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('input("Nuts or berries, " + name)', [3]),
        ('line = "Score: " + str(3)\nprint(line)', [3]),
        ('def title():\n    return "Sir " + name\nprint(title())', [4]),
        ('def main():\n    print("Bye " + name)', [4]),
        ('def unused():\n    print("Bye " + name)', []),
        ('print(f"A long message, {name}, " + "on two lines")', []),
        ('print("=" * 20 + "=")\nprint(len(name) + 1)', []),
    ],
)
def test_only_output_that_is_joined_with_plus_is_blamed(lines, code, expected):
    assert lines("f-strings", START + code) == expected


def test_some_f_string_must_hold_a_value(lines):
    assert lines("f-strings", 'print(f"Hello")') == [None]


@pytest.mark.parametrize("code", [START + 'print("Bye {}".format(name))', 'print("Hello", input())'])
def test_other_ways_to_build_output_go_to_a_person(lines, code):
    with pytest.raises(Decided) as decided:
        lines("f-strings", code)
    assert decided.value.verdict.status == "review"
