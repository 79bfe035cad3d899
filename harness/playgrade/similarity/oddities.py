"""Finds what two hand-ins share and few others have: a misspelling, a wrong answer, a comment, a text or a name."""

import builtins
import keyword
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple, get_args

from spellchecker import SpellChecker

from playgrade.similarity.comparison import Comparison, Program
from playgrade.similarity.passages import Place
from playgrade.similarity.ranking import is_common
from playgrade.similarity.statements import wording_of
from playgrade.source import Source

Kind = Literal["misspelling", "wrong answer", "comment", "text", "name"]

MAX_OF_A_KIND = 6
MAX_WORDS_LOOKED_UP = 200
RARE_SHARE = 0.02  # of the class, that may have an oddity too
MIN_LENGTH = {"comment": 15, "text": 25, "name": 10}  # shorter ones are the same by chance

_WORD = re.compile(r"\\[a-z]|([A-Z]?[a-z]+(?:['\u2019][a-z]+)?|[A-Z]+(?![a-z]))")
_MENU_KEY = re.compile(r"[(\[]([A-Za-z])[)\]]")  # as in (D)ouble
_PYTHON_WORDS = {name.lower() for owner in (builtins, random, str, list, dict) for name in dir(owner)} | {
    *keyword.kwlist
}


class Oddity(NamedTuple):
    kind: Kind
    text: str
    others: int  # how many other hand-ins have it
    a: Place | None
    b: Place | None


class _Trait(NamedTuple):
    kind: Kind  # every word is a "misspelling" until it is looked up
    text: str


class Oddities:
    """Knows how rare each trait is in a class. Making it reads every hand-in again."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._counts = Counter(hash(trait) for program in comparison.programs for trait in _traits(program))
        self._given = {trait for trait, _ in _written_traits(comparison.given_sources)}

    def shared_by(self, a: int, b: int) -> list[Oddity]:
        """Return the rarest few of each kind. The others in a ring of copies do not make a trait usual."""
        programs = self._comparison.programs
        ring = {number for pair in self._comparison.pairs if {a, b} & {pair.a, pair.b} for number in (pair.a, pair.b)}
        most = len(ring) + RARE_SHARE * len(programs)
        in_a, in_b = _traits(programs[a]), _traits(programs[b])
        shared = [
            Oddity(trait.kind, trait.text, count - 2, place, in_b[trait])
            for trait, place in in_a.items()
            if trait in in_b and trait not in self._given
            if (count := self._counts[hash(trait)]) <= most and not is_common(count, self._comparison.class_size)
        ]
        shared.sort(key=lambda oddity: (oddity.others, -len(oddity.text)))
        return [oddity for kind in get_args(Kind) for oddity in islice(_of_kind(shared, kind), MAX_OF_A_KIND)]


def _of_kind(shared: list[Oddity], kind: Kind) -> Iterator[Oddity]:
    found = (oddity for oddity in shared if oddity.kind == kind)
    if kind != "misspelling":
        return found
    unknown = (oddity for oddity in found if oddity.text not in _english())
    return (oddity for oddity in islice(unknown, MAX_WORDS_LOOKED_UP) if _is_slip(oddity.text))


def _is_slip(word: str) -> bool:
    """Whether a word that the dictionary lacks is one slip from an English word, and so probably no name."""
    return word not in _PYTHON_WORDS and bool(_english().known(_english().edit_distance_1(word)))


@cache
def _english() -> SpellChecker:
    return SpellChecker()


def _traits(program: Program) -> dict[_Trait, Place | None]:
    traits: dict[_Trait, Place | None] = {
        _Trait("wrong answer", f"{check.title or check.id}: {check.message}"): None for check in program.result.checks
    }
    for trait, place in _written_traits(program.sources()):
        traits.setdefault(trait, place)
    return traits


def _written_traits(sources: Sequence[Source]) -> Iterator[tuple[_Trait, Place]]:
    for file, source in enumerate(sources):
        seen = set()
        for kind, text, line in wording_of(source.text):
            if text in seen:
                continue
            seen.add(text)
            place = Place(file, line)
            if len(text) >= MIN_LENGTH[kind] and text.lower() not in _PYTHON_WORDS and _WORD.search(text):
                yield _Trait(kind, text), place
            for word in _WORD.findall(_MENU_KEY.sub(r"\1", text)):
                if 5 <= len(word) <= 20:
                    yield _Trait("misspelling", word.lower().replace("\u2019", "'")), place
