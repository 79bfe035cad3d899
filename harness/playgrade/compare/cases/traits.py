"""Names what markers look for in an input, whatever the exercise: extremes, repeats, capitals, equal values."""

import math
import re
from collections.abc import Hashable, Iterator, Sequence, Sized
from itertools import combinations, pairwise
from typing import Any

from playgrade.compare.cases.candidates import Candidate
from playgrade.compare.tokens import read_tokens

MAX_ORDERED = 3


def traits_of(candidate: Candidate) -> Iterator[Hashable]:
    """Yield the traits that are worth meeting with each kind of answer."""
    values = [value for value, entry in zip(candidate.values, candidate.entries, strict=False) if entry >= 0]
    for entry, value in zip(candidate.entries, values, strict=False):
        yield from ((entry, trait) for trait in _traits(value))
    yield "lines", min(len(values), 4)
    if 2 <= len(values) <= MAX_ORDERED:
        yield "order", tuple(_order(one, other) for one, other in combinations(values, 2))
    elif values:
        yield "repeats", len(set(map(repr, values))) < len(values), any(a == b for a, b in pairwise(values))
    yield from (("equal", len(a) > 1) for a, b in pairwise(values) if a == b and isinstance(a, Sized))
    texts = [value.casefold() for value in values if isinstance(value, str)]
    if len(texts) == 2 and set(texts[0]) == set(texts[1]):
        yield "same letters", len(texts[0]) == len(texts[1]), texts[0] in (texts[1], texts[1][::-1])
    numbers = [token.number for token in read_tokens(candidate.trace.said(-1)) if token.number is not None]
    yield "answer", min(len(numbers), 3), any(each == 0 for each in numbers), any(each < 0 for each in numbers)


def details_of(candidate: Candidate, notable: Sequence[Sequence[Any]]) -> Iterator[Hashable]:
    """Yield the traits that are worth meeting once: each notable value, and each character."""
    for entry, value in zip(candidate.entries, candidate.values, strict=False):
        if entry >= 0 and value in notable[entry]:
            yield entry, "is", repr(value)
        if entry >= 0 and isinstance(value, str):
            yield from ((entry, "has", letter) for letter in value)


def _order(one: Any, other: Any) -> int | None:
    if type(one) in (int, float) and type(other) in (int, float):
        return int(one > other) - int(one < other)
    return 0 if one == other else None


def _traits(value: Any) -> Iterator[Hashable]:
    if isinstance(value, str):
        yield from _text_traits(value)
    elif isinstance(value, list | tuple | set | dict):
        yield from _collection_traits(list(value.values()) if isinstance(value, dict) else list(value), value)
    elif type(value) in (int, float):
        yield "sign", (value > 0) - (value < 0)
        yield "digits", len(str(abs(int(value))))
        if value != int(value):
            yield "fraction", value % 1 >= 0.5
        else:
            yield "odd", value % 2, math.isqrt(abs(int(value))) ** 2 == value
            yield "ends in zero", value % 10 == 0
    else:
        yield repr(value)


def _text_traits(text: str) -> Iterator[Hashable]:
    words, letters = text.split(), text.casefold().replace(" ", "")
    yield "words", min(len(words), 4)
    yield "length", min(len(text), 3), len(text) % 2
    yield "starts", _character_class(text[:1]), len(words) > 1
    yield "ends", _character_class(text[-1:]), len(words) > 1
    yield "capitals", min(sum(map(str.isupper, text)), 3)
    yield from (("holds", each) for each in sorted(set(map(_character_class, text))))
    yield "repeats", len(set(letters)) < len(letters), len(set(words)) < len(words)
    yield "doubled", re.search(r"(.)\1", text) is not None
    numbers = [token.number for token in read_tokens(text) if token.number is not None][:MAX_ORDERED]
    yield "numbers", tuple((each > 0) + (each >= 10) for each in numbers)
    yield "order", tuple(_order(float(one), float(other)) for one, other in pairwise(numbers))


def _collection_traits(items: list[Any], collection: Any) -> Iterator[Hashable]:
    yield "items", min(len(items), 4)
    yield "repeats", len(set(map(repr, items))) < len(items)
    numbers = [item for item in items if type(item) in (int, float)]
    if len(numbers) > 1 and not isinstance(collection, set):
        yield "sorted", numbers == sorted(numbers), numbers == sorted(numbers, reverse=True)
        yield "greatest", numbers[0] == max(numbers), numbers[-1] == max(numbers), numbers.count(max(numbers)) > 1
    if numbers:
        yield "signs", min(numbers) < 0, 0 in numbers, max(numbers) > 0
    yield from (("item", len(item) > 0) for item in items if isinstance(item, list | tuple | set | dict))


def _character_class(letter: str) -> str:
    tests = {"upper": str.isupper, "lower": str.islower, "digit": str.isdigit, "space": str.isspace}
    return next((name for name, test in tests.items() if test(letter)), "mark" if letter else "nothing")
