import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playgrade.text.pattern_words import like

UNREADABLE = "of the form that is asked for"


@pytest.mark.parametrize(
    ("pattern", "phrase"),
    [
        (r"(?i).*(game|black_?jack|table).*", 'like "game", "blackjack" or "table"'),
        (r"Total:\s*\$?\d+", 'like "Total: <number>"'),
        (r"(?i)\b(won|wins?)\b", 'like "won" or "win"'),
        (r"[Hh]ello, \w+!", 'like "Hello, <word>!"'),
        (r"test_.*", 'like "test_..."'),
        (r"^-{3,} [1-6][^x]$", 'like "--- <1 to 6><character>"'),
        (r"[a-c]|d|e|f|g|h|i", 'like "<a to c>", "d", "e", "f", "g", "h" and so on'),
        (r"^\s*$", UNREADABLE),
        (r"(?=.*a)(?=.*b)", UNREADABLE),
        (r"\p{L}+", UNREADABLE),
        (r"[[:alpha:]]+", UNREADABLE),
        (r"((a{999}){999}){999}", UNREADABLE),
    ],
)
def test_a_pattern_is_put_in_words(pattern, phrase):
    assert like(pattern) == phrase


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"ab|()[]*+?.^$- ", r"\d", r"\s", "{2,}", "(?i)", "(?!", r"\1"]), max_size=12))
def test_any_pattern_gets_a_short_phrase(parts):
    phrase = like("".join(parts))
    assert phrase == UNREADABLE or (phrase.startswith('like "') and len(phrase) < 800)
