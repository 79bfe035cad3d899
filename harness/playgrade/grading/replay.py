"""Plays a recorded game again, against the hand-in as it now stands."""

from playgrade.errors import UsageError
from playgrade.intake.submission import Submission
from playgrade.play.program import Program, type_all
from playgrade.programs.hand_in import Programs, open_programs
from playgrade.rubric.model import Assignment
from playgrade.rubric.provided import provided_files
from playgrade.run.run_spec import RunSpec
from playgrade.run.transcripts import transcribe
from playgrade.scratch_project import is_project
from playgrade.verdict import Decided, Transcript


def program_of_game(recorded: RunSpec, assignment: Assignment, programs: Programs) -> Program:
    """Return the program that a game was played on, with the files that were provided for it."""
    return programs.program(recorded.file).given((), provided_files(recorded.provide, assignment.folder))


def replay_game(assignment: Assignment, submission: Submission, game: str) -> Transcript:
    recorded = RunSpec.decode(game)
    if submission.refusal:
        raise UsageError(submission.refusal)
    with open_programs(assignment.rubric, submission) as programs:
        known = {*programs.hand_in.sources, *programs.hand_in.unusable, *filter(is_project, programs.hand_in.found)}
        if recorded.file not in known or recorded.mode not in ("script", "import", "call", "doctest"):
            raise UsageError(f"That game was played on {recorded.file}, which is no part of {assignment.name}.")
        offered = {name for check in assignment.rubric.checks for name in check.provide}
        if unknown := [name for name in recorded.provide if name not in offered]:
            raise UsageError(f"That game was played with {unknown[0]}, which no check of {assignment.name} provides.")
        try:
            program = program_of_game(recorded, assignment, programs)
            session = type_all(program.open(recorded, None, ["files"]), recorded.typed)
            return transcribe(recorded, session.turns, whole=True)
        except Decided as decided:
            if decided.verdict.transcript:
                return decided.verdict.transcript
            raise UsageError(decided.verdict.message) from None
