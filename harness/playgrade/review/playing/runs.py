"""Works out which run a marker has asked for."""

import secrets
import shlex
from contextlib import suppress

from playgrade.errors import UsageError
from playgrade.review.class_state import ClassState, Student
from playgrade.review.editing import Refusal
from playgrade.rubric.locate import find_assignment
from playgrade.run.run_spec import RunSpec
from playgrade.store.run_setup import RunSetup, Start, setup_of

SEEDS = 10**8


def find_setup(state: ClassState) -> RunSetup:
    """Return how the class was run. An older folder does not say, so its assignment is looked up by name."""
    outline = state.snapshot.outline
    if outline.setup:
        return outline.setup
    with suppress(UsageError):
        rubric = find_assignment(outline.header.assignment).rubric
        is_same = {check.id for check in rubric.checks} == outline.files.keys()
        if is_same and not any(check.provide for check in rubric.checks):
            return setup_of(rubric)
    raise Refusal(
        f"An earlier playgrade graded this folder, and did not keep the limits that {outline.header.assignment}'s "
        "programs run under. Run the same `playgrade grade` again to play them. Every mark stays."
    )


def starts_for(setup: RunSetup, student: Student) -> dict[int, Start]:
    """Return the ways to start the programs that this student handed in, by their place in the setup."""
    handed_in = _with_alternatives(setup, set(student.entry.graded_as.values()))
    return {place: start for place, start in enumerate(setup.starts) if start.file in handed_in}


def start_for(setup: RunSetup, student: Student, check: str, on_show: str) -> int:
    """Choose a start of the file on show, if that is a program. Among several, the check's own comes first."""
    starts = starts_for(setup, student)
    if not starts:
        raise Refusal("This hand-in has none of the programs that the rubric asks for.")
    names, own = _with_alternatives(setup, {on_show}), setup.start_of.get(check)
    return min(starts, key=lambda place: (starts[place].file not in names, place != own))


def new_game(start: Start) -> RunSpec:
    """Return a run with a seed of its own, so that a marker who plays several times sees several games."""
    return RunSpec(start.file, seed=secrets.randbelow(SEEDS), arguments=start.arguments, provide=start.provide)


def recorded_game(state: ClassState, student: Student, check: str, *, contrast: bool) -> RunSpec:
    checks = state.snapshot.entry(student.result.id).result.checks
    transcript = next((each.contrast if contrast else each.transcript for each in checks if each.id == check), None)
    if not (transcript and transcript.game):
        raise Refusal("This item has no game to carry on from.")
    return RunSpec.decode(transcript.game)


def label_of(start: Start) -> str:
    command = f"{start.file} {shlex.join(start.arguments)}".rstrip()
    return f"{command} (with {', '.join(start.provide)})" if start.provide else command


def _with_alternatives(setup: RunSetup, names: set[str]) -> set[str]:
    return {name for entry in setup.rubric.entries if names.intersection(entry) for name in entry}
