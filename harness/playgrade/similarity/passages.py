"""Finds which parts of two programs match, to mark them side by side."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from playgrade.similarity.fingerprints import fingerprint
from playgrade.similarity.statements import statements_of
from playgrade.source import Source

MAX_PLACES = 8  # tried for each run, so that a program that repeats itself takes no longer


class Place(NamedTuple):
    file: int  # of a program's sources
    line: int


class Match(NamedTuple):
    """Which part of which passage a statement is. Its twin in the other program has the same."""

    passage: int
    statement: int


class Marking:
    """One program's statements, and the passage that each belongs to."""

    def __init__(self, sources: Sequence[Source], given: Container[int]) -> None:
        files = [statements_of(source.text) for source in sources]
        fingerprints = fingerprint(files)
        self.statements = [(file, statement) for file, statements in enumerate(files) for statement in statements]
        self.runs = fingerprints.own_runs(given)
        self.given = fingerprints.covered_by(given)
        self.matches: dict[int, Match] = {}  # by statement

    def is_free(self, number: int) -> bool:
        return 0 <= number < len(self.statements) and number not in self.matches

    def places(self, number: int) -> Iterator[Place]:
        file, statement = self.statements[number]
        return (Place(file, line) for line in range(statement.first_line, statement.last_line + 1))

    def given_lines(self) -> set[Place]:
        return {place for number in self.given for place in self.places(number)}

    def matching_lines(self) -> dict[Place, Match]:
        """Return what each line matches. Given code matches nothing, even inside a passage."""
        own = (number for number in self.matches if number not in self.given)
        return {place: self.matches[number] for number in own for place in self.places(number)}


def mark_passages(a: Marking, b: Marking) -> int:
    """Number the matching passages from 1, in the order of `a`, and return how many there are."""
    starts_in_b: dict[int, list[int]] = defaultdict(list)
    for hash, start, _ in reversed(b.runs):
        starts_in_b[hash].append(start)
    count = 0
    for hash, start, end in a.runs:
        others = starts_in_b[hash]
        while others and not b.is_free(others[-1]):
            others.pop()
        matches = [(_length(a, start, b, other), other) for other in reversed(others[-MAX_PLACES:])]
        length, other = max(matches, key=lambda match: match[0], default=(0, 0))
        if length >= end - start:
            count += 1
            for offset in range(length):
                a.matches[start + offset] = b.matches[other + offset] = Match(count, offset)
    return count


def _length(a: Marking, start: int, b: Marking, other: int) -> int:
    """Count the statements of the same shape from these two on."""
    length = 0
    while a.is_free(start + length) and b.is_free(other + length):
        shape = a.statements[start + length][1].shape
        if shape != b.statements[other + length][1].shape:
            break
        length += 1
    return length
