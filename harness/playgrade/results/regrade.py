"""What a regrade moved: whose score, from what, and by which checks. The class's snapshot stores these types."""

from decimal import Decimal

from msgspec import Struct

from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.results.scoring import ZERO, rounded
from playgrade.verdict import PENDING


class CheckMove(Struct, frozen=True):
    """One check's points on either side of a regrade. They are None while it waits, and where it did not exist."""

    id: str
    title: str
    before: Decimal | None
    after: Decimal | None
    is_added: bool = False
    is_removed: bool = False

    @property
    def change(self) -> Decimal:
        return (self.after or ZERO) - (self.before or ZERO)

    def __str__(self) -> str:
        before, after = ("waiting" if points is None else points for points in (self.before, self.after))
        if self.is_added:
            return f"{self.title}: new, gives {after}"
        if self.is_removed:
            return f"{self.title}: removed, gave {before}"
        return f"{self.title}: from {before} to {after}"


class Move(Struct, frozen=True):
    """One hand-in's score on either side of a regrade, with people's marks applied to both."""

    id: str
    name: str
    before: Decimal
    after: Decimal
    checks: tuple[CheckMove, ...]
    causes: tuple[str, ...]  # other than the checks, as sentences

    @property
    def change(self) -> Decimal:
        return rounded(self.after - self.before)

    @property
    def reasons(self) -> list[str]:
        return [*self.causes, *map(str, self.checks)]


class Regrade(Struct, frozen=True):
    at: str  # ISO 8601 with an offset
    moves: tuple[Move, ...]

    @property
    def tally(self) -> str:
        """Count the moves in words, such as "2 up, 1 down"."""
        rose, fell = sum(move.change > 0 for move in self.moves), sum(move.change < 0 for move in self.moves)
        counts = {"up": rose, "down": fell, "with the same total": len(self.moves) - rose - fell}
        return ", ".join(f"{count} {words}" for words, count in counts.items() if count)


def move_between(before: SubmissionResult, after: SubmissionResult, *, has_new_files: bool) -> Move | None:
    """Return what moved between two results of one student, unless nothing did."""
    checks = _check_moves(before, after)
    if before.score == after.score and not checks:
        return None
    if before.missing != after.missing:
        cause = "The hand-in is no longer there." if after.missing else "Nothing had been handed in before."
        return Move(after.id, after.name, before.score, after.score, (), (cause,))
    causes = ["The hand-in has changed."] if has_new_files else []
    if before.penalty != after.penalty:
        causes.append(f"The late penalty went from {before.penalty} to {after.penalty}.")
    was, now = _caps(before), _caps(after)
    causes += [f'"{title}" now caps the score at {cap}.' for title, cap in now.items() if was.get(title) != cap]
    causes += [f'"{title}" no longer caps the score.' for title in was if title not in now]
    if (old := _held_back(before)) != (new := _held_back(after)):
        causes.append(
            f"What caps hold back went from {old} to {new}." if min(old, new) >= 0 else "No score is below 0."
        )
    return Move(after.id, after.name, before.score, after.score, checks, tuple(causes))


def _check_moves(before: SubmissionResult, after: SubmissionResult) -> tuple[CheckMove, ...]:
    old, new = ({check.id: check for check in result.checks} for result in (before, after))
    moves = (
        CheckMove(id, check.title or id, _points(old.get(id)), _points(new.get(id)), id not in old, id not in new)
        for id, check in (old | new).items()
    )
    return tuple(
        move for move in moves if (move.change if move.is_added or move.is_removed else move.before != move.after)
    )


def _points(check: CheckResult | None) -> Decimal | None:
    return None if check is None or check.status in PENDING else check.points


def _caps(result: SubmissionResult) -> dict[str, Decimal]:
    """Return the caps that failed checks put on the score, by their titles."""
    failed = (check for check in result.checks if check.status == "fail")
    return {check.title or check.id: check.caps_score_at for check in failed if check.caps_score_at is not None}


def _held_back(result: SubmissionResult) -> Decimal:
    """Return how far the score, before any penalty, is from the plain sum of the checks."""
    return rounded(sum((check.points for check in result.checks), ZERO) - result.score - result.penalty)
