"""What the overview is told about the last regrade that moved a score."""

from typing import Any

from playgrade.review.class_state import ClassState, key_of


def regrade_view(state: ClassState) -> dict[str, Any] | None:
    """Describe the moves by students' keys alone, and in an order that says nothing of their names."""
    regrade = state.snapshot.outline.regrade
    if regrade is None:
        return None
    moves = [
        {
            "key": key_of(move.id),
            "before": move.before,
            "after": move.after,
            "change": move.change,
            "reasons": move.reasons,
        }
        for move in sorted(regrade.moves, key=lambda move: (move.change, key_of(move.id)))
        if key_of(move.id) in state.students
    ]
    return {"at": regrade.at, "tally": regrade.tally, "moves": moves}
