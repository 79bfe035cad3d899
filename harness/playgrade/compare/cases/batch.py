"""The grader's end of the driver, which runs a reference solution on many inputs at a small part of a run's cost."""

import ast
import json
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from playgrade.compare.expected import Luck
from playgrade.mutation.changes import with_imports
from playgrade.play.program import Program
from playgrade.process.interpreters import find_interpreter
from playgrade.process.limits import Limits
from playgrade.run.run_spec import RunSpec
from playgrade.run.runner import Runner
from playgrade.run.session import Session
from playgrade.source import Source

DRIVER = "_playgrade_driver.py"
# Counts of statements end the runs. Time only stops a single statement that takes for ever.
LIMITS = Limits(seconds=60, memory_mb=1024, output_kb=65_536)
MUTANT_LIMITS = Limits(seconds=5, memory_mb=1024, output_kb=65_536)
MAX_STEPS = 1_000_000  # for one run
BATCH_STEPS = 300_000  # the runs of a batch that come after this many are left out


class Unusable(Exception):
    """The reference solution cannot give the cases. The message says why, and names the rubric's key."""


class Roll(Struct, frozen=True, array_like=True):
    """One draw that the reference made by itself."""

    turn: int
    size: int
    position: int
    text: str


class Trace(Struct, frozen=True):
    """What one run of the reference did."""

    turns: list[list[tuple[str, str]]]  # what it printed after each line, prompts aside: each site and its text
    questions: list[tuple[str, list[tuple[str, int]]]]  # each read's prompt and stack
    ending: Literal["ended", "waiting", "raised", "endless", "flooded", "unfit"]  # unfit: it cannot take the secret
    result: str  # the exception, or what a function gave
    steps: int
    hits: dict[str, int]
    truths: list[tuple[str, bool]]
    digest: str
    distances: dict[str, float]
    is_fragile: bool  # the last digit of a float could change the answer
    luck: Luck
    rolls: list[Roll]
    files: dict[str, str | None] = {}  # what it wrote, each byte as a character; None for a long file

    @property
    def lines_read(self) -> int:
        return len(self.turns) - 1

    def said(self, turn: int) -> str:
        return "".join(text for _, text in self.turns[turn])


class Batch:
    """Runs one solution, or a changed copy of it, on lists of lines. For a function, the lines are Python literals."""

    def __init__(self, program: Program, function: str, runner: Runner, mutant_runner: Runner) -> None:
        self.program = program
        self.function = function
        self.sources = with_imports(program.sources, [program.source.name])
        # A program may repeat its command line as freely as it chooses its words.
        self.wording = [*self.sources, Source("", repr(program.arguments))]
        self._session = _start_driver(runner, program)
        self._unprepared_mutant_runner = mutant_runner
        self._question = cache(self._identify)
        self.rolled = False  # whether any run so far has drawn by itself
        self._luck = Luck()
        self._variant = program.source

    def use(self, variant: Source, luck: Luck) -> None:
        """Make later runs on this copy of the main file, which has the same lines, and with this luck."""
        self._variant, self._luck = variant, luck

    @property
    def has_unfollowed_chance(self) -> bool:
        """Whether any run so far has used a part of `random` that the driver does not stand in for."""
        return bool(self._session.draws)

    @cached_property
    def _mutant_runner(self) -> Runner:
        """The runner for changed files, with the driver compiled: each of them starts it anew."""
        Session(self._unprepared_mutant_runner, find_interpreter("3") or "", RunSpec(DRIVER, mode="compile"))
        return self._unprepared_mutant_runner

    def run(self, runs: Sequence[Sequence[str]]) -> list[Trace]:
        """Return a trace for each run, or for the first few if they are costly."""
        limits = {"max_steps": [MAX_STEPS] * len(runs), "total_steps": BATCH_STEPS}
        sources, lucks = [*self.sources, self._variant], [self._luck] * len(runs)
        answer = self._ask(self._session, sources, runs=runs, lucks=lucks, digests=None, **limits)
        if ending := self._session.ending:
            what = "is too slow" if ending.how == "too-slow" else "needs too much memory or output"
            raise Unusable(f"it {what} on some of `inputs`. Narrow them.")
        traces = msgspec.convert(answer, list[Trace])
        self.rolled |= any(trace.rolls for trace in traces)
        return traces

    def first_difference(self, mutant: Source, runs: Sequence[Sequence[str]], traces: Sequence[Trace]) -> int | None:
        """Return the position of the first run on which a changed file behaves otherwise than the reference did."""
        limits = {"max_steps": [20 * trace.steps + 2000 for trace in traces], "total_steps": BATCH_STEPS}
        digests, lucks = [trace.digest for trace in traces], [trace.luck for trace in traces]
        with _start_driver(self._mutant_runner, self.program) as session:
            answer = self._ask(session, [*self.sources, mutant], runs=runs, lucks=lucks, digests=digests, **limits)
        return len(runs) - 1 if answer is None else next(iter(answer), None)

    def question(self, trace: Trace, read: int) -> Hashable:
        """Return a value that is equal for reads that ask the same question."""
        return self._question(tuple(dict.fromkeys(trace.questions[read][1]))[-2:])

    def _identify(self, stack: tuple[tuple[str, int], ...]) -> Hashable:
        """Lines that read into one variable are one question, as when a loop asks again after a bad answer."""
        if not stack:
            return None
        file, line = stack[-1]
        for statement in ast.walk(self.program.sources[file].tree or ast.Pass()):
            if isinstance(statement, ast.Assign) and statement.lineno <= line <= (statement.end_lineno or 0):
                return stack[:-1], file, ast.unparse(statement.targets[0])
        return stack

    def _ask(self, session: Session, sources: Sequence[Source], **request: object) -> Any:
        """Return the driver's answer, or None if it broke. Of two sources with one name, the later counts."""
        request |= {"main": self.program.source.name, "function": self.function}
        request["sources"] = {source.name: source.text for source in sources}
        turn = session.send(json.dumps(msgspec.to_builtins(request)))
        return None if turn.ending else json.loads(turn.reply.rstrip("\n").rpartition("\n")[2])


def _start_driver(runner: Runner, program: Program) -> Session:
    return Session(runner, find_interpreter("3") or "", RunSpec(DRIVER, arguments=program.arguments))


@contextmanager
def open_batch(program: Program, function: str = "") -> Iterator[Batch]:
    """Start the driver beside a reference solution, and clean up afterwards."""
    if program.source.tree is None or program.source.python != "3":
        raise Unusable("it must be written for Python 3, though students' programs need not be.")
    text = Path(__file__).with_name("driver.py").read_text(encoding="utf-8")
    files, sources = {**program.runner.files, DRIVER: text.encode()}, {DRIVER: Source(DRIVER, text)}
    today = program.runner.today
    with (
        Runner(files, sources, LIMITS, today=today) as runner,
        Runner(files, sources, MUTANT_LIMITS, today=today) as mutant_runner,
    ):
        yield Batch(program, function, runner, mutant_runner)
