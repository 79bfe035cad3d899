import re
import string
import time
from random import Random

from playgrade.compare.inference.expressions import (
    any_letter,
    date_format,
    either,
    literal,
    optional,
    shape_of,
    tamed,
    unwrapped,
    whole_numbers,
)
from playgrade.text.patterns import Pattern


def texts(random, count=300):
    alphabet = string.punctuation + "abcXYZ019 é"
    return ["".join(random.choices(alphabet, k=random.randint(1, 8))) for _ in range(count)]


def test_a_range_matches_its_numbers_and_no_others():
    random = Random(1)
    for _ in range(200):
        least, greatest = sorted(random.randint(0, random.choice((12, 120, 1200))) for _ in range(2))
        pattern = re.compile(whole_numbers(least, greatest))
        assert [each for each in range(1300) if pattern.fullmatch(str(each))] == list(range(least, greatest + 1))


def test_any_text_stays_text():
    lines = texts(Random(2))
    for one, other in zip(lines, reversed(lines), strict=True):
        both = either([literal(one), literal(other)])
        assert all(re.fullmatch(unwrapped(both), each) for each in (one, other))
        assert re.fullmatch(optional(both) + "!", "!")
        assert re.fullmatch(shape_of(one), one)
        assert set(re.findall(f"[{any_letter(one)}]", string.printable + "é")) == set(one)


def test_what_is_drawn_from_a_tamed_expression_matches_the_solutions_own():
    random = Random(3)
    atoms = [r"\d", r"\w", ".", r"\s", "[A-F]", "[^,]", r"\.", "x", "(am|pm)", r"(?:-\d)", r"[\]+]", r"\("]
    for _ in range(200):
        pieces = (random.choice(atoms) + random.choice(("", "+", "*", "?", "+?", "{2}")) for _ in range(3))
        own = f"^{''.join(pieces)}$"
        assert re.search(own, Pattern(tamed(own)).draw(random)), own


def test_what_is_drawn_from_a_date_format_can_be_read_by_it():
    random = Random(4)
    for _ in range(200):
        text = random.choice("/.- ").join(random.sample(["%Y", random.choice(["%m", "%B", "%b"]), "%H", "%M"], 3))
        assert time.strptime(Pattern(date_format(text)).draw(random), text)
