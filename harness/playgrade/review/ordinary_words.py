"""Tells which names are also ordinary words, which a marker must still be able to read."""

import builtins
import keyword
from functools import cache
from pathlib import Path

from spellchecker import SpellChecker

# Uses in the spelling dictionary's corpus, where "lower" has 64,000, "emily" 14,000 and "maria" 1,700.
MIN_ORDINARY_USES = 30_000
MIN_FAMILIAR_USES = 4_000
# Rarer words that games and programs use, and short ones that are parts of many names.
LISTED = Path(__file__).with_name("ordinary_words.txt")


def is_ordinary(*words: str) -> bool:
    """Whether these words, given in lower case, are all more likely words than names, even with a capital."""
    return _vocabulary()[0].issuperset(words)


def is_familiar(word: str) -> bool:
    """Whether this is more likely a word than a name, where it has no capital."""
    return word in _vocabulary()[1]


@cache
def _vocabulary() -> tuple[set[str], set[str]]:
    uses = SpellChecker().word_frequency.dictionary
    listed = (*LISTED.read_text(encoding="utf-8").split(), *keyword.kwlist, *dir(builtins))
    familiar = {word for word, count in uses.items() if count >= MIN_FAMILIAR_USES}
    return {*map(str.casefold, listed), *(word for word in familiar if uses[word] >= MIN_ORDINARY_USES)}, familiar
