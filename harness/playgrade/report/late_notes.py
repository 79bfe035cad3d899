"""Sentences on what affects a mark other than the checks: lateness, absence and the roster."""

from playgrade.results.model import SubmissionResult
from playgrade.text.display import counted


def late_notes(result: SubmissionResult, *, for_staff: bool = False) -> list[str]:
    """Return sentences on absence, lateness and the roster. They name nobody."""
    sentences = ["Nothing was handed in."] if result.missing else []
    if result.late and result.late.days:
        late = f"Handed in {counted(result.late.days, 'day')} late"
        cost = f"{counted(result.penalty, 'point')} off, from {result.score_before_penalty} to {result.score}"
        sentences.append(f"{late}: {cost}." if result.penalty else f"{late}, with no points off.")
    elif result.late:
        sentences.append("Flagged as late, with no points off: the time of the hand-in is not known.")
    if result.unknown and for_staff:
        sentences.append("Not on the roster.")
    return sentences


def flagged_marks(result: SubmissionResult) -> list[str]:
    stale = ((check.id, check.mark.stale) for check in result.checks if check.mark and check.mark.stale)
    return [f"Check the mark for {id}: {reason}" for id, reason in stale]
