"""Ranks pairs of programs by how much rare code they share, without comparing every pair."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from playgrade.similarity.fingerprints import Fingerprints

MIN_COMMON = 5  # programs, for code to count as what most of a class has; fewer may have copied from each other
MIN_RUNS = 15  # of a program's own; with fewer, correct programs are alike by chance
MIN_SCORE = 0.4
FULL_WEIGHT = 1000  # of a run that only two programs have; whole numbers add up the same in any order
MIN_WEIGHT = 20 * FULL_WEIGHT  # the least that a score is a share of, so that a short program scores less
ASSUMED_OTHERS = 20  # programs added to a class in judging rarity, since in a class of two everything is in all of it
MAX_LOOKUPS = 1000  # for each program, which keeps the time in proportion to the class
MAX_CANDIDATES = 30
MAX_PAIRS_EACH = 20


class Pair(NamedTuple):
    a: int
    b: int
    score: float


class Ranking:
    """Compares the programs of the first class with each other, and with those of the other classes.

    Programs are numbered through all the classes.
    """

    def __init__(self, classes: Sequence[Sequence[Fingerprints]], starter: Fingerprints) -> None:
        self.given = set(starter.hashes).union(*map(_common_runs, classes))
        self._current = len(classes[0])
        own = [dict.fromkeys(run[0] for run in each.own_runs(self.given)) for programs in classes for each in programs]
        self.is_short_exercise = 2 * sum(len(hashes) < MIN_RUNS for hashes in own[: self._current]) > self._current
        self.is_one_program = self.is_short_exercise and _are_mostly_long(classes[0], set(starter.hashes))
        # On a short exercise, a program a little longer than the rest is still one of the few ways to do it.
        least = 2 * MIN_RUNS if self.is_short_exercise else MIN_RUNS
        self.too_short = {number for number, hashes in enumerate(own) if len(hashes) < least}
        counts = Counter(hash for hashes in own for hash in hashes)
        size = len(own) + ASSUMED_OTHERS
        by_count = [round(FULL_WEIGHT * math.log(size / max(n, 2)) / math.log(size / 2)) for n in range(size)]
        self._weights = {hash: by_count[count] for hash, count in counts.items() if count > 1}
        self._totals = [sum(by_count[counts[hash]] for hash in hashes) for hashes in own]
        # Each program's runs that another has too, the rarest first.
        self._shared = [sorted(filter(self._weights.__contains__, hashes), key=counts.__getitem__) for hashes in own]
        self._holders: dict[int, list[int]] = defaultdict(list)
        for number, hashes in enumerate(self._shared):
            for hash in () if number in self.too_short else hashes:
                self._holders[hash].append(number)

    def pairs(self, are_partners: Callable[[int, int], bool]) -> list[Pair]:
        """Return the pairs that are unusually alike, the most alike first. `a` is always of the first class."""
        found: set[Pair] = set()
        for number in range(len(self._shared)):
            if number not in self.too_short:
                pairs = (pair for pair in self._pairs_of(number) if not are_partners(pair.a, pair.b))
                found.update(sorted(pairs, key=most_alike_first)[:MAX_PAIRS_EACH])
        return sorted(found, key=most_alike_first)

    def _pairs_of(self, number: int) -> Iterator[Pair]:
        hashes = set(self._shared[number])
        for other in self._candidates(number):
            shared = sum(map(self._weights.__getitem__, hashes.intersection(self._shared[other])))
            score = shared / max(MIN_WEIGHT, min(self._totals[number], self._totals[other]))
            if score >= MIN_SCORE:
                yield Pair(min(number, other), max(number, other), round(score, 3))

    def _candidates(self, number: int) -> list[int]:
        """Return the programs that have most of this one's rarest runs."""
        holders: list[int] = []
        for hash in self._shared[number]:
            holders += self._holders[hash]
            if len(holders) > MAX_LOOKUPS:
                break
        counts = Counter(holders if number < self._current else (each for each in holders if each < self._current))
        del counts[number]
        return [other for other, _ in counts.most_common(MAX_CANDIDATES)]


def is_common(count: int, class_size: int) -> bool:
    """Whether what this many programs have is what most of the class has."""
    return count >= MIN_COMMON and 2 * count > class_size


def _are_mostly_long(programs: Sequence[Fingerprints], starter: set[int]) -> bool:
    lengths = (len({run[0] for run in program.own_runs(starter)}) for program in programs)
    return 2 * sum(length >= 2 * MIN_RUNS for length in lengths) > len(programs)


def _common_runs(programs: Sequence[Fingerprints]) -> set[int]:
    counts = Counter(hash for program in programs for hash in set(program.hashes))
    return {hash for hash, count in counts.items() if is_common(count, len(programs))}


def most_alike_first(pair: Pair) -> tuple[float, int, int]:
    return -pair.score, pair.a, pair.b
