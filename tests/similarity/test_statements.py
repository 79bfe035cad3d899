"""What the shapes of statements keep, and what they leave out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playgrade.similarity.fingerprints import fingerprint
from playgrade.similarity.statements import statements_of, wording_of
from similarity.programs import SHOP


def hashes(text):
    return set(fingerprint([statements_of(text)]).hashes)


def shapes(text):
    return [statement.shape for statement in statements_of(text)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("total = price * 2", "sum = (cost\n  * 3)  # doubled"),
        ("n: int = m", "n = m"),
        ("def f(a: dict[str, int], b: int = 1) -> None:", "def g(x, y=1):"),
        ("n = n + step", "n += step"),
        ("self.n = self.n - 1", "self.n -= 1"),
        ("print(f'You have {n:3} left')", "print('Left: ' + str(n))"),
        ("print('{} left'.format(n))", 'print "%d to go" % n'),
        ("name = input('Name? ')", "name = raw_input('Who? ')"),
        ("if a: b = 1; c = 2", "if a:\n\tb = 1\n\tc = 2"),
        ("a = b + \\\n  2", "a = b + 2"),
        ('import os\n"""Two\nlines."""\na = b', "a = b"),
        ("print('Hello')\nunused = 0\nprint()\na = b", "a = b"),
        ("if a > 3 and 'x' == b:", "if not (3 < a and b == 'x'):"),
        ("a = f(1\nb = 2", "a = f(1)\nb = 2"),
        ("a = 'open\nb = a", "a = 'shut'\nb = a"),
    ],
)
def test_other_words_and_layout_have_the_same_shape(one, other):
    assert shapes(one) == shapes(other) != []


@pytest.mark.parametrize(
    ("one", "other"),
    [("a = len(b)", "a = max(b)"), ("a.append(b)", "a.remove(b)"), ("a += 1", "a -= 1"), ("if a:", "while a:")],
)
def test_other_work_has_another_shape(one, other):
    assert shapes(one) != shapes(other)


def test_it_matters_which_names_are_the_same():
    assert hashes("a = b + c\nd = a * b") == hashes("w = x + y\nz = w * x") != hashes("a = b + c\nd = c * c")


def test_lines_are_counted_through_strings_and_brackets():
    text = 'a = """1\n2"""\n\nb = [\n  1,\n]\n# note\nc = a + b'
    assert [(each.first_line, each.last_line) for each in statements_of(text)] == [(1, 2), (4, 6), (8, 8)]
    assert {("text", "2", 2), ("comment", "note", 7), ("name", "c", 8)} <= set(wording_of(text))


PIECES = [*"()[]{}:;,.=+'\"\\#\n\t 1x\0\u00e9\u00b2", '"""', "'''", "def ", "if ", "print", "f'{", "->", "\n    "]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_and_spoils_nothing_before_it(text):
    lines = [line for each in statements_of(text) for line in (each.first_line, each.last_line)]
    assert lines == sorted(lines) and all(1 <= line <= text.count("\n") + 2 for line in lines)
    assert all(line <= text.count("\n") + 1 for _, _, line in wording_of(text))
    assert hashes(SHOP) <= hashes(SHOP + text)
