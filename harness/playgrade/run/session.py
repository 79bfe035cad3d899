"""A dialogue with one run of a program."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from types import TracebackType
from typing import Literal

import msgspec
from msgspec.structs import replace

from playgrade.process.transport import Stalled
from playgrade.run import endings, messages
from playgrade.run.connection import Flooded
from playgrade.run.draws import Draw, Rig, draws_to_consult, outcome_for
from playgrade.run.environment_faults import environment_fault, unobserved_read_fault
from playgrade.run.records import Ending, Prompt
from playgrade.run.run_spec import END_OF_INPUT, RunSpec
from playgrade.run.runner import Runner
from playgrade.run.timeout_budget import History
from playgrade.run.transcripts import transcribe
from playgrade.run.turn import Turn
from playgrade.verdict import Decided, Transcript, Verdict

Observable = Literal["lines", "calls", "variables", "prints", "files"]
READS_PAST_THE_END = 3


@dataclass
class LoadProgress:
    """How far the loading of a file's definitions has got."""

    skipped_lines: tuple[int, ...]
    statement: int = 0
    done: bool = False
    found: bool = False
    failure: Ending | None = None


class Session:
    """One run of a program, always at its next wait for input or at its end.

    `Program` starts one. Only the members that docs/players.md lists are public.
    """

    def __init__(
        self,
        runner: Runner,
        interpreter: str,
        spec: RunSpec,
        rig: Rig | None = None,
        observe: Collection[Observable] = (),
        skipped_lines: tuple[int, ...] = (),
        tests: Mapping[str, str] | None = None,
    ) -> None:
        self.turns: list[Turn] = []
        self.draws: list[Draw] = []
        self.runner = runner
        self.spec = replace(spec, typed=(), rigged=dict(spec.rigged))
        self._rig = rig
        self.loading = LoadProgress(skipped_lines)
        self.test_reports: list[messages.TestReport] = []
        self.results: list[messages.Result] = []
        self._given = (interpreter, skipped_lines, tests)
        self._time_share = 1.0
        if spec.mode != "compile":
            runner.timeout_budget.before_run(self._history)
            self._time_share = runner.timeout_budget.share
        job = {
            "file": spec.file,
            "mode": spec.mode,
            "arguments": spec.arguments,
            "seed": spec.seed,
            "rigged": spec.rigged,
            "call": spec.call and msgspec.structs.asdict(spec.call),
            "consult": draws_to_consult(rig),
            "observe": list(observe),
            "skipped_lines": skipped_lines,
            "tests": tests,
        }
        self._connection = runner.connect(interpreter, job, self._time_share)
        self._take_turn(None)

    @property
    def last(self) -> Turn:
        return self.turns[-1]

    @property
    def prompt(self) -> Prompt | None:
        """What the program is waiting at, unless it has ended."""
        return self.last.prompt

    @property
    def ending(self) -> Ending | None:
        return self.last.ending

    @property
    def broke(self) -> bool:
        """Whether it crashed or was stopped at a limit."""
        return self.ending is not None and not self.ending.normal

    @property
    def typed(self) -> tuple[str, ...]:
        return self.spec.typed

    @property
    def output(self) -> str:
        return "".join(turn.reply for turn in self.turns)

    def send(self, line: object) -> Turn:
        """Type a line, and wait for the next question or the end. If it has ended, the check goes to a person."""
        text = str(line)
        if self.ending:
            message = f"The program {self.ending.description} before {text!r} could be typed."
            raise Decided(Verdict("review", message, transcript=self.transcript()))
        if self._connection.closed:
            raise RuntimeError("this session is closed")
        self.spec = replace(self.spec, typed=(*self.typed, text))
        return self._take_turn(text)

    def send_all(self, lines: Iterable[object]) -> "Session":
        """Type these lines for as long as the program asks. The run stays open."""
        for line in lines:
            if self.ending:
                break
            self.send(line)
        return self

    def end_input(self) -> "Session":
        """End the input, as Ctrl-D does. A program that reads again finds it ended again, a few times over."""
        return self.send_all([END_OF_INPUT] * READS_PAST_THE_END)

    def transcript(self) -> Transcript:
        return transcribe(self.spec, self.turns)

    def close(self) -> None:
        """End the run. What it did can still be read."""
        self._rig = None  # it often refers back to the run, in a cycle that would be slow to find
        self.runner.release(self._connection)

    def __enter__(self) -> "Session":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        self.close()

    def _take_turn(self, typed: str | None) -> Turn:
        first_draw, observed = len(self.draws), messages.Observations()
        outcome: Prompt | Ending
        try:
            if typed is not None:
                self._connection.send(line=None if typed == END_OF_INPUT else typed)
            outcome, observed = self._read_until_wait()
        except Flooded:
            outcome = endings.flooded(self.runner.limits)
        except Stalled:
            outcome = endings.STALLED
        except messages.Garbled:
            outcome = endings.GARBLED
        turn = Turn(typed, self._connection.take_output(), outcome, tuple(self.draws[first_draw:]), observed)
        self.turns.append(turn)
        if isinstance(outcome, Ending):
            self.close()
            self._stop_if_inconclusive(outcome)
        return turn

    def _read_until_wait(self) -> tuple[Prompt | Ending, messages.Observations]:
        """Handle the probe's messages until the program asks for input or ends."""
        limits, sources = self._connection.limits, self.runner.sources
        while (message := self._connection.receive()) is not None:
            if isinstance(message, (messages.Observations, messages.Draws)) and message.draws:
                turn = len(self.typed)
                self.draws += [Draw(report, turn) for report in message.draws]
            match message:
                case messages.Wait():
                    return message.as_prompt, message
                case messages.End():
                    self.test_reports = list(message.tests)
                    return endings.reported(message, limits, sources), message
                case messages.Draw():
                    self._apply_rig(Draw(message.draw, len(self.typed)))
                case messages.Draws():
                    pass
                case messages.Result():
                    self.results.append(message)
                case messages.Statement():
                    self.loading.statement = message.line
                case messages.Loaded():
                    self.loading.done, self.loading.found = True, message.found
                    if message.error:
                        self.loading.failure = endings.crashed(message.error, limits, sources)
                    self._connection.take_output()  # what loading prints is not the function's doing
                case _:
                    raise messages.Garbled("a message out of turn")
        return endings.unreported(*self._connection.close(), limits), messages.Observations()

    def _apply_rig(self, draw: Draw) -> None:
        """Ask the rig for this draw's result, and send it to the probe."""
        value = self._rig(draw) if self._rig else None
        outcome = None if value is None else outcome_for(draw, value)
        if outcome is not None:
            draw.raw_result = outcome
            self.spec.rigged[draw.index] = outcome
        elif value is not None:
            raise ValueError(f"the rig gave {value!r}, which this draw cannot give: {draw!r}")
        self.draws.append(draw)
        self._connection.send(outcome=outcome)

    def _stop_if_inconclusive(self, ending: Ending) -> None:
        """End the check here if this ending says nothing, or nothing new, about the program."""
        if ending.how in ("too-slow", "stalled"):
            self.runner.timeout_budget.after_time_out(self._history(), ending, self._time_share)
        if reason := unobserved_read_fault(ending, (source.text for source in self.runner.sources.values())):
            raise Decided(Verdict("review", reason, transcript=self.transcript()))
        # A call that fails after a failed import may have failed for want of that library.
        for failure in (ending, None if ending.normal else self.loading.failure):
            if failure and (reason := environment_fault(failure, self.runner.absent)):
                raise Decided(Verdict("review", reason, transcript=self.transcript()))

    def _history(self) -> History:
        # A run that has not started counts as having drawn nothing: it matches only a loop that needed no draw.
        return repr(self._given), repr(self.spec), len(self.draws)
