"""Chooses among several attempts, and never mixes two."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from playgrade.downloads.attempt import Attempt, Part
from playgrade.downloads.git import Commit
from playgrade.downloads.zip_member import ZipMember
from playgrade.errors import UsageError
from playgrade.intake.missing_files import join_names
from playgrade.intake.names import is_program
from playgrade.intake.submission import LMS_FOLDER, Submission

MAX_GROUP_VERSIONS = 5  # more from one group suggests a tutorial group, whose work must not be passed over


def latest_attempt(attempts: Sequence[Attempt]) -> Attempt:
    """Return the latest of one student's attempts.

    Where their order is unknown, all are kept for a person to choose from.
    """
    if len(attempts) == 1:
        return attempts[0]
    if not all(attempt.at for attempt in attempts):
        parts = _side_by_side({f"attempt {number}": attempt for number, attempt in enumerate(attempts, 1)})
        refusal = f"There are {len(attempts)} attempts, and the download does not show which is the latest."
        return replace(attempts[0], parts=parts, at=None, commit="", missing=False, refusal=refusal)
    latest = max(attempts, key=_comparable_time)
    note = f"The latest of {len(attempts)} attempts was graded, from {latest.at:%Y-%m-%d %H:%M %Z}".rstrip() + "."
    return replace(latest, notes=(*latest.notes, note))


def group_attempt(handed_in: Sequence[tuple[str, Attempt]]) -> tuple[Attempt, tuple[str, ...]]:
    """Choose what to grade where several members of a group handed in, and return it with a note of the choice."""
    if len(handed_in) == 1:
        return handed_in[0][1], ()
    names = {attempt.id: name for name, attempt in handed_in}
    who = f"{join_names(list(names.values()))} each handed in."
    read = [(attempt, attempt.read()) for _, attempt in handed_in]
    # A partner may hand in only a line that says who has the program.
    read = [(attempt, work) for attempt, work in read if work.refusal or any(map(is_program, work.files))] or read
    attempts = [attempt for attempt, _ in read]
    if len({_contents(work) for _, work in read}) == 1:
        chosen = min(attempts, key=lambda attempt: (attempt.marked_late, _comparable_time(attempt)))
    elif len(attempts) > MAX_GROUP_VERSIONS:
        raise UsageError(
            f"{join_names(list(names.values()))} are one group in the roster, but handed in different work. A group "
            "shares one mark: if that column holds sections or tutorial groups, give it another heading."
        )
    elif all(attempt.at for attempt in attempts):
        chosen = max(attempts, key=_comparable_time)
    else:
        parts = _side_by_side({attempt.id: attempt for attempt in attempts})
        together = replace(attempts[0], parts=parts, at=None, marked_late=any(each.marked_late for each in attempts))
        return together, (f"{who} Nothing shows which is the latest, so each is in a folder of its own.",)
    return chosen, (f"{who} What {names[chosen.id]} handed in was graded.",)


def _contents(work: Submission) -> frozenset[bytes]:
    return frozenset(data for path, data in work.files.items() if not path.startswith(LMS_FOLDER))


def _side_by_side(attempts: dict[str, Attempt]) -> tuple[Part, ...]:
    """The files of each attempt, in a folder of the given name."""
    return tuple(
        Part(f"{folder}/{part.path or _own_name(part)}", part.source)
        for folder, attempt in attempts.items()
        for part in attempt.parts
    )


def _own_name(part: Part) -> str:
    source = part.source
    if isinstance(source, bytes | Commit):
        return ""
    return source.name if isinstance(source, ZipMember) or not source.is_dir() else ""


def _comparable_time(attempt: Attempt) -> datetime:
    """Return the attempt's time in a form that compares whether or not it has a zone."""
    at = attempt.at or datetime.min
    return at.replace(tzinfo=None) - offset if (offset := at.utcoffset()) else at.replace(tzinfo=None)
