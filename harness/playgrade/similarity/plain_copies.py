"""Finds copies among the programs that are too short to rank, by their wording as well as their shape."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from playgrade.similarity.fingerprints import Fingerprints
from playgrade.similarity.ranking import Pair, is_common
from playgrade.similarity.statements import wording_of
from playgrade.source import Source

MIN_STATEMENTS = 15  # so that a ten-line exercise never has a pair
MIN_SHARED_LINES = 5  # of messages and comments
MIN_LINE_LENGTH = 8
MAX_HOLDERS = 10  # of a line; one that more hand-ins have is probably the handout's


def plain_copies(
    short: Mapping[int, Fingerprints],
    readers: Sequence[Callable[[], list[Source]]],
    given: Sequence[Source],
    class_size: int,
) -> Iterator[Pair]:
    """Yield the pairs of short programs that have just the same runs, and several rare messages or comments.

    `readers` gives the sources of every program, short or not. They are read only if two short ones have one shape.
    """
    by_shape: dict[frozenset[int], list[int]] = defaultdict(list)
    for number, program in sorted(short.items()):
        if program.statements >= MIN_STATEMENTS:
            by_shape[frozenset(program.hashes)].append(number)
    shapes = {number: alike[0] for alike in by_shape.values() if len(alike) > 1 for number in alike}
    if not shapes:
        return
    counts: Counter[int] = Counter()
    holders: dict[tuple[int, int], list[int]] = defaultdict(list)  # by shape and line
    given_lines = _worded_lines(given)
    for number, read in enumerate(readers):
        lines = _worded_lines(read()) - given_lines
        counts.update(lines)
        for line in lines if number in shapes else ():
            holders[shapes[number], line].append(number)
    shared = Counter(
        pair
        for (_, line), numbers in holders.items()
        if counts[line] <= MAX_HOLDERS and not is_common(counts[line], class_size)
        for pair in combinations(numbers, 2)
    )
    yield from (Pair(a, b, 1.0) for (a, b), lines in shared.items() if a < class_size and lines >= MIN_SHARED_LINES)


def _worded_lines(sources: Iterable[Source]) -> set[int]:
    wording = (each for source in sources for each in wording_of(source.text))
    return {hash(text) for kind, text, _ in wording if kind != "name" and len(text) >= MIN_LINE_LENGTH}
