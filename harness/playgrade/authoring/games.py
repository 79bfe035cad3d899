"""Finds a few short games that between them run all of a solution that can be reached."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice, pairwise

from playgrade.play.contrast import numbers
from playgrade.play.program import Program
from playgrade.play.questions.answering import entries_at, is_command
from playgrade.play.questions.answers import JUNK, NAME
from playgrade.play.questions.identity import question_key
from playgrade.play.questions.pauses import expected_of
from playgrade.play.questions.reading import read_question
from playgrade.play.search.exploring import explore
from playgrade.play.search.routes import find_routes
from playgrade.play.search.shrinking import shrink
from playgrade.run.session import Observable, Session
from playgrade.run.turn import Turn

MAX_GAMES = 6
MAX_GAME_LENGTH = 40
SHORT_GAME = 14  # about what an instructor cares to read
MAX_VARIED = 30
MAX_LINES_TO_TIDY = 200  # typed in all, to shorten one game or to change its numbers
MAX_SIMULATED_DRAWS = 200  # with more, the game is a simulation, and its draws are not written down
# With 1, 2 and 3, a wrong formula too often gives the right number.
TELLING_NUMBERS = (87, 23, 46, 8, 5, 4)
_OBSERVED: tuple[Observable, ...] = ("lines", "calls")


class Survey:
    """Every game that was played on a solution."""

    def __init__(self, program: Program) -> None:
        self.program = program
        exploration = explore(program, observe=("calls",), most_runs=24, most_lines=400)
        self.games = list(exploration.runs)
        # Where a question was unclear, a ValueError may only mean that the answer was of the wrong kind.
        unclear = [run for run in exploration.broken("guessed") if run.ending and "ValueError" not in run.ending.errors]
        self.crashes = [exploration.shortest(run) for run in (*exploration.broken(), *unclear)[:1]]
        if not any(self._keeps_to_menus(game) for game in exploration.finished):
            # Exploring goes by the source, which can hide what a question wants. This search goes by its words.
            routes = find_routes(program, lambda run: run.ending is not None and not run.broke, most_runs=20)
            self.games += [program.replay(route, observe=_OBSERVED) for route in islice(routes, 2)]
        for game in self._covering()[:2]:
            self._vary(game)

    def best_games(self) -> list[Session]:
        chosen: list[Session] = []
        covered: set[Hashable] = set()
        for game in self._covering():
            if gain := _features(game) - covered:
                chosen.append(self._telling(self._shortened(game, gain)))
                covered |= _features(chosen[-1])
        if len(chosen) == 1 and (other := self._second_example(chosen[0])):
            chosen.append(other)
        return chosen

    def _covering(self) -> list[Session]:
        """Greedily, the games that run the most lines. Those that end are preferred."""
        sound = [game for game in self.games if not game.broke and JUNK not in game.typed]
        short = [game for game in sound if len(game.typed) <= MAX_GAME_LENGTH] or sound
        usable = [game for game in short if game.ending] or short
        chosen: list[Session] = []
        covered: set[Hashable] = set()
        features = {game: _features(game) for game in usable}
        on_menu = [game for game in usable if self._keeps_to_menus(game)] or usable
        likely = [game for game in on_menu if not _goes_negative(game)]
        for pool in ([game for game in likely if len(game.typed) <= SHORT_GAME], likely, on_menu):
            while pool and len(chosen) < MAX_GAMES:
                best = max(pool, key=lambda game: (len(features[game] - covered), -len(game.typed)))
                gain = features[best] - covered
                # Running a line a second time is not worth a game that is long, or goes below zero.
                is_costly = _goes_negative(best) or len(best.typed) > SHORT_GAME
                if not gain or (chosen and is_costly and gain.isdisjoint(_lines(best))):
                    break
                chosen.append(best)
                covered |= gain
        return chosen

    def _keeps_to_menus(self, game: Session) -> bool:
        """Whether every line is one that was asked for."""
        bounds = None
        for turn, line in zip(game.turns, game.typed, strict=False):
            question = read_question(turn)
            bounds = question.bounds or bounds
            keys = [key.lower() for key in entries_at(self.program, turn)]
            if len(keys) > 1 and not question.bounds:
                is_known = is_command(line) and line in expected_of(self.program, turn).matches
                if line.lower() not in keys and not is_known:
                    return False
            elif line == NAME and question.asks_number and not question.asks_name:
                return False
            if bounds and len(keys) < 2 and line in (str(bounds[0] - 1), str(bounds[1] + 1)):
                return False
        return True

    def _vary(self, game: Session) -> None:
        """Try each number question with larger numbers, and on each side of what the source compares it with."""
        budget = _tries(game)
        for index in first_askings(game):
            if is_open_number(self.program, game, index):
                limits = expected_of(self.program, game.turns[index]).limits
                for number in dict.fromkeys([*TELLING_NUMBERS[:3], *limits, *(each - 1 for each in limits)]):
                    if (budget := budget - 1) >= 0:
                        self._with(game, index, number)

    def _with(self, game: Session, index: int, number: int) -> Session:
        typed = [*game.typed[:index], str(number), *game.typed[index + 1 :]]
        self.games.append(self.program.replay(game, typed, observe=_OBSERVED))
        return self.games[-1]

    def _shortened(self, game: Session, gain: set[Hashable]) -> Session:
        def does_as_much(trial: Session) -> bool:
            if trial.broke or (game.ending and not trial.ending) or _goes_negative(trial) > _goes_negative(game):
                return False
            if self._keeps_to_menus(trial) < self._keeps_to_menus(game):
                return False
            return gain <= _features(self.program.replay(trial, observe=_OBSERVED))

        shortest = shrink(self.program, game, does_as_much, most_runs=_tries(game))
        self.games.append(self.program.replay(shortest, observe=_OBSERVED))
        return self.games[-1]

    def _telling(self, game: Session, larger: tuple[int, ...] = TELLING_NUMBERS) -> Session:
        """The same game with small numbers replaced, wherever it still takes the same path."""
        last_try = len(self.games) + _tries(game)
        for index in range(len(game.typed)):
            if not is_open_number(self.program, game, index) or game.typed[index] not in ("0", "1", "2", "3"):
                continue
            for number in (each for each in larger if str(each) not in game.typed and _is_asked(each, game, index)):
                if len(self.games) >= last_try:
                    return game
                trial = self._with(game, index, number)
                if _path(trial) == _path(game) and not trial.broke and _goes_negative(trial) <= _goes_negative(game):
                    game = trial
                    break
        return game

    def _second_example(self, first: Session) -> Session | None:
        """One example can be passed by printing its answer."""
        others = [game for game in self.games if _path(game) == _path(first) and not game.broke]
        for game in sorted(others, key=_goes_negative):
            if game.output != first.output:
                game = self._telling(game, (52, 19, 7, 6))
                return game if game.output != first.output else None
        return None


def _tries(game: Session) -> int:
    return min(MAX_VARIED, MAX_LINES_TO_TIDY // max(len(game.typed), 1))


def first_askings(game: Session) -> Iterator[int]:
    """Where each question of a game is first answered."""
    seen = set()
    for index, turn in enumerate(game.turns[:-1]):
        if (question := (question_key(turn), turn.prompt and turn.prompt.stack[-2:])) not in seen:
            seen.add(question)
            yield index


def is_open_number(program: Program, game: Session, index: int) -> bool:
    line, entries = game.typed[index], entries_at(program, game.turns[index])
    is_listed = (len(entries) > 1 and line in entries) or line in expected_of(program, game.turns[index]).matches
    return line.isascii() and line.lstrip("-").isdigit() and not is_listed


def _is_asked(number: int, game: Session, index: int) -> bool:
    bounds = read_question(game.turns[index]).bounds
    return bounds is None or bounds[0] <= number <= bounds[1]


def _path(game: Session) -> list[Hashable]:
    return [(turn.lines, turn.prompt and turn.prompt.stack) for turn in game.turns]


def _features(game: Session) -> set[Hashable]:
    """The lines that ran, and those that ran in two turns, which shows whether a total is kept."""
    counts = _lines(game)
    return {*counts, *((line, "again") for line, count in counts.items() if count > 1)}


def _lines(game: Session) -> Counter[Hashable]:
    """Lines that only turn an answer down are left out: `bad_input` tests these more fairly."""
    kept = [turn for asked, turn in pairwise(game.turns) if not _is_refusal(asked, turn)]
    return Counter(line for turn in (game.turns[0], *kept) for line in turn.lines)


def _goes_negative(game: Session) -> bool:
    """Often the sign of a game that the handout did not foresee, such as selling what was never bought."""
    return any(number < 0 for number in numbers(game.output))


def _is_refusal(asked: Turn, turn: Turn) -> bool:
    line, question = turn.typed or "", read_question(asked)
    if not line.lstrip("-").isdigit() or not line.isascii():
        return False
    if question.bounds and not question.offers:
        return not question.bounds[0] <= int(line) <= question.bounds[1]
    if len(keys := [key for key in question.offers if key.isdigit()]) > 1:
        return line not in keys
    return int(line) <= 0 and turn.prompt is not None and question_key(asked) == question_key(turn)
