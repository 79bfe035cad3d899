"""What `check` and `replay` share, so that both see the same hand-in."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from playgrade.errors import UsageError
from playgrade.intake.folders import read_submission
from playgrade.intake.submission import Submission
from playgrade.rubric.bundle import is_bundle
from playgrade.rubric.model import Assignment
from playgrade.rubric.problems import suggest


def read_hand_in(assignment: Assignment, path: Path) -> Submission:
    submission = read_submission(path, wanted=assignment.rubric)
    files = {name: content for name, content in submission.files.items() if not is_bundle(content)}
    return dataclasses.replace(submission, files=files)


def chosen_checks(assignment: Assignment, only: Sequence[str], include_hidden: bool) -> Assignment:
    """Return the assignment with just the checks that will run.

    Hidden ones are dropped first, so nothing can name them.
    """
    checks = {check.id: check for check in assignment.rubric.checks if include_hidden or not check.hidden}
    wanted = list(only or checks)
    for id in wanted:  # it grows meanwhile
        if id not in checks:
            raise UsageError(f'There is no check "{id}". {suggest(id, checks)}')
        wanted += [need for need in checks[id].needs if need not in wanted]
    rubric = replace(assignment.rubric, checks=[check for id, check in checks.items() if id in wanted])
    return dataclasses.replace(assignment, rubric=rubric)


def replay_command(assignment_name: str, path: Path) -> list[str]:
    """The words of a `replay` command, up to its `--game`. Every shell on Windows takes forward slashes too."""
    words = [Path(assignment_name).as_posix() if "\\" in assignment_name else assignment_name, path.as_posix()]
    return ["playgrade", "replay", *(f"./{word}" if word.startswith("-") else word for word in words)]
