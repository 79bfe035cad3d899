"""Words and what they mean, kept as data so that a course can extend or translate them."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import tomli

from playgrade.text.caching import cache_when_short

# A phrase may not begin or end inside a word. A sign or an emoji may touch one.
_EDGE = r"(?!(?<=\w)\w)"
_cached = cache_when_short(entries=1024, max_length=500)


class Mention(NamedTuple):
    meaning: str
    start: int
    end: int


class Lexicon:
    """Each meaning has a list of regular expressions, which match whole words in any letter case."""

    def __init__(self, meanings: Mapping[str, Iterable[str]]) -> None:
        self._phrases = {meaning: tuple(phrases) for meaning, phrases in meanings.items()}
        self._patterns = {}
        self._cached_search, self._cached_find = _cached(self._search), _cached(self._find)
        for meaning, phrases in self._phrases.items():
            try:
                self._patterns[meaning] = _whole_words("|".join(phrases) or "(?!)")
            except re.error as error:
                raise ValueError(f"`{meaning}` has an entry that is not a regular expression: {error.msg}") from None

    @classmethod
    def load(cls, path: Path, base: "Lexicon | None" = None) -> "Lexicon":
        """Read a TOML file of `meaning = ["pattern", ...]`. Its lists are added to those of `base`."""
        try:
            meanings = tomli.loads(path.read_text(encoding="utf-8-sig"))
            for meaning, phrases in meanings.items():
                if not isinstance(phrases, list) or not all(isinstance(phrase, str) and phrase for phrase in phrases):
                    raise ValueError(f"`{meaning}` must be a list of strings, none of them empty")
            return base.extended(meanings) if base else cls(meanings)
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from None

    def extended(self, meanings: Mapping[str, Iterable[str]]) -> "Lexicon":
        """A lexicon with these phrases as well."""
        added = {meaning: (*self._phrases.get(meaning, ()), *phrases) for meaning, phrases in meanings.items()}
        return Lexicon(self._phrases | added)

    def says(self, meaning: str, text: str) -> bool:
        """Whether the text has a phrase of this meaning."""
        return self._cached_search(text, meaning)

    def mentions(self, text: str, *meanings: str) -> list[Mention]:
        """Where the text has these meanings, in order. Of two that overlap, the longer counts."""
        return list(self._cached_find(text, meanings))

    def says_only(self, text: str, *meanings: str) -> bool:
        """Whether the text has no words but those of these meanings. Numbers and signs do not count."""
        return not re.search(r"[^\W\d_]", self.replace(text, *meanings))

    def replace(self, text: str, *meanings: str, by: str = "") -> str:
        """The text with `by` in place of each mention of these meanings."""
        for mention in reversed(self.mentions(text, *meanings)):
            text = text[: mention.start] + by + text[mention.end :]
        return text

    def _search(self, text: str, meaning: str) -> bool:
        return self._patterns[meaning].search(_plain_quotes(text)) is not None

    def _find(self, text: str, meanings: tuple[str, ...]) -> list[Mention]:
        text = _plain_quotes(text)
        found = [
            Mention(meaning, *match.span())
            for meaning in meanings
            if self._patterns[meaning].search(text)
            for phrase in self._phrases[meaning]
            for match in _whole_words(phrase).finditer(text)
        ]
        kept, taken = [], bytearray(len(text))
        for mention in sorted(found, key=lambda each: each.start - each.end):
            if not any(taken[mention.start : mention.end]):
                taken[mention.start : mention.end] = b"\1" * (mention.end - mention.start)
                kept.append(mention)
        return sorted(kept, key=lambda each: each.start)


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{_EDGE}(?:{pattern}){_EDGE}", re.IGNORECASE)


def _plain_quotes(text: str) -> str:
    return text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
