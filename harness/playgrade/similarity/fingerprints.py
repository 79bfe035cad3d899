"""Cuts a program into short overlapping runs of statements, and gives each a hash to find it by."""

from array import array
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from playgrade.similarity.statements import Statement

RUN_TOKENS = 8  # a run is the fewest statements that have this many tokens
MIN_RUN_STATEMENTS = 2


@dataclass
class Fingerprints:
    """The runs of one program. Statements are numbered through all its files."""

    statements: int = 0
    hashes: "array[int]" = field(default_factory=lambda: array("q"))
    starts: "array[int]" = field(default_factory=lambda: array("i"))
    ends: "array[int]" = field(default_factory=lambda: array("i"))

    def runs(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.hashes, self.starts, self.ends, strict=True)

    def covered_by(self, hashes: Container[int]) -> set[int]:
        """Return the statements that lie in a run with one of these hashes."""
        return {number for hash, start, end in self.runs() if hash in hashes for number in range(start, end)}

    def own_runs(self, given: Container[int]) -> list[tuple[int, int, int]]:
        """Return the runs of which at least half lies outside the given code."""
        covered = self.covered_by(given)
        return [
            (hash, start, end)
            for hash, start, end in self.runs()
            if 2 * len(covered.intersection(range(start, end))) <= end - start
        ]


def fingerprint(files: Iterable[Sequence[Statement]]) -> Fingerprints:
    found = Fingerprints()
    for statements in files:
        for part in _parts(statements):
            for start in range(len(part)):
                if run := _run_at(part, start):
                    found.hashes.append(_hash_of(run))
                    found.starts.append(found.statements + start)
                    found.ends.append(found.statements + start + len(run))
            found.statements += len(part)
    return found


def _parts(statements: Sequence[Statement]) -> Iterator[list[Statement]]:
    """Split a file where each function or class begins and ends, so that their order does not matter."""
    part: list[Statement] = []
    for statement in statements:
        has_ended = part and _is_definition(part[0]) and statement.indent <= part[0].indent
        if has_ended or _is_definition(statement):
            yield part
            part = []
        part.append(statement)
    yield part


def _is_definition(statement: Statement) -> bool:
    return statement.shape[0] in ("def", "class")


def _run_at(part: list[Statement], start: int) -> list[Statement]:
    tokens = 0
    for end in range(start, len(part)):
        tokens += len(part[end].shape)
        if tokens >= RUN_TOKENS and end + 1 - start >= MIN_RUN_STATEMENTS:
            return part[start : end + 1]
    return []


def _hash_of(run: list[Statement]) -> int:
    """Hash the shapes, where the blocks end, and which names are the same one. What the names are does not count."""
    names = [name for statement in run for name in statement.names]
    dedents = [after.indent < before.indent for before, after in pairwise(run)]
    return hash((*(statement.shape for statement in run), *dedents, *map(names.index, names)))
