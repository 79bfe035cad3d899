"""Reads which of two answers a student's words give, from negation and the reference's own words."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from typing import Literal

from playgrade.play.games.winner import Result, read_winner
from playgrade.play.lexicon import Lexicon

WORDS = Lexicon.load(Path(__file__).with_name("words.toml"))
MIN_STEM_LENGTH = 3
MIN_LIKENESS = 0.8
_NEGATIVE_PREFIX = re.compile(r"(?:not|non|un|in|im|il|ir|dis)(\w{4,})")
_WORD_OR_BREAK = re.compile(r"[^\W\d_]+(?:['’]t\b)?(?:[+-](?![\w>]))?|[.,;!?()\n]")  # noqa: RUF001

Reading = Literal["for", "against", "both", "unclear", "none"]


@dataclass(frozen=True)
class Claims:
    """What a text says: each word that carries meaning and whether it is affirmed, and its bare yes or no."""

    words: frozenset[tuple[str, bool]]
    bare: frozenset[bool]
    has_negation: bool

    @property
    def names(self) -> set[str]:
        return {word for word, _ in self.words}

    @property
    def is_negative(self) -> bool:
        return self.has_negation or False in self.bare


@lru_cache(maxsize=4096)
def content_words(text: str) -> frozenset[str]:
    return frozenset(claims_of(text, frozenset()).names)


def shared_words(words: Iterable[str], others: Collection[str]) -> set[str]:
    """Return those of `others` that are among these words, perhaps misspelt or inflected."""
    return {other for word in words if (other := _nearest(word, frozenset(others))[0])}


def plain_words(text: str) -> list[str]:
    return [_folded(found) for found in _WORD_OR_BREAK.findall(text) if found[0].isalpha()]


@lru_cache(maxsize=4096)
def claims_of(text: str, stems: frozenset[str], ignored: frozenset[str] = frozenset()) -> Claims:
    """Read a text. A word such as "invalid" denies its stem if that is one of `stems`."""
    words, bare, has_negation = set(), set(), False
    for clause in _clauses(text):
        clause = [word for word in clause if word not in ignored]
        is_affirmed = not (len(clause) > 1 and WORDS.says("no", clause[-1]))
        for word in clause:
            prefixed = _NEGATIVE_PREFIX.fullmatch(word)
            if WORDS.says("yes", word) or (WORDS.says("no", word) and word == clause[-1]):
                bare.add(WORDS.says("yes", word))
            elif WORDS.says("not", word) or WORDS.says("no", word):
                is_affirmed, has_negation = False, True
            elif prefixed and prefixed[1] in stems:
                words.add((prefixed[1], not is_affirmed))
                has_negation |= is_affirmed
            elif _is_letter(word) or not WORDS.says("filler", word):
                words.add((word, is_affirmed))
    return Claims(frozenset(words), frozenset(bare), has_negation)


def read(
    said: Claims, right: Claims, wrong: Claims, static: Collection[tuple[str, bool]], *, has_negative_twin: bool
) -> Reading:
    """Say whether a student's words give the `right` answer or the `wrong` one.

    `static` holds what the program says whatever the answer.
    `has_negative_twin`: the program has another wording that negates this one, which makes this one a plain yes.
    """
    known = frozenset(right.names | wrong.names)
    heard = [(*_nearest(word, known), is_affirmed) for word, is_affirmed in said.words.difference(static)]
    heard += _joined(said, known)
    signs: set[bool] = set()
    borrowed = set()  # words of the wrong answer
    is_sure = False
    for word, is_exact, is_affirmed in (each for each in heard if each[0]):
        fits = [(word, is_affirmed) in answer.words for answer in (right, wrong)]
        denies = [(word, not is_affirmed) in answer.words for answer in (right, wrong)]
        # A word that both answers have, such as "year", may be there only as a noun.
        may_be_noun = is_affirmed and not has_negative_twin and (word in right.names) == (word in wrong.names)
        if fits[0] != fits[1] and (fits[0] or not may_be_noun):
            signs |= {True} if fits[0] else set()
            borrowed |= set() if fits[0] else {word}
            is_sure |= is_exact and fits[1]
        elif denies[0] != denies[1] and not any(fits):
            signs.add(denies[1])
    # Beside all of the right answer, a part of the wrong one is only a noun: "Month: May" is no "Invalid month".
    spoken = {(word, is_affirmed) for word, _, is_affirmed in heard}
    is_noun = signs == {True} and right.words - wrong.words <= spoken and borrowed < wrong.names - right.names
    if borrowed and not (is_noun and borrowed.isdisjoint(right.names)):
        signs.add(False)
    if right.is_negative != wrong.is_negative:
        if said.bare:
            signs |= {answer != right.is_negative for answer in said.bare}
            is_sure = True
        elif not signs and (said.has_negation or has_negative_twin):
            signs.add(said.has_negation == right.is_negative)
            is_sure = bool(shared_words(said.names, right.names & wrong.names)) and has_negative_twin
    if signs != {False}:
        return "both" if len(signs) > 1 else "for" if signs else "none"
    # One word of a longer answer may be there by chance.
    is_whole = bool(said.bare) or wrong.names - right.names <= {word for word, is_exact, _ in heard if is_exact}
    return "against" if is_sure and is_whole else "unclear"


def read_result(said: str, right: Result | None, wrong: Result | None) -> Reading | None:
    """Read who has won, where that is what the reference's two answers differ in and the student's words tell."""
    if not right or not wrong or right == wrong:
        return None
    announced = read_winner(said)
    if announced.result == right:
        return "for"
    return "against" if announced.result == wrong and announced.stated else None


def _clauses(text: str) -> list[list[str]]:
    clauses: list[list[str]] = [[]]
    for found in _WORD_OR_BREAK.findall(text):
        if not found[0].isalpha() or WORDS.says("link", found):
            clauses.append([])
        else:
            clauses[-1].append(_folded(found))
    return [clause for clause in clauses if clause]


def _folded(word: str) -> str:
    """A capital letter by itself keeps its case, which tells the grade A from the article."""
    word = word.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return word if _is_letter(word) else word.casefold().rstrip("+-") if len(word) > 2 else word.casefold()


def _is_letter(word: str) -> bool:
    return re.fullmatch(r"[A-HJ-Z][+-]?", word) is not None


def _joined(said: Claims, known: Collection[str]) -> list[tuple[str, bool, bool]]:
    """Find a known word that was written as two, as in "over weight"."""
    pairs = ((one + other, is_affirmed) for one, is_affirmed in said.words for other in said.names)
    return [(word, True, is_affirmed) for word, is_affirmed in pairs if word in known] if len(said.words) < 30 else []


@lru_cache(maxsize=8192)
def _nearest(word: str, known: frozenset[str]) -> tuple[str, bool]:
    """Return the known word that this one is, or "", and whether it is that very word and no other form of it.

    Another form proves nothing against a program: "higher" is as often the advice after "too low".
    """
    if word in known or (len(word) == 1 and word.upper() in known):
        return (word if word in known else word.upper()), True
    long_enough = sorted(other for other in known if min(len(word), len(other)) >= MIN_STEM_LENGTH)
    for other in long_enough:
        if (word.startswith(other) or other.startswith(word)) and abs(len(word) - len(other)) <= 4:
            return other, False
    likeness = {other: SequenceMatcher(None, word, other).ratio() for other in long_enough if other[0] == word[0]}
    best = max(likeness, key=likeness.__getitem__, default="")
    return (best, False) if best and likeness[best] >= MIN_LIKENESS else ("", False)
