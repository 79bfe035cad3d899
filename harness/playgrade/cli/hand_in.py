"""What `check` and `replay` share, so that both see the same hand-in."""

from pathlib import Path

from playgrade.intake.folders import read_submission
from playgrade.intake.submission import Submission
from playgrade.rubric.model import Assignment


def read_hand_in(assignment: Assignment, path: Path) -> Submission:
    return read_submission(path, wanted=assignment.rubric)


def replay_command(assignment_name: str, path: Path) -> list[str]:
    """The words of a `replay` command, up to its `--game`."""
    return ["playgrade", "replay", assignment_name, f"./{path}" if str(path).startswith("-") else str(path)]
