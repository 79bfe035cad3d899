"""Cuts printed text into words and numbers, each with the source line that printed it."""

import re
import tokenize
from bisect import bisect_right
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import accumulate
from typing import Literal

from playgrade.source import Source

MAX_NUMBER_LENGTH = 4000
Notation = Literal["grouped", "plain", "decimal-comma", "dashed"]
"""How numbers are written: 1,234.5; with commas only between numbers; 1.234,5; or after ":-", as in "Sum:-5"."""
NOTATIONS: tuple[Notation, ...] = ("grouped", "plain", "decimal-comma", "dashed")

WORD = re.compile(r"[^\W\d]*[^\W\d_][^\W\d]*")
_SIGN = r"(?:(?<![\w.)\-−])(?P<minus>[-−])[$€£¥₹]?)?"  # noqa: RUF001
_SIGN_AFTER_LABEL = r"(?:(?:(?<![\w.):-])|(?<=:-))(?P<minus>-))?"
_PLAIN = r"\d+(?:\.\d+)?|(?<![\w.])\.\d+"
_GROUPED = rf"\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|{_PLAIN}"
_DIGITS = {
    "grouped": _GROUPED,
    "plain": _PLAIN,
    "decimal-comma": r"\d{1,3}(?:[. ]\d{3})+(?!\d)(?:,\d+)?|\d+(?:,\d+)?",
    "dashed": _GROUPED,
}
# Python prints these without their being in any string.
_BUILT_IN_WORDS = frozenset({"true", "false", "none"})


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    number: Decimal | None  # None for a word
    gap: str  # all between the token before and this one
    start: int
    site: Hashable = None

    @property
    def key(self) -> Decimal | str:
        """What two tokens share when they are the same number, or the same word in any letter case."""
        return self.text.casefold() if self.number is None else self.number

    @property
    def places(self) -> int:
        """The decimal places shown. `1.2e+05` has fewer than none."""
        return 0 if self.number is None else -int(self.number.as_tuple().exponent)


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    tokens: tuple[Token, ...]
    site: Hashable = None  # of its first visible character


def read_tokens(text: str, notation: Notation = "plain") -> list[Token]:
    return [token for line in read_lines([(None, text)], notation) for token in line.tokens]


def computed_tokens(text: str, typed: Iterable[str], vocabulary: Collection[Hashable]) -> list[str]:
    """Return a reply's numbers and the words that the program does not spell out, less one echo of each typed line."""
    tokens = read_tokens(text)
    for line in typed:
        echo, keys = [token.key for token in read_tokens(line)], [token.key for token in tokens]
        start = next((at for at in range(len(keys)) if keys[at : at + len(echo)] == echo), len(keys))
        del tokens[start : start + len(echo)]
    return [token.text for token in tokens if token.number is not None or token.key not in vocabulary]


def read_lines(pieces: Sequence[tuple[Hashable, str]], notation: Notation) -> list[Line]:
    """Join pieces of output, each with the site that printed it, and cut them into lines. Blank ones are left out."""
    ends = list(accumulate(len(text) for _, text in pieces))
    lines, offset = [], 0
    for text in "".join(text for _, text in pieces).split("\n"):
        if text.strip():
            tokens, position = [], 0
            for found in (each for each in _pattern(notation).finditer(text) if not each["prefix"]):
                site = pieces[bisect_right(ends, offset + found.start())][0]
                number = _number(found, notation)
                tokens.append(Token(found[0], number, text[position : found.start()], found.start(), site))
                position = found.end()
            indent = len(text) - len(text.lstrip())
            lines.append(Line(text, tuple(tokens), pieces[bisect_right(ends, offset + indent)][0]))
        offset += len(text) + 1
    return lines


def read_symbols(line: str) -> str:
    """Return a line as a row of symbols, without its label, its spaces or the marks that a list is printed with."""
    return re.sub(r"[\s\[\]',|\N{VARIATION SELECTOR-16}]", "", line.rpartition(":")[2])


def literal_texts(sources: Iterable[Source]) -> list[str]:
    """Return the text of every string in these files. It reads tokens, so Python 2 files work too."""
    texts = []
    for token in (token for source in sources for token in source.tokens):
        if tokenize.tok_name[token.type] == "FSTRING_MIDDLE":
            texts.append(_unescaped(token.string))
        elif token.type == tokenize.STRING:
            prefix, body = re.split(r"['\"]", token.string, maxsplit=1)
            texts += _outside_fields(body) if "f" in prefix.lower() else [_unescaped(body)]
    return texts


def literal_words(sources: Iterable[Source]) -> frozenset[str]:
    """Return the words that these files spell out. Any other word that they print was worked out or typed."""
    # The second reading finds "th" in "%dth", and "apples" in "%sapples".
    texts = [each for text in literal_texts(sources) for each in (text, re.sub(r"%[-\d.]*[a-z]", " ", text))]
    return _BUILT_IN_WORDS.union(word.casefold() for text in texts for word in WORD.findall(text))


def literal_numbers(sources: Iterable[Source]) -> frozenset[Decimal]:
    """Return the numbers that are written inside these files' strings."""
    tokens = (token for text in literal_texts(sources) for token in read_tokens(text))
    return frozenset(token.number for token in tokens if token.number is not None)


def _outside_fields(body: str) -> list[str]:
    """Return an f-string's text and the strings inside its fields, as Python 3.12's own tokens give them."""
    fields = re.findall(r"\{([^{}]*)\}", body)
    quoted = [text for field in fields for _, text in re.findall(r"(['\"])(.*?)\1", field)]
    formats = [field.rpartition(":")[2] for field in fields if ":" in field and not re.search(r"['\"\]]$", field)]
    return [*map(_unescaped, re.split(r"\{[^{}]*\}", body)), *quoted, *formats]


def _unescaped(text: str) -> str:
    return re.sub(r"\\(?:(?:033|x1[bB])\[[\d;]*[a-zA-Z]|N\{[^}]*\}|[a-zA-Z])", " ", text)


@cache
def _pattern(notation: Notation) -> re.Pattern[str]:
    sign = _SIGN_AFTER_LABEL if notation == "dashed" else _SIGN
    number = rf"{sign}(?<!\d)(?P<digits>{_DIGITS[notation]})(?P<exponent>[eE][-+]\d{{1,3}})?"
    return re.compile(rf"(?P<prefix>\b0[xX](?=[\dA-Fa-f]))|{number}|{WORD.pattern}")


def _number(found: re.Match[str], notation: Notation) -> Decimal | None:
    digits = found["digits"]
    if digits is None or len(digits) > MAX_NUMBER_LENGTH:
        return None
    digits = re.sub(r"[. ]", "", digits).replace(",", ".") if notation == "decimal-comma" else digits.replace(",", "")
    return Decimal(("-" if found["minus"] else "") + digits + (found["exponent"] or ""))
