"""A hand-in's code, as far as it takes to point at a line. It reads tokens, so Python 2 files work too."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from playgrade.analysis.statements import READERS, Statement, end_of_block, headers_above, statements_of
from playgrade.scratch_project import Listing
from playgrade.source import Source
from playgrade.verdict import SourceLine

MAX_WORDS_MATCHED = 30

Site = tuple[str, int]
"""A file and a line of it."""


@dataclass(frozen=True)
class Place:
    """A statement in its file."""

    source: Source
    index: int

    @cached_property
    def statement(self) -> Statement:
        return statements_of(self.source)[self.index]

    @property
    def keyword(self) -> str:
        return self.statement.words[0]

    @property
    def site(self) -> Site:
        return self.source.name, self.statement.lines.start

    @cached_property
    def headers(self) -> list["Place"]:
        """The blocks around it, from the innermost out to its `def`."""
        return [Place(self.source, at) for at in headers_above(statements_of(self.source), self.index)]

    @cached_property
    def block(self) -> list["Place"]:
        """The statement, and all that is indented under it."""
        return [
            Place(self.source, at) for at in range(self.index, end_of_block(statements_of(self.source), self.index))
        ]

    @property
    def function(self) -> "Place | None":
        return next((header for header in self.headers if header.keyword == "def"), None)

    @property
    def loops(self) -> list["Place"]:
        """The loops that it is in, innermost first. A loop's own header counts as inside it."""
        return [each for each in (self, *self.headers) if each.keyword in ("while", "for")]

    @property
    def asks(self) -> bool:
        return any(not READERS.isdisjoint(each.statement.words) for each in self.block)


class Code:
    """The statements of all of a hand-in's files. A Scratch project has lines, and no statements."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources
        self.places = [
            Place(source, index)
            for source in sources.values()
            if not isinstance(source, Listing)
            for index in range(len(statements_of(source)))
        ]
        self._by_site = {(place.source.name, line): place for place in self.places for line in place.statement.lines}

    def at(self, site: Site) -> Place | None:
        return self._by_site.get(site)

    def among(self, sites: Iterable[Site]) -> list[Place]:
        """Return the statements on these lines, in the order of the source."""
        found = {place.site: place for place in map(self.at, sites) if place}
        return [found[site] for site in sorted(found)]

    def text_at(self, site: Site) -> str:
        """Return the whole statement that covers a line, or else the line."""
        place, source = self.at(site), self._sources.get(site[0])
        lines = place.statement.lines if place else range(site[1], site[1] + 1)
        return "\n".join(source.lines[max(lines.start - 1, 0) : lines.stop - 1]) if source else ""

    def quote(self, site: Site, note: str) -> Iterator[SourceLine]:
        """Yield the line as evidence, if it is one of the hand-in's."""
        if site[0] in self._sources and site[1] > 0:
            yield self._sources[site[0]].quote(site[1], note)

    def origin(self, text: str, printed_at: Site, ran: Iterable[Site]) -> Site:
        """Return where a printed text is spelt out.

        That is a better line than the `print` in a helper, or one that prints a variable.
        """
        wanted = _words(text)[:MAX_WORDS_MATCHED]

        def shared(site: Site) -> int:
            size = SequenceMatcher(None, _words(self.text_at(site)), wanted, autojunk=False).find_longest_match().size
            return size if size >= min(2, len(wanted)) else 0

        candidates = dict.fromkeys(place.site if (place := self.at(site)) else site for site in sorted(ran))
        return max([printed_at, *candidates], key=shared)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", re.sub(r"\\[nt]", " ", text))
