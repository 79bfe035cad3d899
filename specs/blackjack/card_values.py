"""Finds a number card that a program values wrongly. That costs `deck-52`, and spoils the other rules' deals."""

from collections.abc import Callable
from functools import wraps

from playgrade.play import Program, Session, Verdict, once_per_program, review

from .cards import spell, total
from .opening import search
from .referee import LOW_HITS
from .table import LOSS, WIN, Deal, Table
from .totals import printed

EVERY_NUMBER = (WIN, LOSS, LOW_HITS, Deal((2, 7, 6), (10, 10)))  # other checks play most of these
Check = Callable[[Program], Verdict]


def by_its_own_totals(check: Check) -> Check:
    """Hand a fault to a person, if the program's totals may not be those of the cards that were dealt."""

    @wraps(check)
    def guarded(program: Program) -> Verdict:
        verdict = check(program)
        if verdict.status in ("fail", "partial") and (found := miscounted_hand(program)):
            hand, session = found
            return review(
                f"The program miscounts {spell(hand)}, which may be why this fails: {verdict.message}", session
            )
        return verdict

    return guarded


@once_per_program
def miscounted_hand(program: Program) -> tuple[tuple[int, int], Session] | None:
    """A hand whose printed total is wrong, as after a slip in a table of values, and a run that shows it."""
    table = search(program)[0]
    if table is None or not all(map(table.can_deal, EVERY_NUMBER)):
        return None
    if all(total(deal.player) in printed(table.play(deal).session.turns) for deal in EVERY_NUMBER):
        return None
    if _lacks_total(table, (10, 4)) and _lacks_total(table, (10, 5)):
        is_the_ten = not (_lacks_total(table, (8, 6)) or _lacks_total(table, (9, 6)))
        return ((10, 4), table.opening((10, 4))) if is_the_ten else None
    wrong = [(rank, 10) for rank in range(2, 10) if _lacks_total(table, (rank, 10))]
    return (wrong[0], table.opening(wrong[0])) if len(wrong) == 1 else None


def _lacks_total(table: Table, hand: tuple[int, int]) -> bool:
    session = table.opening(hand)
    return total(hand) not in printed(session.turns) and table.controls.move_at(session.last) is not None
