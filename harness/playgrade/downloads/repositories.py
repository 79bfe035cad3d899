"""Takes each student's repository as it stood at one time."""

import math
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path

from playgrade.downloads.attempt import Attempt, Part
from playgrade.downloads.download import Download
from playgrade.downloads.git import last_commit, repository_in
from playgrade.errors import UsageError
from playgrade.intake.collecting import Refused

NO_REPOSITORY = "This hand-in is not a git repository, so there is no commit to grade."


def at_commits(download: Download, source: Path, time: datetime | None) -> Download:
    """Return the class with each repository's last commit by this time in place of its files.

    With no time, only bare repositories change, which have no other files: their last commit of all is taken.
    """
    folders = [_repository_of(attempt) for attempt in download.hand_ins]
    if time and not any(folders):
        advice = "Give the folder that holds the class's clones." if repository_in(source) else "Leave out --at."
        raise UsageError(f"--at needs one git repository for each student, and {source} holds none. {advice}")
    hand_ins, warnings = [], []
    for attempt, folder in zip(download.hand_ins, folders, strict=True):
        if folder and (time or folder.name != ".git"):
            attempt = _at_commit(attempt, folder, time)
        elif time and not attempt.missing:
            attempt = replace(attempt, parts=(), refusal=NO_REPOSITORY)
        if attempt.refusal and not attempt.parts:
            warnings.append(f"{attempt.id} is left to a person. {attempt.refusal}")
        hand_ins.append(attempt)
    return replace(download, hand_ins=hand_ins, warnings=(*download.warnings, *warnings))


def _repository_of(attempt: Attempt) -> Path | None:
    match attempt.parts:
        case [Part("", Path() as path)]:
            return repository_in(path)
    return None


def _at_commit(attempt: Attempt, folder: Path, time: datetime | None) -> Attempt:
    try:
        commit = last_commit(folder, time.timestamp() if time else math.inf)
    except Refused as refusal:
        return replace(attempt, parts=(), refusal=str(refusal))
    if commit is None:
        by = f" by {time.isoformat(' ')}" if time else ""
        return replace(attempt, parts=(), missing=True, notes=(f"The repository has no commit{by}.",))
    made = datetime.fromtimestamp(min(commit.time, 2**34), time.tzinfo if time else timezone.utc)
    note = f"Commit {commit.hash[:12]}, dated {made.isoformat(' ')}, was graded."
    return replace(attempt, parts=(Part("", commit),), commit=commit.hash, notes=(*attempt.notes, note))
