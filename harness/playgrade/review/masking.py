"""Hides who the students of a class are."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import permutations
from typing import Literal

import regex

from playgrade.results.model import SubmissionResult
from playgrade.review.ordinary_words import is_familiar, is_ordinary

Span = tuple[int, int]
Context = Literal["text", "code", "path"]

REDACTED = "\u2022" * 4
MIN_ANY_CASE_LENGTH = 4  # a shorter word, such as "ali" or "RAM", is too often an abbreviation
MIN_NUMBER_LENGTH = 5  # an id such as "17" would hide every 17 in the program
MIN_JOINED_LENGTH = 5  # of a name's words run together; Li Ne is no reason to hide "line"
MAX_NAME_WORDS = 6

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}"
# A word, a number, one hump of camelCase, or one character of a script that puts no space round a name.
_TOKEN = regex.compile(
    rf"(?V1)\\[nrt]|[{_UNSPACED}]|(?:\p{{Lu}}\p{{M}}*)?[[\p{{L}}\p{{M}}]--[\p{{Lu}}{_UNSPACED}]]+"
    r"|(?:\p{Lu}\p{M}*+(?!\p{Ll}))+|\d+"
)
_WITHIN_A_NAME = re.compile(r"[ _.,'\u2019\u00a0-]{0,2}")
_BEFORE_A_NAME = re.compile(
    r"(?i)(?<![a-z])(?:by|authors?|partners?|names?|thanks(?: to)?|thank you|(?:work\w*|together|pair\w*) with|"
    r"help from|credit to)(?: is| was)?[ \t_:=,'\"(\[*-]{1,8}\Z"
)
# What a heading gives as the author or partner is a name, even where no roster lists it.
_CREDITED = regex.compile(
    r"(?i:(?<![a-z])(?:(?:authors?|partners?|student(?:'s)? names?)(?:\(s\)|_*)[ \t]*[:=]|"
    r"(?:written|created|made|coded|programmed) by:?))[ \t'\"*]{0,9}"
    r"(?P<names>(?&word)(?:(?: |, | and | & )(?&word)){0,7})(?(DEFINE)(?P<word>\p{Lu}[\p{L}\p{M}\u2019-]{1,30}\b))"
)
# E-mail addresses and student numbers tell who it is, even where no roster lists them. A round number is neither.
_ANY_IDENTIFIER = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+|(?<![\d.])(?<!\\U)\d{7,10}(?<!00000)(?!\d)")
_FILE_NAME = re.compile(r"(?<![\w./-])[\w/-]+\.[A-Za-z]\w{0,5}\b")
_PLAIN_LETTERS = str.maketrans({"\u0111": "d", "\u00f8": "o", "\u0142": "l", "\u0131": "i", "\u00e6": "ae"})


class Names:
    """What some students are called, without case, accents or separators."""

    def __init__(self, results: Iterable[SubmissionResult]) -> None:
        self.words: set[str] = set()  # "linh"
        self.wholes: set[str] = set()  # "linhnguyen", "lnguyen", a username
        for result in results:
            self._add_identifiers(result.id, result.name, result.group)
            for name in (*result.download_names.values(), *([] if result.group else [result.name])):
                self._add_name(name)
            for member in result.members:
                self._add_name(member.name)
                mailbox = member.email.partition("@")[0]
                self._add_identifiers(member.id, member.username, member.student_id, member.roster_id, mailbox)
        self.beginnings = {name[:end] for name in self.words | self.wholes for end in range(1, len(name) + 1)}

    def _add_name(self, name: str) -> None:
        parts = [_folded(part) for part in regex.findall(r"[\p{L}\p{M}]+", name)[:MAX_NAME_WORDS]]
        words = [part for part in parts if len(part) > 1]
        self.words.update(words)
        joined = {"".join(parts[start:] + parts[:start]) for start in range(len(parts))} - set(words)
        for one, other in permutations(words, 2):
            joined |= {one + other, *([one[0] + other, other + one[0]] if len(other) > MIN_JOINED_LENGTH else [])}
        self.wholes.update(whole for whole in joined if len(whole) > 1)

    def _add_identifiers(self, *identifiers: str) -> None:
        for identifier in identifiers:
            tokens = _keys(identifier)
            key = "".join(tokens)
            if key.isdigit():
                if len(key) >= MIN_NUMBER_LENGTH and not key.endswith("000"):
                    self.wholes.add(key)
            elif len(tokens) == 1 and len(key) > 1:
                self.words.add(key)
            elif len(key) >= MIN_ANY_CASE_LENGTH:
                self.wholes.add(key)


class Mask:
    """The mask that hides nothing, for when names are shown."""

    def spans(self, text: str, context: Context = "text") -> list[Span]:
        """Return the parts of the text to hide, in order."""
        return []

    def text(self, text: str, *, after: str = "") -> str:
        """Hide names in words for people. What comes just before them, such as `author = `, may say that they are."""
        spans = ((start - len(after), end - len(after)) for start, end in self.spans(after + text))
        return _blanked(text, [(max(start, 0), end) for start, end in spans if end > 0])

    def code(self, text: str) -> str:
        """Hide names in code that is neither a comment nor a string."""
        return _blanked(text, self.spans(text, "code"))

    def path(self, path: str) -> str:
        return _blanked(path, self.spans(path, "path"))

    def restore(self, edited: str, original: str) -> str:
        """Put the names back into a text that a person changed while they were hidden."""
        spans = self.spans(original)
        if not spans or REDACTED not in edited:
            return edited
        real: list[str] = []
        shown: list[str] = []
        for (_, after), (start, end) in zip([(0, 0), *spans], [*spans, (len(original),) * 2], strict=True):
            between = _pieces(original[after:start])
            real += [*between, original[start:end]]
            shown += [*between, REDACTED if start < end else ""]
        pieces = _pieces(edited)
        for old, new, size in SequenceMatcher(None, shown, pieces, autojunk=False).get_matching_blocks():
            pieces[new : new + size], shown[old : old + size] = real[old : old + size], [""] * size
        moved = [real[at] for at, piece in enumerate(shown) if piece == REDACTED]
        if len(moved) == pieces.count(REDACTED):
            pieces = [moved.pop(0) if piece == REDACTED else piece for piece in pieces]
        return "".join(pieces)


class NameMask(Mask):
    """Hides every name in the class. The student whose work it is, if any, is hidden more strictly."""

    def __init__(self, everyone: Names, author: SubmissionResult | None = None) -> None:
        self._everyone = everyone
        self._author = Names([author] if author else [])

    def spans(self, text: str, context: Context = "text") -> list[Span]:
        found = list(self._names(text, context))
        if context != "code":
            found += (match.span() for match in _ANY_IDENTIFIER.finditer(text))
        if context == "path":
            found += self._inside_words(text)
        elif context == "text":
            credits = _CREDITED.finditer(text)
            found += (match.span("names") for match in credits if not is_ordinary(*_keys(match["names"])))
            for name in _FILE_NAME.finditer(text):
                found += ((name.start() + start, name.start() + end) for start, end in self.spans(name[0], "path"))
        return _merged(found)

    def _names(self, text: str, context: Context) -> Iterator[Span]:
        """Yield each run of tokens that spells a name. Looking them up takes no longer in a larger class."""
        tokens = [(_folded(token[0]), *token.span()) for token in _TOKEN.finditer(text)]
        for first, (key, start, end) in enumerate(tokens):
            last = first
            while key in self._everyone.beginnings:
                if self._is_name(key, text, (start, end), context):
                    yield start, end
                last += 1
                if last == len(tokens) or not _WITHIN_A_NAME.fullmatch(text, end, tokens[last][1]):
                    break
                key, end = key + tokens[last][0], tokens[last][2]

    def _is_name(self, key: str, text: str, span: Span, context: Context) -> bool:
        written = text[slice(*span)]
        if key in self._everyone.wholes and self._is_whole_name(key, written):
            return True
        # "an a" does not spell Ana.
        if key not in self._everyone.words or regex.search(r"[^\p{L}\p{M}]", written):
            return False
        is_authors = key in self._author.words
        has_capital = not written[0].islower()
        if is_ordinary(key):
            if context == "text":
                return has_capital and (is_authors or _is_introduced(text, span[0]))
            return context == "path" and is_authors
        if has_capital and not written.isupper():
            return True
        if context == "code":
            return is_authors and len(key) >= MIN_ANY_CASE_LENGTH
        if is_authors and (has_capital or context == "path"):
            return True
        may_be_a_word = len(key) < MIN_ANY_CASE_LENGTH or (context == "text" and not is_authors and is_familiar(key))
        return not may_be_a_word or _is_introduced(text, span[0])

    def _is_whole_name(self, key: str, written: str) -> bool:
        words = _keys(written)
        if not (written.islower() or written.isupper()) or not key.isalpha():
            return len(words) > 1 or not is_ordinary(key)
        if len(words) == 1:
            return not is_ordinary(key) and len(key) >= MIN_JOINED_LENGTH
        # `max_price` can be read in any code but Max Price's own.
        return key in self._author.wholes or not is_ordinary(*words)

    def _inside_words(self, path: str) -> Iterator[Span]:
        """Yield the words of a path that have a name inside them, as "linhsgame" does."""
        own = [word for word in self._author.words if len(word) >= MIN_ANY_CASE_LENGTH and not is_ordinary(word)]
        for token in _TOKEN.finditer(path):
            key = _folded(token[0])[:80]
            parts = (key[start:end] for end in range(len(key) + 1) for start in range(end - MIN_JOINED_LENGTH - 1))
            if any(word in key for word in own) or not self._everyone.wholes.isdisjoint(parts):
                yield token.span()


@lru_cache(maxsize=20_000)
def _folded(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_PLAIN_LETTERS))
    return unicodedata.normalize("NFC", "".join(part for part in letters if not unicodedata.combining(part)))


def _keys(text: str) -> list[str]:
    return [_folded(token) for token in _TOKEN.findall(text)]


def _is_introduced(text: str, start: int) -> bool:
    """Whether the words before this place say that a person's name follows."""
    return _BEFORE_A_NAME.search(text, max(0, start - 30), start) is not None


def _pieces(text: str) -> list[str]:
    return re.findall(rf"{REDACTED}|\w+|[^\w{REDACTED[0]}]+|.", text)


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _blanked(text: str, spans: list[Span]) -> str:
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(text)]
    return REDACTED.join(text[start:end] for start, end in zip(starts, ends, strict=True))
