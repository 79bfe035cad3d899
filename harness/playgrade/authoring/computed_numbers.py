"""Tells the numbers that a solution works out from those that are only its wording, by comparing many games."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from playgrade.analysis.literal_numbers import without_spelled_out
from playgrade.play.contrast import numbers, shape
from playgrade.play.program import Program
from playgrade.play.questions.answering import entries_at
from playgrade.run.session import Session

MAX_A_REPLY = 6
MAX_LINES_READ = 60


@dataclass(frozen=True)
class _Figure:
    """One printed number."""

    slot: tuple[str, int]  # the shape of its line, and which number of that line it is
    value: float
    excuses: frozenset[Hashable]  # what it might merely repeat: an answer, or how often its line has come


class Figures:
    """A number is wording if, in every game, it has the same excuse. One that never varies may be."""

    def __init__(self, program: Program, games: Iterable[Session]) -> None:
        self._program = program
        self._values: dict[Hashable, set[float]] = defaultdict(set)
        self._excuses: dict[Hashable, frozenset[Hashable]] = {}
        self._cleaned: dict[str, str] = {}
        for game in games:
            for figure in (figure for reply in self._read(game) for figure in reply):
                self._values[figure.slot].add(figure.value)
                self._excuses[figure.slot] = self._excuses.get(figure.slot, figure.excuses) & figure.excuses

    def results_of(self, game: Session) -> list[list[float]]:
        """For each turn of a game that was compared, the numbers that any correct program prints then."""
        results = []
        for index, reply in enumerate(self._read(game)):
            varying = [figure for figure in reply if len(self._values[figure.slot]) > 1]
            kept = [figure for figure in varying if not self._excuses[figure.slot]]
            if not varying and self._may_state_a_fact(game, index):
                turn = game.turns[index]
                keys = numbers(" ".join(entries_at(self._program, turn))) if turn.prompt else []
                kept = [figure for figure in reply if not self._is_menu_line(figure, keys)]
            values = list(dict.fromkeys(round(figure.value, 4) for figure in kept))
            results.append(values if len(values) <= MAX_A_REPLY else [*values[:2], *values[2 - MAX_A_REPLY :]])
        return results

    def _may_state_a_fact(self, game: Session, index: int) -> bool:
        """A fixed number matters as the answer to a menu choice, such as a price, or where nothing is ever asked."""
        if index == 0:
            return game.turns[0].ending is not None
        entries = entries_at(self._program, game.turns[index - 1])
        return len(entries) > 1 and game.turns[index].typed in entries and "yes" not in entries.values()

    @staticmethod
    def _is_menu_line(figure: _Figure, keys: list[float]) -> bool:
        return bool(keys) and re.match(r"\W*#", figure.slot[0]) is not None

    def _read(self, game: Session) -> Iterator[list[_Figure]]:
        answers: dict[Hashable, list[float]] = {}
        words: list[str] = []
        seen: Counter[str] = Counter()
        asked: Counter[Hashable] = Counter()
        for before, turn in zip([None, *game.turns], game.turns, strict=False):
            if before and before.prompt and turn.typed:
                answers[before.prompt.stack[-2:]] = numbers(turn.typed)
                words += [turn.typed] if turn.typed.isalpha() and len(turn.typed) > 2 else []
            asking = turn.prompt.stack[-2:] if turn.prompt else None
            asked[asking] += 1
            reply = []
            for line in turn.said.splitlines()[-MAX_LINES_READ:]:
                form = shape(self._clean(line), *set(words))
                seen[form] += 1
                for position, value in enumerate(numbers(self._clean(line))):
                    excuses: set[Hashable] = {question for question, typed in answers.items() if value in typed}
                    # "Round 2", where the game goes on.
                    excuses |= {"count"} if value == seen[form] and (asking or value > 1) else set()
                    reply.append(_Figure((form, position), value, frozenset(excuses)))
            yield reply

    def _clean(self, line: str) -> str:
        if line not in self._cleaned:
            cleaned = line
            for source in self._program.sources.values() if re.search(r"\d", line) else ():
                cleaned = without_spelled_out(cleaned, source)
            self._cleaned[line] = cleaned
        return self._cleaned[line]
