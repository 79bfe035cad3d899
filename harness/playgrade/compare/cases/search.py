"""Searches the inputs for runs in which the reference does something new, or comes nearer to one of its boundaries."""

import re
from collections.abc import Hashable, Iterator, Sequence, Sized
from itertools import islice, pairwise, product
from random import Random
from typing import Any

from playgrade.compare.cases.candidates import Candidate, Candidates
from playgrade.compare.tokens import WORD

RANDOM_RUNS = 200
COUNTED_RUNS = 1000  # of a single number, from the least: rare kinds of number are often small
PAIRS_ALIKE = 16
GENERATIONS = 12
RUNS_A_GENERATION = 120
BATCH = 120
TOTAL_STEPS = 1_500_000


class Pool:
    """Every run that was tried, and the best one for each thing that the reference can do."""

    def __init__(self, source: Candidates, vocabulary: frozenset[str]) -> None:
        self.all: dict[Hashable, Candidate] = {}
        self.behaviours: dict[Candidate, set[Hashable]] = {}
        self.smallest: dict[Hashable, Candidate] = {}  # by behaviour
        self.nearest: dict[str, Candidate] = {}  # by comparison, and the side that it is approached from
        self._source = source
        self._vocabulary = vocabulary
        self._sizes: dict[Candidate, tuple[Any, ...]] = {}

    def size(self, candidate: Candidate) -> tuple[Any, ...]:
        return self._sizes.get(candidate) or candidate.size

    def search(self) -> None:
        """Try the notable values, then random ones, then variations of the best runs. Budgets count steps, not time."""
        source, domains = self._source, self._source.domains
        notable = [domain.notable() for domain in domains]
        self.add_runs(list(islice(product(*(each[:2] for each in notable)), 16)))
        self.add_runs(
            [[*map(source.pick, range(at)), value] for at, each in enumerate(notable) for value in each[:BATCH]]
        )
        self.add_runs([()] * RANDOM_RUNS if domains else [])
        self.add_runs(list(self._pairs_alike()))
        if len(domains) == 1:
            self.add_runs([[value] for value in islice(domains[0].everything(), COUNTED_RUNS)], share=0.6)
        for _ in range(GENERATIONS if domains else 0):
            best = dict.fromkeys([*self.smallest.values(), *self.nearest.values()])
            parents = [each for each in best if each.values]
            self.add_runs(
                [self._varied(source.random.choice(parents)) for _ in range(RUNS_A_GENERATION if parents else 0)]
            )

    def add_runs(self, starts: Sequence[Sequence[Any]], share: float = 1) -> None:
        """Complete and keep these runs, while this share of the budget lasts."""
        for at in range(0, len(starts), BATCH):
            if self._source.steps < TOTAL_STEPS * share:
                for candidate in self._source.complete(starts[at : at + BATCH]):
                    self._add(candidate)

    def _pairs_alike(self) -> Iterator[list[Any]]:
        """Yield runs in which a value is made from the one before it, which chance alone would seldom give."""
        source, random = self._source, Random(0)
        for at, (one, other) in enumerate(pairwise(source.domains)):
            pairs = (pair for _ in range(PAIRS_ALIKE) for pair in _alike(one.draw(random), random))
            yield from ([*map(source.pick, range(at)), *pair] for pair in pairs if other.admits(pair[1]))

    def _add(self, candidate: Candidate) -> None:
        if candidate.key in self.all or (candidate.trace.is_fragile and candidate.lines):
            return
        self.all[candidate.key] = candidate
        size = self._sizes[candidate] = candidate.size
        self.behaviours[candidate] = set(behaviours := list(self._behaviours(candidate)))
        for behaviour in behaviours:
            if behaviour not in self.smallest or size < self._sizes[self.smallest[behaviour]]:
                self.smallest[behaviour] = candidate
        for side, distance in candidate.trace.distances.items():
            best = self.nearest.get(side)
            # Rounded, so that the last digits of a float do not choose the case.
            if not best or (round(distance, 9), size) < (round(best.trace.distances[side], 9), self._sizes[best]):
                self.nearest[side] = candidate

    def _behaviours(self, candidate: Candidate) -> Iterator[Hashable]:
        """Yield each statement and how often it ran, each condition's outcomes, and the words of each reply."""
        trace = candidate.trace
        yield from (("ran", name, min(count, 3)) for name, count in trace.hits.items())
        yield from trace.truths
        if self._source.batch.function:
            yield "gave", outcome_of(candidate)
            return
        yield from (("said", *pair) for pair in pairwise(["", *self.words_said(candidate)]))

    def words_said(self, candidate: Candidate) -> list[str]:
        """Return the reference's own words in each reply, less any that were typed."""
        typed = {word.casefold() for line in candidate.lines for word in WORD.findall(line)}
        said = (WORD.findall(candidate.trace.said(turn).casefold()) for turn in range(len(candidate.trace.turns)))
        return [" ".join(sorted(self._vocabulary.intersection(words) - typed)) for words in said]

    def _varied(self, parent: Candidate) -> list[Any]:
        """Change one value, or make it like another, or repeat or drop one."""
        source, values = self._source, list(parent.values)
        random = source.random
        at = random.choice([at for at, entry in enumerate(parent.entries) if entry >= 0] or [0])
        if parent.entries[at] < 0:
            return []
        domain, other, choice = source.domains[parent.entries[at]], random.choice(values), random.random()
        if choice < 0.3 and domain.admits(other) and len(values) > 1:
            values[at] = other if choice < 0.2 else domain.near(other, random)
        elif choice < 0.45 and parent.entries.count(parent.entries[at]) > 1:
            values[at : at + 1] = random.choice(([], [values[at]] * 2, [source.pick(parent.entries[at]), values[at]]))
        elif choice < 0.5:
            values[at] = source.pick(parent.entries[at])
        else:
            tries = (domain.near(values[at], random) for _ in range(8))
            values[at] = next(filter(domain.admits, tries), values[at])
        return values


def _alike(value: Any, random: Random) -> list[tuple[Any, Any]]:
    """Pair a collection with itself, and a text also with its letters in other orders and amounts."""
    if not (isinstance(value, str) and value):
        return [(value, value)] if isinstance(value, Sized) else []
    mixed, extra = "".join(random.sample(value, len(value))), random.choice(value)
    others = (value, mixed, mixed + extra, mixed[1:] + extra, mixed.swapcase(), value[::-1], value[1:])
    return [*((value, each) for each in others), (value + value[0], mixed + extra)]


def outcome_of(candidate: Candidate) -> str:
    """Name what kind of result a function gave: its exception, its truth value, or its type and whether it is empty."""
    found = re.match(r"raises \w+|bool \w+|\w+ (?:\[\]|\{\}|''|0 |-)|\w*", candidate.trace.result)
    return found[0] if found else ""
