"""Turns values into complete runs of the reference, each line allowed by the entry of `inputs` for its question."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import Any

from playgrade.compare.cases.batch import Batch, Trace, Unusable
from playgrade.compare.cases.domains import Domain
from playgrade.compare.tokens import read_tokens
from playgrade.run.run_spec import END_OF_INPUT
from playgrade.run.values import literal
from playgrade.source import Source

MAX_LINES = 40
MAX_LINES_BEFORE_END = 6  # of a repeated entry, where the input ends or the reference never does
PILOT_RUNS = 60


@dataclass(frozen=True, eq=False)
class Candidate:
    """One complete run that may become a case."""

    values: tuple[Any, ...]
    entries: tuple[int, ...]  # the entry of `inputs` that each value is from; -1 for an example's line or the end
    lines: tuple[str, ...]
    trace: Trace

    @property
    def key(self) -> Hashable:
        return self.lines, self.trace.luck

    @property
    def size(self) -> tuple[Any, ...]:
        """Orders candidates from the one that is easiest to read."""
        numbers = [abs(token.number) for line in self.lines for token in read_tokens(line) if token.number is not None]
        return len(self.lines), sum(map(len, self.lines)), sum(numbers), tuple(map(str.swapcase, self.lines))


class Candidates:
    """Completes runs. Entries go to the reads in order, unless the reference has just one question for each entry."""

    def __init__(
        self, batch: Batch, domains: Sequence[Domain], *, repeat: bool, end_input: bool, is_game: bool
    ) -> None:
        self.batch = batch
        self.domains = domains
        self.random = Random(0)
        self.steps = 0
        self.rejected: Counter[str] = Counter()  # what became of the runs that were dropped
        self._repeat = repeat
        self._end_input = end_input
        self.never_ends = is_game and repeat  # a game is played for just the moves that are chosen
        self._notable = [domain.notable() for domain in domains]
        self.by_question: dict[Hashable, int] = {}
        if not batch.function and not repeat:
            self.by_question = self._one_question_each()
        if repeat and not (batch.function or end_input or is_game or self.complete([()] * PILOT_RUNS)):
            self.never_ends = True

    def pick(self, entry: int) -> Any:
        notable = self._notable[entry]
        return self.random.choice(notable) if self.random.random() < 0.25 else self.domains[entry].draw(self.random)

    def complete(self, starts: Sequence[Sequence[Any]]) -> list[Candidate]:
        """Run each list of values, adding more as the reference asks. Those that it does not take are dropped."""
        done = []
        waiting = [self._first_try(start) for start in starts]
        while waiting:
            runs = [[self._line(entry, value) for entry, value in run] for run in waiting]
            traces = self.batch.run(runs)
            self.steps += sum(trace.steps for trace in traces)
            tried, waiting = waiting, []
            for run, lines, trace in zip(tried, runs, traces, strict=False):
                used = len(run) if self.batch.function else trace.lines_read
                if self.by_question and (longer := self._next_try(run, trace)) is not None:
                    waiting.append(longer)
                elif trace.ending == "ended" or (trace.ending == "waiting" and self.never_ends):
                    entries, values = zip(*run[:used], strict=True) if used else ((), ())
                    done.append(Candidate(values, entries, tuple(lines[:used]), trace))
                else:
                    self.rejected[self._rejection(lines[:used], trace)] += 1
        return done

    def again(self, others: Sequence[Candidate], variant: Source) -> list[Candidate]:
        """Run another solution's candidates on this one. Where this one asks for more, lines are added."""
        found = []
        for (luck, _), group in groupby(enumerate(others), lambda each: (each[1].trace.luck, each[0] // PILOT_RUNS)):
            part = [other for _, other in group]
            self.batch.use(variant, luck)
            traces = self.batch.run([each.lines for each in part])
            for other, trace in zip(part, traces, strict=False):
                if trace.ending == other.trace.ending and trace.lines_read == len(other.lines):
                    found.append(Candidate(other.values, other.entries, other.lines, trace))
                else:
                    found += self.complete([other.values])
        return found

    def example(self, values: Sequence[Any]) -> Candidate:
        """Run one of the rubric's `examples`, which need not lie within `inputs`."""
        lines = [literal(value) if self.batch.function else str(value) for value in values]
        (trace,) = self.batch.run([[*lines, *[END_OF_INPUT] * self._end_input]])
        if not self.batch.function:
            if trace.ending == "ended" and trace.lines_read < len(lines):
                raise Unusable(f"it ends before reading all of {lines} in `examples`.")
            lines = [*lines, END_OF_INPUT][: trace.lines_read]
        if trace.ending not in ("ended", "waiting"):
            raise Unusable(f"{self._rejection(lines, trace)}, which is in `examples`.")
        return Candidate(tuple(values), (-1,) * len(lines), tuple(lines), trace)

    def _first_try(self, start: Sequence[Any]) -> list[tuple[int, Any]]:
        """Pair each value with an entry. Where reads take the entries in order, all lines are chosen at once."""
        last = len(self.domains) - 1
        if self.by_question:
            fitting = ([at for at, each in enumerate(self.domains) if each.admits(value)] for value in start)
            return [(entries[0], value) for entries, value in zip(fitting, start, strict=True) if entries]
        start = [value for value in start if value != END_OF_INPUT]
        length = len(self.domains)
        if self._repeat and not self.batch.function:
            is_cut = self._end_input or self.never_ends
            length = len(start) or last + self.random.randint(1, MAX_LINES_BEFORE_END) if is_cut else MAX_LINES
        run = []
        for index in range(length):
            entry = min(index, last)
            fits = index < len(start) and self.domains[entry].admits(start[index])
            run.append((entry, start[index] if fits else self.pick(entry)))
        return [*run, *[(-1, END_OF_INPUT)] * self._end_input]

    def _next_try(self, run: list[tuple[int, Any]], trace: Trace) -> list[tuple[int, Any]] | None:
        """Return the run mended or made longer, or None if it needs neither."""
        for read in range(min(len(trace.questions), MAX_LINES)):
            entry = self.by_question.get(self.batch.question(trace, read))
            if entry is None or (read < len(run) and run[read][0] in (entry, -1)):
                continue
            if read < len(run) and self.domains[entry].admits(run[read][1]):
                return [*run[:read], (entry, run[read][1]), *run[read + 1 :]]
            if self._end_input and read >= len(self.domains) and self.random.random() < 0.3:
                return [*run[:read], (-1, END_OF_INPUT)]
            return [*run[:read], (entry, self.pick(entry))]
        return None

    def _one_question_each(self) -> dict[Hashable, int]:
        """Give the entries to the questions in the order that they are first asked. Empty if the two do not tally."""
        found: dict[Hashable, int] = {}
        runs: list[list[str]] = [[] for _ in range(PILOT_RUNS if self.domains else 0)]
        for read in range(MAX_LINES):
            asking = [
                (self.batch.question(trace, read), trace.questions[read][1], run)
                for run, trace in zip(runs, self.batch.run(runs), strict=False)
                if trace.ending == "waiting"
            ]
            for question, _, _ in sorted(asking, key=lambda each: each[1]):
                found.setdefault(question, len(found))
            if len(found) > len(self.domains):
                return {}
            runs = [[*run, self._line(found[question], self.pick(found[question]))] for question, _, run in asking]
        return found if len(found) == len(self.domains) else {}

    def _line(self, entry: int, value: Any) -> str:
        if self.batch.function:
            return literal(value)
        return self.domains[entry].typed(value) if entry >= 0 else str(value)

    def _rejection(self, lines: Sequence[str], trace: Trace) -> str:
        """Say what the reference did with a run that cannot be a case."""
        shown = ", ".join(lines if self.batch.function else map(repr, lines[:6])) + ", ..." * (len(lines) > 6)
        asked = trace.questions[-1][0].strip()[:60] if trace.questions else ""
        what = {
            "raised": f"raises {trace.result}",
            "waiting": f"goes on to ask {asked!r}",
            "endless": "takes too many steps",
            "flooded": "prints too much",
            "unfit": "cannot take the secret",
        }
        return f"it {what[trace.ending]}" + (f" when given {shown}" if lines else "")
