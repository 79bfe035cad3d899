"""Opens the reference solution, or one of `also`, for many runs."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from playgrade.compare.cases.batch import Batch, Unusable, open_batch
from playgrade.compare.cases.candidates import Candidates
from playgrade.compare.cases.domains import Constants, domain_of
from playgrade.intake.submission import Submission
from playgrade.programs.hand_in import open_programs
from playgrade.rubric.model import Check, Input, Rubric, split_target
from playgrade.rubric.provided import provided_files
from playgrade.verdict import Decided


@contextmanager
def open_solution(check: Check, rubric: Rubric, reference: Submission) -> Iterator[Batch]:
    """Start the file or function that a check compares. `reference` also holds the files that the check provides."""
    file, function = split_target(check.compare or "")
    with open_programs(replace(rubric, python=["3"]), reference) as programs:
        try:
            program = programs.program(file).given(
                check.arguments, {name: reference.files[name] for name in check.provide}
            )
        except Decided as decided:
            raise Unusable(decided.verdict.message) from None
        with open_batch(program, function) as batch:
            yield batch


def with_provided(check: Check, reference: Submission, spec_folder: Path) -> Submission:
    return dataclasses.replace(reference, files=reference.files | provided_files(check.provide, spec_folder))


def with_other_file(check: Check, reference: Submission, name: str) -> Submission:
    """Return the reference with one of `also` in the place of the file that is compared."""
    if name not in reference.files:
        raise Unusable(f'`also` names "{name}", which is not in its folder.')
    file = split_target(check.compare or "")[0]
    files = {each: data for each, data in reference.files.items() if each != name} | {file: reference.files[name]}
    return dataclasses.replace(reference, files=files)


def candidates_for(check: Check, batch: Batch, inputs: Sequence[Input], *, is_game: bool = False) -> Candidates:
    """Return the source of a script's runs."""
    constants = Constants.of(batch.sources)
    domains = [domain_of(entry, constants) for entry in inputs]
    repeat = bool(inputs) and inputs[-1].repeat
    return Candidates(batch, domains, repeat=repeat, end_input=check.end_input, is_game=is_game)
