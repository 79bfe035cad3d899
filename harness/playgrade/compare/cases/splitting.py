"""Splits the reference's replies into values, which every right program owes, and wording, which tells their kinds."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from playgrade.compare.cases.candidates import Candidate
from playgrade.compare.cases.templates import Printed, Split, Splitter, Template
from playgrade.compare.expected import HOLE, Field
from playgrade.compare.tokens import (
    Line,
    Notation,
    Token,
    literal_numbers,
    literal_words,
    read_lines,
    read_symbols,
    read_tokens,
)
from playgrade.play.games.masks import HIDDEN, read_masks
from playgrade.source import Source

MAX_SLOTS = 4  # a hole that always has this many numbers, or fewer, holds separate values and no list
MAX_SYMBOLS = 3
_DRAWING = ((), 0, None)

Column = tuple[Template, int, int | None]
"""A line's template, one of its holes, and a number's position in that hole, or None for all of the hole."""


@dataclass
class Observed:
    """What one column held, in all the replies that have it."""

    contents: set[tuple[str, ...]] = field(default_factory=set)
    echoes: set[Hashable] | None = None  # the typed things that it has always repeated
    is_numeric: bool = True
    is_repeated: bool = False  # on several lines of one reply
    is_counter: bool = True
    is_exact_echo: bool = True  # marks and all
    places: int = 0


class Splitting:
    """The fields and kinds of one solution, learnt from many runs of it."""

    def __init__(self, candidates: Sequence[Candidate], sources: Sequence[Source]) -> None:
        groups = any(re.search(r":[<>^\d]*,|format\(.*['\"],[.\df]*['\"]", source.text) for source in sources)
        self._notation: Notation = "grouped" if groups else "plain"
        self._spelled_out = literal_words(sources) | literal_numbers(sources)
        self._takes_input = any(candidate.lines for candidate in candidates)
        self._symbol_sites = _symbol_sites(candidates)
        printed = [(reply, candidate) for candidate in candidates for reply in self._printed(candidate)]
        self._splitter = Splitter([reply for reply, _ in printed], literal_words(sources))
        replies = [(self._splitter.split(reply), reply, candidate) for reply, candidate in printed]
        self._slots = self._count_slots([splits for splits, _, _ in replies])
        self._decoration = self._find_decoration([splits for splits, _, _ in replies])
        self._labels_follow = {each.template for splits, _, _ in replies for each in splits if _labels_follow(each)}
        self._observed: dict[Column, Observed] = defaultdict(Observed)
        for splits, reply, candidate in replies:
            self._observe(splits, reply, _known_lines(candidate)[: len(reply.typed)])
        owed = [column for column in self._observed if self._is_owed(column)]
        self._columns = [column for column in owed if not self._only_counts_rows(column, owed)]
        self.fields = [self._field(column) for column in self._columns]
        if self._symbol_sites:
            self.fields.append(Field("symbols"))
        elif any(_mask(candidate, turn) for candidate in candidates for turn in range(len(candidate.trace.turns))):
            self.fields.append(Field("mask"))

    def read(self, candidate: Candidate) -> Iterator[tuple[str, dict[int, list[str]]]]:
        """Yield each reply's wording, and the values of its fields."""
        for turn, reply in enumerate(self._printed(candidate)):
            splits = self._splitter.split(reply)
            hint = self._symbols(candidate, turn) if self._symbol_sites else _mask(candidate, turn)
            values = {len(self._columns): [hint]} if hint else {}
            for column, rows in self._contents(splits).items():
                if column in self._columns:
                    at = self._columns.index(column)
                    whole = self.fields[at].form in ("verbatim", "drawing")
                    values[at] = [text for span, tokens in rows for text in ([span] if whole else _texts(tokens))]
            worded = (split.wording for split in splits if set(split.template) - {HOLE})
            yield "\n".join(dict.fromkeys(worded)), values

    def _symbols(self, candidate: Candidate, turn: int) -> str:
        """Return the row of symbols that rates a move. None is owed for the move that ends the game."""
        lines = read_lines(candidate.trace.turns[turn], "plain") if turn < len(candidate.trace.questions) else []
        return next((read_symbols(line.text) for line in lines if line.site in self._symbol_sites), "")

    def _printed(self, candidate: Candidate) -> Iterator[Printed]:
        """Yield each reply. In a game with a secret, the masked word is read apart, and pictures are never owed."""
        known, secret = [read_tokens(line) for line in _known_lines(candidate)], candidate.trace.luck.secret
        for turn, pieces in enumerate(candidate.trace.turns):
            lines = read_lines(pieces, self._notation)
            if secret:
                lines = [line for line in lines if line.site not in self._symbol_sites]
                lines = [
                    line for line in lines if len(line.tokens) > _is_picture(line) and not _masks(line.text, secret)
                ]
            yield Printed(lines, known[: turn + bool(secret)])

    @staticmethod
    def _count_slots(replies: Sequence[Sequence[Split]]) -> dict[tuple[Template, int], int]:
        """Find the holes that always hold the same few numbers."""
        sizes = defaultdict(set)
        for split in (split for splits in replies for split in splits):
            for at, hole in enumerate(split.holes):
                sizes[split.template, at].add(len(hole) if all(each.number is not None for each in hole) else 0)
        return {hole: min(each) for hole, each in sizes.items() if len(each) == 1 and 0 < min(each) <= MAX_SLOTS}

    def _find_decoration(self, replies: Sequence[Sequence[Split]]) -> set[Hashable]:
        """Find the sites that always print the same marks, such as a rule under a title."""
        drawn = defaultdict(set)
        for splits in replies:
            rows = defaultdict(list)
            for split in (split for split in splits if not split.template):
                rows[split.line.site].append(split.line.text)
            for site, texts in rows.items():
                drawn[site].add(tuple(texts))
        constant = {site for site, drawings in drawn.items() if len(drawings) == 1}
        return constant if self._takes_input else {site for site in constant if len(min(drawn[site])) == 1}

    def _contents(self, splits: Sequence[Split]) -> dict[Column, list[tuple[str, Sequence[Token]]]]:
        """Return each column's text and tokens, for each line of a reply that has it."""
        contents: dict[Column, list[tuple[str, Sequence[Token]]]] = defaultdict(list)
        is_drawing = any(not each.template and each.line.site not in self._decoration for each in splits)
        for split in splits:
            if not split.template and is_drawing:
                contents[_DRAWING].append((split.line.text.rstrip(), ()))
            for at, hole in enumerate(split.holes):
                if self._slots.get((split.template, at)) == len(hole):
                    for slot, token in enumerate(hole):
                        contents[split.template, at, slot].append((token.text, [token]))
                else:
                    contents[split.template, at, None].append((split.span(at), hole))
        return contents

    def _observe(self, splits: Sequence[Split], reply: Printed, lines: Sequence[str]) -> None:
        for column, rows in self._contents(splits).items():
            seen, tokens = self._observed[column], [token for _, row in rows for token in row]
            seen.contents.add(tuple(span for span, _ in rows))
            seen.is_numeric &= all(token.number is not None for token in tokens)
            seen.is_repeated |= len(rows) > 1
            seen.is_counter &= [token.key for token in tokens] in ([*range(len(rows))], [*range(1, len(rows) + 1)])
            seen.is_exact_echo &= all(any(_is_same_text(span, line) for line in lines) for span, _ in rows)
            seen.places = max([seen.places, *(token.places for token in tokens)])
            echoes = set.intersection(*(_echoes(row, reply.typed) for _, row in rows))
            echoes |= _echoes(tokens, reply.typed)
            seen.echoes = echoes if seen.echoes is None else seen.echoes & echoes

    def _is_owed(self, column: Column) -> bool:
        """A column is owed unless it repeats the input, or never changes in a program whose other output does."""
        seen = self._observed[column]
        if column == _DRAWING:
            return True
        if len(seen.contents) == 1:
            return not self._takes_input and not self._is_spelled_out(seen)
        return not seen.echoes or self._is_verbatim(column)

    def _is_spelled_out(self, seen: Observed) -> bool:
        spans = (span for spans in seen.contents for span in spans)
        return all(token.key in self._spelled_out for span in spans for token in read_tokens(span))

    def _is_verbatim(self, column: Column) -> bool:
        """Whether it repeats the words of a whole line, so that only its marks or spaces are worked out."""
        seen = self._observed[column]
        repeats_a_line = any(isinstance(each, tuple) and each[0] == "line" for each in seen.echoes or ())
        return repeats_a_line and not (seen.is_numeric or seen.is_exact_echo)

    def _only_counts_rows(self, column: Column, owed: Sequence[Column]) -> bool:
        beside = [other for other in owed if other[0] == column[0] and not self._observed[other].is_counter]
        return self._observed[column].is_repeated and self._observed[column].is_counter and bool(beside)

    def _field(self, column: Column) -> Field:
        seen, (template, hole, slot) = self._observed[column], column
        if column == _DRAWING:
            return Field("drawing")
        stretches = [tuple(words) for is_hole, words in groupby((HOLE, *template), HOLE.__eq__) if not is_hole]
        # Its label is the words before it or, in a line that starts with a value, those after it.
        at = hole + (template in self._labels_follow)
        words = tuple(word.casefold() for each in stretches[at : at + 1] for word in each)
        if seen.is_numeric:
            form: Literal["number", "numbers"] = "numbers" if slot is None or seen.is_repeated else "number"
            return Field(form, seen.places, words, is_spelled_out=len(seen.contents) < 4 and self._is_spelled_out(seen))
        if self._is_verbatim(column):
            return Field("verbatim", label=words)
        cases = Counter(letter.isupper() for spans in seen.contents for letter in "".join(spans) if letter.isalpha())
        return Field("text", seen.places, words, len(cases) > 1, tuple(sorted(self._splitter.items)))


def _labels_follow(split: Split) -> bool:
    """Whether a line opens with words and still names each value after it, as in "That is 3 feet 4 inches"."""
    if len(split.holes) < 2 or HOLE in (split.template[0], split.template[-1]):
        return False
    return not re.search(r"(?:[:=]|\b(?:is|are|of))\W*$", split.line.text[: split.holes[-1][0].start])


def _symbol_sites(candidates: Sequence[Candidate]) -> set[Hashable]:
    """Find the sites that rate each guess at a secret with a row of a few symbols, such as "X-O--"."""
    rows, unmasked = defaultdict(set), set()
    for candidate in candidates:
        secret = candidate.trace.luck.secret
        for pieces, move in zip(candidate.trace.turns[1:], candidate.lines, strict=False):
            for line in read_lines(pieces, "plain") if secret and len(move) == len(secret) > 2 else ():
                rows[line.site].add(read_symbols(line.text))
                unmasked |= set() if _masks(line.text, secret) else {line.site}
    alphabets = {site: "".join(set("".join(rows[site]))) for site in unmasked if len(rows[site]) > 2}
    return {site for site, each in alphabets.items() if 1 < len(each) <= MAX_SYMBOLS and not re.search(r"\d", each)}


def _known_lines(candidate: Candidate) -> list[str]:
    """Return the secret and the typed lines: what a program may repeat, and need not."""
    return [*filter(None, [candidate.trace.luck.secret]), *candidate.lines]


def _is_picture(line: Line) -> bool:
    return len(line.tokens) == 1 and line.tokens[0].text in ("O", "o", "0") and line.text.strip() != "0"


def _masks(text: str, secret: str) -> list[str]:
    return [mask for mask in read_masks(text, secret) if HIDDEN in mask] if secret.isalpha() else []


def _mask(candidate: Candidate, turn: int) -> str:
    """Return the secret word as this reply shows it, if it shows it with letters hidden."""
    masks = _masks(candidate.trace.said(turn), candidate.trace.luck.secret)
    return min(masks, key=lambda mask: mask.count(HIDDEN), default="")


def _texts(tokens: Sequence[Token]) -> list[str]:
    """Python 3.12 made `sum` of floats more exact, so a long fraction is cut to twelve digits."""
    return [
        token.text if token.number is None else f"{token.number:.12g}" if token.places > 9 else _plain(token)
        for token in tokens
    ]


def _plain(token: Token) -> str:
    return re.sub(r"[^\d.eE+-]", "", token.text.replace("\N{MINUS SIGN}", "-"))


def _echoes(tokens: Sequence[Token], typed: Sequence[Sequence[Token]]) -> set[Hashable]:
    """Name each typed thing that these tokens repeat: a line, one token of it, or all the lines."""
    shown = _exactly(tokens)
    found: set[Hashable] = {"all"} if shown == _exactly([token for line in typed for token in line]) else set()
    for at, line in (*enumerate(typed), *((at - len(typed), line) for at, line in enumerate(typed))):
        exact = _exactly(line)
        found |= {("line", at)} if shown == exact else set()
        found |= {
            ("number", at, index) for index, each in enumerate(exact) if [each] == shown and type(each) is not str
        }
    return found


def _exactly(tokens: Sequence[Token]) -> list[object]:
    return [token.text if token.number is None else token.number for token in tokens]


def _is_same_text(span: str, line: str) -> bool:
    """A quotation mark or a full stop round an echo is wording, and so are the marks that a list is printed with."""
    return line.strip() in span or re.sub(r"[\[\]',]", "", span).split() == line.replace(",", " ").split()
