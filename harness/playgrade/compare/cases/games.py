"""Chooses the moves of a game with chance, so as to reach each ending and each awkward turn."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from playgrade.compare.cases.batch import Trace
from playgrade.compare.cases.candidates import Candidate, Candidates
from playgrade.compare.cases.domains import Domain
from playgrade.compare.cases.search import Pool
from playgrade.compare.expected import Luck
from playgrade.source import Source

MAX_MISSES = 14  # more than any game allows
MAX_MISSES_WITHOUT_LOSS = 4  # where the reference sets no limit, a student's limit is seldom lower
MIXED_GAMES = 14
MOVES_WITH_ROLLS = (6, 14, 150)


def is_rolled(traces: Sequence[Trace]) -> bool:
    """Whether the reference draws in several turns of a game, as with dice, and so has no one secret."""
    return any(len({roll.turn for roll in trace.rolls}) > 1 for trace in traces)


def secret_of(trace: Trace) -> str:
    """Return the secret that the reference drew by itself."""
    return "".join(roll.text for roll in trace.rolls).lower()


class Moves:
    """The moves of one game: those that find the secret, and others that miss it."""

    def __init__(self, source: Candidates, luck: Luck, variant: Source) -> None:
        self.luck = luck
        self._variant = variant
        source.random.seed(luck.secret or luck.seed)  # so that every solution is tried with the same moves
        self._source = source
        self._last = len(source.domains) - 1
        self._opening = [source.pick(entry) for entry in range(self._last)]
        domain = source.domains[self._last]
        whole = _admitted(domain, luck.secret)
        letters = [_admitted(domain, letter) for letter in dict.fromkeys(luck.secret)]
        self.hits = [whole] if whole is not None else letters if letters and None not in letters else []
        tried = [domain.draw(source.random) for _ in range(6 * MAX_MISSES)]
        self._near = [
            each for _ in range(30) if whole is not None and domain.admits(each := domain.near(whole, source.random))
        ]
        self._misses = [each for each in dict.fromkeys(tried) if each not in self.hits][:MAX_MISSES]

    def play(self, moves: Sequence[Any]) -> Candidate | None:
        """Return the game that these moves make, if the reference can take the secret."""
        self._source.batch.use(self._variant, self.luck)
        return next(iter(self._source.complete([[*self._opening, *moves]])), None) if moves else None

    def win(self) -> Candidate | None:
        """Return a game that finds the secret, after one miss if the game allows one."""
        games = (self.play([*misses, *self.hits]) for misses in (self._misses[:1], []) if self.hits)
        return next((game for game in games if game and self.is_won(game)), None)

    def is_won(self, game: Candidate) -> bool:
        return game.trace.ending == "ended" and bool(self.hits) and set(self.hits) <= set(game.values[self._last :])

    def limits(self) -> list[list[Any]]:
        """Return moves that show a game's rules: all misses, then a miss repeated, then a hit repeated."""
        repeats = [each[:1] * MAX_MISSES for each in (self._misses, self.hits)]
        return [self._misses, *(moves for moves in repeats if moves)]

    def search(self, pool: Pool) -> None:
        self._source.batch.use(self._variant, self.luck)
        games = self._with_secret() if self.luck.secret else self._with_rolls()
        pool.add_runs([[*self._opening, *moves] for moves in games if moves])

    def _with_secret(self) -> Iterator[list[Any]]:
        random, lost = self._source.random, self.play(self._misses)
        can_be_lost = bool(lost and lost.trace.ending == "ended")
        most = MAX_MISSES if can_be_lost else MAX_MISSES_WITHOUT_LOSS
        yield from ([*self._misses[:count], *self.hits] for count in range(most + 1))
        yield from ([*self.hits[:-1], *self._misses[:most]], *(self.limits() if can_be_lost else ()))
        for _ in range(MIXED_GAMES):
            wrong = [each for each in (*self._misses[:6], *self._near) if each not in self.hits]
            moves = [*random.sample(wrong, min(len(wrong), random.randint(1, 3))), *self.hits[:-1]]
            random.shuffle(moves)
            if moves and random.random() < 0.3:
                moves.insert(random.randint(0, len(moves)), random.choice(moves))
            yield [*moves, *self.hits[-1:]]

    def _with_rolls(self) -> Iterator[list[Any]]:
        """Yield short games of any moves, and long ones that keep to a pattern, as a way of playing does."""
        for length in MOVES_WITH_ROLLS:
            for _ in range(4):
                pattern = [
                    self._source.pick(self._last) for _ in range(5 if length == max(MOVES_WITH_ROLLS) else length)
                ]
                yield (pattern * length)[:length]


def search_games(
    source: Candidates, moves: Sequence[Moves], vocabulary: frozenset[str]
) -> tuple[Pool, list[Candidate]]:
    """Return all the games tried, and those that must be cases: the shortest and longest to each ending."""
    pool = Pool(source, vocabulary)
    for each in moves:
        each.search(pool)
    endings: dict[Hashable, list[Candidate]] = {}
    for game in sorted(pool.all.values(), key=pool.size):
        if game.trace.ending == "ended" and len(set(game.lines)) == len(game.lines):
            endings.setdefault((game.trace.luck, pool.words_said(game)[-1]), []).append(game)
    return pool, [game for games in endings.values() for game in (games[0], games[-1])]


def _admitted(domain: Domain, text: str) -> Any:
    """Return the value that is typed as this text, if the domain has one."""
    values = [text, text.upper(), text.title(), *([int(text)] if text.removeprefix("-").isdecimal() else [])]
    return next((each for each in values if text and domain.admits(each) and str(each).lower() == text), None)
