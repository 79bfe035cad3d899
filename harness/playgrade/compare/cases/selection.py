"""Keeps a few dozen candidates that reach every kind of answer and boundary, and tell the reference from its bugs."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from random import Random

from playgrade.compare.cases.batch import Batch
from playgrade.compare.cases.candidates import Candidate, Candidates
from playgrade.compare.cases.search import Pool
from playgrade.compare.cases.traits import details_of, traits_of
from playgrade.mutation.bugs import plant_bugs
from playgrade.mutation.changes import Change
from playgrade.source import Source

# With the few runs that find a program's way in, a hand-in then costs at most 100.
MAX_CASES = 60
MAX_GAMES = 36
MAX_BEFORE_BUGS = 46
MAX_BOUNDARIES = 32
MAX_KINDS = 30
MAX_BUGS = 400
MAX_RUNS_A_BUG = 600
_NOTABLE_EACH = 18


@dataclass
class Selection:
    chosen: list[Candidate]  # smallest first
    caught: list[Change] = field(default_factory=list)
    uncaught: list[Change] = field(default_factory=list)


def select(
    pool: Pool, source: Candidates, examples: Sequence[Candidate], kind_of: Callable[[Candidate], Hashable]
) -> Selection:
    """Choose the cases. `kind_of` names the kind of answer that a candidate ends with."""
    candidates = sorted(pool.all.values(), key=pool.size)
    by_kind: dict[Hashable, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        by_kind[kind_of(candidate)].append(candidate)
    chosen = {each.key: each for each in examples}

    def add(more: Iterable[Candidate], limit: int) -> None:
        for candidate in more:
            if len(chosen) >= limit:
                return
            chosen.setdefault(candidate.key, candidate)

    add(candidates if len(candidates) + len(examples) <= MAX_CASES else (), MAX_CASES)
    add((each[0] for each in by_kind.values()), len(examples) + MAX_KINDS)
    add(_extremes(candidates, source), MAX_BEFORE_BUGS)
    add(sorted(set(pool.nearest.values()), key=pool.size)[:MAX_BOUNDARIES], MAX_BEFORE_BUGS)
    notable = [domain.notable()[:_NOTABLE_EACH] for domain in source.domains]
    features = {
        each: {*pool.behaviours[each], *details_of(each, notable), *((kind, trait) for trait in traits_of(each))}
        for kind, members in by_kind.items()
        for each in members
    }
    add(_covering(candidates, features, list(chosen.values())), MAX_BEFORE_BUGS)

    selection = Selection([])
    others = evenly(candidates, MAX_RUNS_A_BUG, pool.smallest.values())
    for bug in _bugs(source.batch):
        telling = _first_telling(source.batch, bug, list(chosen.values())) or _first_telling(source.batch, bug, others)
        add([telling] if telling else [], MAX_CASES)
        (selection.caught if telling and telling.key in chosen else selection.uncaught).append(bug)

    # The rest are ordinary inputs, shared among the kinds of answer, the rarest so far first.
    counts, random = Counter(map(kind_of, chosen.values())), Random(0)
    shuffled = [random.sample(by_kind[kind], len(by_kind[kind])) for kind in sorted(by_kind, key=counts.__getitem__)]
    add((each for row in zip_longest(*shuffled) for each in row if each), MAX_CASES)
    selection.chosen = sorted(chosen.values(), key=pool.size)
    return selection


def select_games(pool: Pool, required: Sequence[Candidate]) -> list[Candidate]:
    """Choose the cases of a game: those that are required, each boundary, and then whatever shows something new."""
    candidates = sorted(pool.all.values(), key=pool.size)
    chosen = list(dict.fromkeys([*required[:MAX_GAMES], *sorted(set(pool.nearest.values()), key=pool.size)]))
    features = {each: {*pool.behaviours[each], *_turns_of(each)} for each in candidates}
    chosen += _covering(candidates, features, chosen)
    return sorted(chosen[:MAX_GAMES], key=pool.size)


def sort_bugs(selection: Selection, batch: Batch) -> None:
    """Note which planted bugs the chosen cases tell from the reference."""
    for bug in _bugs(batch):
        (selection.caught if _first_telling(batch, bug, selection.chosen) else selection.uncaught).append(bug)


def _bugs(batch: Batch) -> list[Change]:
    bugs = (bug for source in batch.sources for bug in plant_bugs(source) if not _is_in_f_string(bug, batch))
    return list(islice(bugs, MAX_BUGS))


def _turns_of(game: Candidate) -> Iterable[Hashable]:
    """Yield the numbers of each reply, since a game's hints are values, and whether its move was a repeat."""
    for turn, line in enumerate(game.lines, start=1):
        yield (
            tuple(re.findall(r"\d+", game.trace.said(turn))[:3]),
            line in game.lines[: turn - 1],
            game.trace.luck.secret,
        )


def _extremes(candidates: Sequence[Candidate], source: Candidates) -> Iterable[Candidate]:
    """Yield the smallest candidate with each entry's least value, and with its greatest."""
    for entry, domain in enumerate(source.domains):
        for value in domain.notable()[:2]:
            holding = (each for each in candidates if (entry, value) in zip(each.entries, each.values, strict=False))
            yield from filter(None, [next(holding, None)])


def _covering(
    candidates: Sequence[Candidate], features: dict[Candidate, set[Hashable]], chosen: Sequence[Candidate]
) -> Iterable[Candidate]:
    """Yield, greedily, the candidate that adds the most features for its length."""
    covered = {feature for each in chosen for feature in features.get(each, ())}
    left = {each: features[each] - covered for each in candidates}
    while left := {each: new for each, new in left.items() if new}:
        best = max(left, key=lambda each: len(left[each]) / (8 + len(each.lines)))
        yield best
        gained = left[best]
        left = {each: new - gained for each, new in left.items()}


def evenly(candidates: Sequence[Candidate], count: int, always: Iterable[Candidate]) -> list[Candidate]:
    """Return about this many candidates, in the same order."""
    kept, stride = set(always), len(candidates) // count + 1
    return [each for at, each in enumerate(candidates) if at % stride == 0 or each in kept]


def _first_telling(batch: Batch, bug: Change, candidates: Sequence[Candidate]) -> Candidate | None:
    at = batch.first_difference(bug.source, [each.lines for each in candidates], [each.trace for each in candidates])
    return None if at is None else candidates[at]


def _is_in_f_string(bug: Change, batch: Batch) -> bool:
    """Which of these bugs can be planted depends on the version of Python, and the cases must not."""
    return _without_f_strings(bug.source) == _without_f_strings(batch.program.sources[bug.source.name])


def _without_f_strings(source: Source) -> str:
    class Blank(ast.NodeTransformer):
        def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
            return ast.Constant("")

    return ast.unparse(Blank().visit(ast.parse(source.text)))
