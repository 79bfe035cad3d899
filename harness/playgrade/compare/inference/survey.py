"""Plays a solution under the watcher, and gathers its questions and the uses of their answers."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from playgrade.compare.cases import batch as batches
from playgrade.compare.cases.batch import DRIVER, LIMITS, Batch, Roll, Trace, Unusable
from playgrade.compare.cases.domains import Constants
from playgrade.compare.inference.uses import Use, Uses
from playgrade.play.questions.reading import Question as Wording
from playgrade.play.questions.reading import read_question
from playgrade.process.interpreters import find_interpreter
from playgrade.run.messages import Observations
from playgrade.run.records import Prompt
from playgrade.run.run_spec import END_OF_INPUT, RunSpec
from playgrade.run.runner import Runner
from playgrade.run.session import Session
from playgrade.run.turn import Turn
from playgrade.source import Source

WATCHER = "_playgrade_watcher.py"
MAX_READS = 16
MAX_STEPS = 30_000  # for one run
MAX_FILE_READ = 200_000  # bytes of each file that constants are looked for in


@dataclass(eq=False)
class Question:
    """One of the solution's questions, or one of a function's parameters."""

    key: Hashable
    wording: Wording
    rank: tuple[int, list[tuple[str, int]]]  # the earliest read that asks it, and where in the source
    seen: set[Use] = field(default_factory=set)


@dataclass(frozen=True, eq=False)
class Game:
    lines: list[str]
    asked: list[Question]  # for each line, and one more if the run is left waiting
    trace: Trace

    @property
    def is_sound(self) -> bool:
        return self.trace.ending in ("ended", "waiting")

    @property
    def output(self) -> str:
        return "".join(map(self.trace.said, range(len(self.trace.turns))))

    def answers_to(self, question: Question) -> list[str]:
        return [line for line, asked in zip(self.lines, self.asked, strict=False) if asked is question]

    def asks_again(self, question: Question) -> bool:
        """Whether the first answer to this question is followed by the same question."""
        return question in self.asked and question in self.asked[self.asked.index(question) + 1 :][:1]


Player = Callable[[Question, Game], str | None]
"""Gives the next line of a game, or None to leave it there."""


class Survey:
    """Every game that was played, and what they showed."""

    def __init__(self, batch: Batch, session: Session, types: Sequence[str] | None) -> None:
        self.batch = batch
        self.constants = Constants.of(batch.sources)
        self.games: list[Game] = []
        self.statements = 0
        self.calls: Counter[str] = Counter()  # of the solution's functions: a list of the name and arguments, as text
        self.is_function = types is not None
        self._session = session
        self._lines = defaultdict(
            str,
            {(each.name, at): line for each in batch.sources for at, line in enumerate(each.lines, start=1)},
        )
        self._questions: dict[Hashable, Question] = {}
        self._request = {
            "sources": {source.name: source.text for source in batch.sources},
            "main": batch.program.source.name,
            "function": batch.function if self.is_function else "",
            "types": types,
            "max_steps": MAX_STEPS,
        }
        data = [data for name, data in batch.program.runner.files.items() if not name.endswith(".py")]
        texts = [*(source.text for source in batch.sources), *(each[:MAX_FILE_READ].decode("latin-1") for each in data)]
        self.text = "\n".join(texts).casefold()

    @property
    def questions(self) -> list[Question]:
        return sorted(self._questions.values(), key=lambda question: question.rank)

    @property
    def rolls(self) -> list[Roll]:
        """What the solution drew by chance, which is the same in every game that gets as far."""
        return max((game.trace.rolls for game in self.games), key=len, default=[])

    def uses(self, question: Question) -> Uses:
        return Uses.with_constants(question.seen, self.constants.numbers, self.text)

    def play(self, players: Sequence[Player], reads: int = MAX_READS) -> list[Game]:
        """Play a game for each player, side by side."""
        games: dict[int, Game] = {}
        waiting: dict[int, list[str]] = {at: [] for at in range(len(players))}
        while waiting:
            games |= zip(waiting, self.run(list(waiting.values())), strict=True)
            going = [at for at in waiting if games[at].trace.ending == "waiting" and len(games[at].lines) < reads]
            lines = {at: players[at](games[at].asked[-1], games[at]) for at in going}
            waiting = {at: [*games[at].lines, line] for at, line in lines.items() if line is not None}
        self.games += games.values()
        return list(games.values())

    def run(self, runs: Sequence[Sequence[str]]) -> list[Game]:
        unique = list(dict.fromkeys(map(tuple, runs)))
        turn = self._session.send(json.dumps(self._request | {"runs": unique}))
        if turn.ending:
            raise Unusable("it needs too much time or memory for its `inputs` to be inferred. Write them.")
        self.statements, reports = json.loads(turn.reply.rstrip("\n").rpartition("\n")[2])
        games = {lines: self._read(lines, *report) for lines, report in zip(unique, reports, strict=True)}
        return [games[tuple(lines)] for lines in runs]

    def vary(self, question: Question, lines: Sequence[str], among: Sequence[Game] = ()) -> list[Game]:
        """Play a short sound game again for each line, with that line typed first at this question."""
        reaching = [game for game in among if question in game.asked] or [
            game for game in self.games if question in game.asked
        ]
        base = min(reaching, key=lambda game: _plainness(game, question))

        def player(first: str) -> Player:
            def answer(asked: Question, game: Game) -> str | None:
                known = [first] * (asked is question) + base.answers_to(asked)
                times = len(game.answers_to(asked))
                if times >= len(known) and base.trace.ending == "waiting":
                    return None
                known = known or [line for each in self.games if each.is_sound for line in each.answers_to(asked)][:1]
                return known[min(times, len(known) - 1)] if known else "1"

            return answer

        played = len(self.games)
        games = self.play([player(line) for line in lines], max(MAX_READS, len(base.lines) + 1))
        del self.games[played:]
        return games

    def _read(self, lines: Sequence[str], report: dict[str, Any], uses: list[list[Any]]) -> Game:
        trace = msgspec.convert(report, Trace)
        asked = [self._question(trace, read) for read in range(len(trace.questions))]
        for read, path, name, argument, site in uses:
            if name == "call":
                self.calls[argument] += trace.ending != "raised"
            else:
                asked[read].seen.add(Use(tuple(path), name, argument, site))
        return Game(list(lines[: trace.lines_read]), asked, trace)

    def _question(self, trace: Trace, read: int) -> Question:
        prompt, stack = trace.questions[read]
        key = read if self.is_function else self.batch.question(trace, read)
        if stack and not self.is_function and (calls := self._lines[stack[-1]].count("input(")) > 1:
            key = key, sum(earlier == stack for _, earlier in trace.questions[:read]) % calls
        if key not in self._questions or (read, stack) < self._questions[key].rank:
            turn = Turn(None, trace.said(read) + prompt, Prompt(prompt, ()), (), Observations())
            question = self._questions.setdefault(key, Question(key, read_question(turn), (read, stack)))
            question.wording, question.rank = read_question(turn), (read, stack)
        return self._questions[key]


def _plainness(game: Game, question: Question) -> tuple[Any, ...]:
    """Orders games from the best one to vary: it ends, repeats few questions, and gets far."""
    repeats = len(game.asked) - len(set(game.asked))
    is_answered = any(line != END_OF_INPUT for line in game.answers_to(question))
    return (
        not game.is_sound,
        game.trace.ending != "ended",
        not is_answered,
        repeats,
        -len(game.trace.hits),
        sum(map(len, game.lines)),
    )


@contextmanager
def open_survey(batch: Batch, types: Sequence[str] | None = None) -> Iterator[Survey]:
    """Start the watcher on a script, or on the batch's function if its parameters' types are given."""
    paths = {DRIVER: Path(batches.__file__).with_name("driver.py"), WATCHER: Path(__file__).with_name("watcher.py")}
    sources = {name: Source(name, path.read_text(encoding="utf-8")) for name, path in paths.items()}
    files = {**batch.program.runner.files, **{name: source.text.encode() for name, source in sources.items()}}
    with (
        Runner(files, sources, LIMITS, today=batch.program.runner.today) as runner,
        Session(runner, find_interpreter("3") or "", RunSpec(WATCHER, arguments=batch.program.arguments)) as session,
    ):
        yield Survey(batch, session, types)
