"""Words and what they mean, kept as data so that a course can extend or translate them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import tomli


class Mention(NamedTuple):
    meaning: str
    start: int
    end: int


class Lexicon:
    """Each meaning has a list of regular expressions, which match whole words in any letter case."""

    def __init__(self, meanings: Mapping[str, Iterable[str]]) -> None:
        self._patterns = {
            meaning: re.compile(rf"(?<!\w)(?:{'|'.join(phrases) or '(?!)'})(?!\w)", re.IGNORECASE)
            for meaning, phrases in meanings.items()
        }

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        """Read a TOML file of `meaning = ["pattern", ...]`."""
        meanings = tomli.loads(path.read_text(encoding="utf-8-sig"))
        for meaning, phrases in meanings.items():
            if not isinstance(phrases, list) or not all(isinstance(phrase, str) for phrase in phrases):
                raise ValueError(f"{path.name}: `{meaning}` must be a list of strings")
        return cls(meanings)

    def says(self, meaning: str, text: str) -> bool:
        return self._patterns[meaning].search(_plain_quotes(text)) is not None

    def mentions(self, text: str, *meanings: str) -> list[Mention]:
        """Where the text has these meanings, in order. Of two that overlap, the longer counts."""
        text = _plain_quotes(text)
        found = [Mention(each, *match.span()) for each in meanings for match in self._patterns[each].finditer(text)]
        kept: list[Mention] = []
        for mention in sorted(found, key=lambda each: each.start - each.end):
            if all(mention.end <= other.start or other.end <= mention.start for other in kept):
                kept.append(mention)
        return sorted(kept, key=lambda each: each.start)


def _plain_quotes(text: str) -> str:
    return text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
