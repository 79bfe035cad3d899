"""Shows that a changed program behaves differently, by playing the reference's games on it with the same draws."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from playgrade.compare.expected import read_expected
from playgrade.mutation.changes import with_imports
from playgrade.play.games.bad_input import ODD_ANSWERS
from playgrade.play.program import Program, type_all
from playgrade.play.questions.identity import question_key
from playgrade.play.search.exploring import explore
from playgrade.programs.hand_in import Programs
from playgrade.rubric.model import Assignment, Check, file_run_by, split_target
from playgrade.rubric.provided import provided_files
from playgrade.run.run_spec import END_OF_INPUT, Invocation, RunSpec
from playgrade.run.session import Session
from playgrade.run.transcripts import transcribe
from playgrade.run.turn import Turn
from playgrade.verdict import Decided, Transcript

EXPLORED_RUNS = 30
EXPLORED_LINES = 500
MAX_QUESTIONS = 12
MAX_NUMBERS = 18
COMPARED_CALLS = 4  # the check itself tries them all; these are only varied
LINES_AFTER = 5  # an odd answer may show only in a later reply

Seen = tuple[object, ...]


@dataclass(frozen=True)
class Recording:
    """A game, and what the reference did in it, up to any turn in which it broke."""

    game: RunSpec
    turns: tuple[Seen, ...]
    lines: frozenset[tuple[str, int]]
    provided: Mapping[str, bytes]


@dataclass(frozen=True)
class Difference:
    """One game on both programs, up to the turn in which they part."""

    reference: Transcript
    changed: Transcript


def record_reference(programs: Programs, assignment: Assignment) -> list[Recording]:
    """Explored games, the rubric's own dialogues, cases and calls, and those again with odd input. Shortest first."""
    recordings: dict[str, Recording] = {}
    rubric, found = assignment.rubric, programs.hand_in.found
    for name in rubric.programs:
        own = [check for check in rubric.checks if found.get(file_run_by(check, rubric)) == found.get(name)]
        for arguments, provide in dict.fromkeys([((), ()), *map(_setting, own)]):
            alike = [check for check in own if _setting(check) == (arguments, provide)]
            with suppress(Decided):
                program = programs.program(name).given(arguments, provided_files(provide, assignment.folder))
                for session in _sessions(program, alike):
                    recording = _recording(session)
                    recordings.setdefault(recording.game.encode(), recording)
    return sorted(recordings.values(), key=lambda recording: len(recording.turns))


def _setting(check: Check) -> tuple[tuple[object, ...], tuple[str, ...]]:
    return tuple(check.arguments), tuple(check.provide)


def record(reference: Programs, game: RunSpec, spec_folder: Path) -> list[Recording]:
    with suppress(Decided):
        program = reference.program(game.file).given((), provided_files(game.provide, spec_folder))
        return [_recording(_play(program, game))]
    return []


def find_difference(reference: Programs, changed: Programs, recordings: Iterable[Recording]) -> Difference | None:
    for recording in recordings:
        with suppress(Decided):
            before, after = (
                each.program(recording.game.file).given((), recording.provided) for each in (reference, changed)
            )
            if parted := _play_until_different(after, recording):
                game = replace(recording.game, typed=parted.typed)
                original = _play(before, game)
                # A reference that does not repeat itself proves nothing.
                if _recording(original).turns == recording.turns[: len(parted.turns)]:
                    return Difference(transcribe(game, original.turns), transcribe(game, parted.turns))
    return None


def _play(program: Program, game: RunSpec) -> Session:
    return type_all(program.open(game, None, ["lines", "files"]), game.typed)


def _play_until_different(program: Program, recording: Recording) -> Session | None:
    with program.open(recording.game, None, ["files"]) as session:
        for typed, expected in zip((None, *recording.game.typed), recording.turns, strict=False):
            if _seen(session.last if typed is None else session.send(typed)) != expected:
                return session
    return None


def _seen(turn: Turn) -> Seen:
    """What is compared of a turn: its reply, its ending and what its draws could give. A wider range is a bug."""
    ending = turn.ending and (turn.ending.how, turn.ending.status, turn.ending.errors, repr(turn.ending.value))
    return turn.reply, [(draw.kind, draw.population, draw.bounds) for draw in turn.draws], ending, turn.files


def _recording(session: Session) -> Recording:
    # Every draw is pinned, since a changed file may run under another Python, whose seeds give other numbers.
    game = replace(session.spec, rigged={draw.index: draw.raw_result for draw in session.draws})
    # A function may be meant to raise. What a whole program does in place of crashing is never a new bug.
    raised = game.call and session.ending and session.ending.how == "crashed"
    turns = session.turns[:-1] if session.broke and not raised else session.turns
    lines = frozenset(line for turn in turns for line in turn.lines)
    return Recording(game, tuple(map(_seen, turns)), lines, session.runner.provided)


def _sessions(program: Program, checks: Sequence[Check]) -> Iterator[Session]:
    numbers = _telling_numbers(program)
    written = [_play(program, game) for check in checks for game in _games_of(check, program.source.name)]
    yield from written
    for game in (session.spec for session in written):
        yield from (_play(program, replace(game, call=call)) for call in _with_other_numbers(game.call, numbers))
    explored = explore(program, observe=("files",), most_runs=EXPLORED_RUNS, most_lines=EXPLORED_LINES).runs
    yield from explored
    for game in _with_odd_answers([*written, *explored], numbers):
        yield _play(program, game)


def _games_of(check: Check, file: str) -> Iterator[RunSpec]:
    if check.dialogue:
        lines = [str(step.send) for step in check.dialogue if step.send is not None]
        yield RunSpec(file, (*lines, *(END_OF_INPUT for step in check.dialogue if step.end_input)))
    for case in check.cases if check.call else ():
        call = Invocation(str(check.call).rpartition(":")[2], case.args, case.kwargs, case.globals)
        yield RunSpec(file, (*map(str, case.input), *[END_OF_INPUT] * case.end_input), mode="call", call=call)
    for solution in read_expected(check.expected).solutions[:1] if check.compare else ():
        yield from (RunSpec(file, tuple(case.typed)) for case in solution.cases)
        for each in solution.calls[:: len(solution.calls) // COMPARED_CALLS + 1]:
            call = Invocation(split_target(check.compare or "")[1], series=[each.arguments])
            yield RunSpec(file, mode="call", call=call)


def _telling_numbers(program: Program) -> list[int | float]:
    """The numbers in the source and their neighbours, largest first: a limit is seldom 0 or 1."""
    sources = with_imports(program.sources, [program.source.name])
    nodes = (node for source in sources if source.tree for node in ast.walk(source.tree))
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    written = {value for value in values if isinstance(value, int | float) and not isinstance(value, bool)}
    beside = {value + step for value in written if value % 1 == 0 for step in (-1, 1)}
    return [*sorted(written, reverse=True)[: MAX_NUMBERS // 2], *sorted(beside - written, reverse=True)][:MAX_NUMBERS]


def _with_other_numbers(call: Invocation | None, numbers: Sequence[int | float]) -> Iterator[Invocation]:
    arguments = [] if call is None else call.series[0] if call.series else call.args
    for at, argument in enumerate(arguments):
        if call and type(argument) in (int, float):
            for number in (number for number in numbers if type(argument) is float or type(number) is int):
                others = [*arguments[:at], number, *arguments[at + 1 :]]
                yield replace(call, series=[others]) if call.series else replace(call, args=others)


def _with_odd_answers(sessions: Sequence[Session], numbers: Sequence[int | float]) -> Iterator[RunSpec]:
    """At each question, type something else in place of the answer, and then carry on."""
    first: dict[object, tuple[RunSpec, int]] = {}
    for session in sorted(sessions, key=lambda session: session.broke):
        for at, turn in enumerate(session.turns[:-1]):
            if (question := question_key(turn, by="place")) not in first or at < first[question][1]:
                first[question] = (session.spec, at)
    for game, at in list(first.values())[:MAX_QUESTIONS]:
        answer, after = game.typed[at], game.typed[at + 1 : at + LINES_AFTER]
        others = map(str, numbers) if answer.lstrip("-").replace(".", "").isdigit() else [answer.swapcase(), answer[:1]]
        for odd in dict.fromkeys(chain(ODD_ANSWERS, others)):
            yield replace(game, typed=(*game.typed[:at], odd, *after, answer))
