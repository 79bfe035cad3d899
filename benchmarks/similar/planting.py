"""Plants disguised copies among independent programs, and counts those that a tool ranks above every other pair."""

import random
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

from playgrade.source import Source

from .disguises import Disguise

COPY = "-copy"
CLASSES_A_ROUND = 3  # so a third of the programs are copied in each class

Scores = Mapping[tuple[str, str], float]


@dataclass(frozen=True)
class Planted:
    programs: dict[str, str]  # the copy of NAME is NAME-copy
    disguises: dict[str, str]  # by the name of each program that was copied


def planted_classes(programs: dict[str, str], disguises: Mapping[str, Disguise], seed: int) -> Iterator[Planted]:
    """Yield classes in which, between them, each program that parses is copied once. The disguises take turns."""
    chance = random.Random(seed)
    names = [name for name, text in programs.items() if Source(name, text).tree]
    kinds = list(disguises)
    chance.shuffle(names)
    chance.shuffle(kinds)
    turns = [(name, kinds[number % len(kinds)]) for number, name in enumerate(names)]
    chance.shuffle(turns)
    for start in range(CLASSES_A_ROUND):
        chosen = dict(turns[start::CLASSES_A_ROUND])
        copies = {name + COPY: disguises[kind].apply(programs[name], chance) for name, kind in chosen.items()}
        yield Planted(programs | copies, chosen)


def best_independent(scores: Scores, related: Sequence[Set[str]]) -> float:
    """Return the highest score of two independent programs.

    A copy is not independent of its original, nor are the programs within one of the `related` sets.
    """
    originals = (({a.removesuffix(COPY), b.removesuffix(COPY)}, score) for (a, b), score in scores.items())
    return max((score for two, score in originals if len(two) == 2 and not any(map(two.issubset, related))), default=0)


def found_copies(planted: Planted, scores: Scores, related: Sequence[Set[str]]) -> list[str]:
    """Return the programs whose copy scores higher than every independent pair. A pair that is not listed has 0."""
    bar = best_independent(scores, related)
    return [
        name
        for name in planted.disguises
        if max(scores.get((name, name + COPY), 0), scores.get((name + COPY, name), 0)) > bar
    ]
