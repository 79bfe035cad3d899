"""Drives one game in a worker process. The program itself runs in that worker's confined child, as in grading."""

from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from playgrade.errors import UsageError
from playgrade.intake.submission import Submission
from playgrade.process.confinement import Confinement, missing_protection, with_layers_required
from playgrade.process.transport import HarnessFault
from playgrade.programs.hand_in import open_programs
from playgrade.report.screen import ScreenRow, screen_rows
from playgrade.review.files import HandInFiles
from playgrade.run.run_spec import RunSpec
from playgrade.run.session import Session
from playgrade.run.transcripts import MAX_DRAWS_PER_TURN, transcribe
from playgrade.store.run_setup import RunSetup
from playgrade.text.display import clipped
from playgrade.verdict import Decided, Exchange, Transcript

MAX_ROWS = 1_000
MAX_ROW_LENGTH = 2_000


class Run(Struct, frozen=True):
    """A run of one hand-in. Runs that are equal show the same screen."""

    folder: Path  # the output folder
    digest: str
    setup: RunSetup
    confinement: Confinement
    spec: RunSpec


class Screen(Struct, frozen=True):
    """What a run has shown so far."""

    title: str = ""
    rows: tuple[ScreenRow, ...] = ()
    left_out: int = 0  # earlier rows
    typed: int = 0  # how many lines the program has read
    ending: str = ""  # a sentence; empty while the program waits for input


class _OpenRun:
    """The run that this process has open."""

    def __init__(self) -> None:
        self._resources = ExitStack()
        self._run: Run | None = None
        self._session: Session | None = None

    def reach(self, run: Run) -> Screen:
        try:
            session = self._session if self._session and self._leads_to(run) else self._open(run)
            session.send_all(run.spec.typed[len(session.typed) :])
        except Decided as decided:
            return self._stopped(decided.verdict.message, decided.verdict.transcript)
        except (HarnessFault, UsageError) as error:
            return self._stopped(str(error)[:1].upper() + str(error)[1:].rstrip(".") + ".")
        self._run = run
        ending = session.transcript().ending.rstrip(".")
        return _screen_of(session, f"The program {ending}." if session.ending else "")

    def close(self) -> None:
        self._run = self._session = None
        self._resources.close()

    def _leads_to(self, run: Run) -> bool:
        """Whether typing more lines into the open run makes it this one."""
        if self._run is None:
            return False
        spec = replace(run.spec, typed=run.spec.typed[: len(self._run.spec.typed)])
        return self._run == replace(run, spec=spec)

    def _open(self, run: Run) -> Session:
        self.close()
        if run.confinement.required and (danger := missing_protection(run.confinement)):
            raise UsageError(
                f"Students' programs cannot be fully confined here: {danger.rstrip('.')}. `playgrade doctor` says "
                "which layers hold. To accept the risk and play anyway, start `playgrade review` with --unconfined."
            )
        submission = Submission("", "", HandInFiles(run.folder, run.digest).read_all())
        kept = HandInFiles(run.folder, run.setup.provided if run.spec.provide else "")
        provided = {name: kept.read(name) for name in run.spec.provide}
        opening = open_programs(run.setup.rubric, submission, with_layers_required(run.confinement))
        programs = self._resources.enter_context(opening)
        program = programs.program(programs.require(run.spec.file)).given((), provided)
        self._session = program.open(replace(run.spec, file=program.source.name), None, ["files"])
        return self._session

    def _stopped(self, reason: str, transcript: Transcript | None = None) -> Screen:
        session = self._session
        self.close()
        if session:
            return _screen_of(session, reason)
        return _laid_out(transcript, 0, reason) if transcript else Screen(ending=reason)


_open_run = _OpenRun()


def reach(run: Run) -> Screen:
    """Return a run's screen after its last typed line. It carries on from the open run where it can."""
    return _open_run.reach(run)


def close() -> None:
    _open_run.close()


def _screen_of(session: Session, ending: str) -> Screen:
    transcript = transcribe(session.spec, session.turns, whole=True)
    # The files that it wrote follow the last turn, where they would part a question from its answer.
    exchanges = transcript.exchanges if ending else transcript.exchanges[: len(session.turns)]
    return _laid_out(replace(transcript, exchanges=tuple(map(_with_few_draws, exchanges))), len(session.typed), ending)


def _with_few_draws(exchange: Exchange) -> Exchange:
    more = len(exchange.draws) - MAX_DRAWS_PER_TURN
    draws = (*exchange.draws[:MAX_DRAWS_PER_TURN], f"and {more} more draws")
    return replace(exchange, draws=draws) if more > 0 else exchange


def _laid_out(transcript: Transcript, typed: int, ending: str) -> Screen:
    rows = screen_rows(transcript)
    if not ending and transcript.exchanges[-1].printed[-1:] in ("", "\n"):
        rows.append(ScreenRow())  # while it waits, the last row is the one that the answer goes on
    shown = (
        ScreenRow(clipped(row.printed, MAX_ROW_LENGTH), row.typed, clipped(row.draw, MAX_ROW_LENGTH))
        for row in rows[-MAX_ROWS:]
    )
    return Screen(transcript.title, tuple(shown), max(0, len(rows) - MAX_ROWS), typed, ending)
