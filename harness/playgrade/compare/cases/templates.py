"""Cuts each line of the reference's output into its own words and the holes that hold numbers or computed text."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from playgrade.compare.expected import HOLE
from playgrade.compare.tokens import Line, Token

MAX_TEMPLATES_A_SITE = 24  # past this, a line's words are put together like digits, and are values

Template = tuple[str, ...]


@dataclass(frozen=True)
class Split:
    """One printed line. A drawing's row has neither words nor holes."""

    line: Line
    template: Template  # its words, with HOLE for each run of other tokens
    holes: tuple[tuple[Token, ...], ...]

    @property
    def wording(self) -> str:
        """The line with HOLE in place of each hole."""
        text = self.line.text
        for hole in reversed(self.holes):
            text = text[: hole[0].start] + f" {HOLE} " + text[hole[-1].start + len(hole[-1].text) :]
        return " ".join(text.split())

    def span(self, hole: int) -> str:
        """Return a hole's text, with the marks that touch it."""
        text, tokens = self.line.text, self.holes[hole]
        start, end = tokens[0].start, tokens[-1].start + len(tokens[-1].text)
        before, after = re.search(r"[^\w\s:=]*$", text[:start]), re.match(r"[^\w\s]*", text[end:])
        return (before[0] if before else "") + text[start:end] + (after[0] if after else "")


@dataclass(frozen=True)
class Printed:
    """The lines of one reply, and the tokens of each line that had been typed by then."""

    lines: Sequence[Line]
    typed: Sequence[Sequence[Token]]


class Splitter:
    """Learns from many replies which words are the reference's own."""

    def __init__(self, replies: Sequence[Printed], vocabulary: Collection[str]) -> None:
        self._vocabulary = set(vocabulary)
        self._usual: set[Template] = set()
        self._computed: dict[tuple[Hashable, Template], str] = {}
        self._learn_usual(replies)
        self.items = self._words_used_as_values([self.split(reply) for reply in replies])
        if self.items:
            self._vocabulary -= self.items
            self._learn_usual(replies)
        self._computed = _computed_text([(split, reply) for reply in replies for split in self.split(reply)])

    def split(self, reply: Printed) -> list[Split]:
        splits = (self._split_line(line, self._typed_own_words(line, reply)) for line in reply.lines)
        return list(map(self._with_chance_words_as_values, splits))

    def _with_chance_words_as_values(self, split: Split) -> Split:
        """Computed text may happen to be a string of the reference's, as a letter is that it gives to `ord`."""
        tokens = split.line.tokens
        for (site, template), computed in self._computed.items():
            if site == split.line.site and template != split.template:
                start = template.index(HOLE)
                inside = tokens[start : max(0, len(tokens) - (len(template) - start - 1))]
                own = (token.text for token in inside if token.key in self._vocabulary)
                are_pieces = all((len(word) == 1 or word.isupper()) and word in computed for word in own)
                if are_pieces and (cut := self._cut(split.line, inside)).template == template:
                    return cut
        return split

    def _learn_usual(self, replies: Sequence[Printed]) -> None:
        clean = (line for reply in replies for line in reply.lines if not self._typed_own_words(line, reply))
        self._usual = {self._cut(line, ()).template for line in clean}

    def _typed_own_words(self, line: Line, reply: Printed) -> list[Token]:
        typed = {token.key for tokens in reply.typed for token in tokens}
        return [token for token in line.tokens if token.key in typed and token.key in self._vocabulary]

    def _split_line(self, line: Line, doubtful: list[Token]) -> Split:
        """Cut a line. A typed word that the reference also has is a value, if that makes the line a usual one."""
        as_it_stands = self._cut(line, ())
        if doubtful and as_it_stands.template not in self._usual:
            for values in (doubtful, *([*doubtful[:at], *doubtful[at + 1 :]] for at in range(len(doubtful)))):
                if (split := self._cut(line, values)).template in self._usual:
                    return split
        return as_it_stands

    def _cut(self, line: Line, values: Collection[Token]) -> Split:
        template: list[str] = []
        holes = []
        for is_word, tokens in groupby(line.tokens, lambda each: each.key in self._vocabulary and each not in values):
            if is_word:
                template += [token.text for token in tokens]
            else:
                template.append(HOLE)
                holes.append(tuple(tokens))
        return Split(line, tuple(template), tuple(holes))

    def _words_used_as_values(self, replies: Sequence[Sequence[Split]]) -> set[str]:
        """Return the words that stand as items of a list, as "Fizz" does among numbers."""
        by_site: dict[Hashable, set[Template]] = defaultdict(set)
        found: set[str] = set()
        for splits in replies:
            for split in splits:
                by_site[split.line.site].add(split.template)
            found |= _not_in_all(_taking_turns([split.template for split in splits if split.template]))
        for templates in by_site.values():
            found |= _not_in_all(templates) if len(templates) > MAX_TEMPLATES_A_SITE else set()
        return found


def _computed_text(splits: Sequence[tuple[Split, Printed]]) -> dict[tuple[Hashable, Template], str]:
    """For each site whose most common line has one hole with words in it, return those that were not typed."""
    counts: dict[Hashable, Counter[Template]] = defaultdict(Counter)
    words: dict[tuple[Hashable, Template], set[str]] = defaultdict(set)
    for split, reply in splits:
        counts[split.line.site][split.template] += 1
        if len(split.holes) == 1:
            typed = {token.text for tokens in reply.typed for token in tokens}
            words[split.line.site, split.template] |= {
                each.text for each in split.holes[0] if each.number is None
            } - typed
    usual = ((site, each.most_common(1)[0][0]) for site, each in counts.items())
    return {key: " ".join(words[key]) for key in usual if words[key]}


def _taking_turns(templates: Sequence[Template]) -> list[Template]:
    """Return the lines that alternate irregularly. Those that every round of a loop prints come equally often."""
    counts = Counter(templates)
    stretches = Counter(template for template, _ in groupby(templates))
    recurring = [template for template, count in stretches.items() if count > 1]
    times = [counts[template] for template in recurring]
    if not times or max(times) - min(times) < 2:
        return []
    first = min(map(templates.index, recurring))
    last = max(at for at, template in enumerate(templates) if template in recurring)
    return list(templates[first : last + 1])


def _not_in_all(templates: Iterable[Template]) -> set[str]:
    words = [{word.casefold() for word in template} for template in templates]
    return set.union(*words) - set.intersection(*words) - {HOLE} if words else set()
