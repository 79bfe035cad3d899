"""Learns to get past a question that comes between standing and the result, such as "Raise your bet?"."""

from dataclasses import replace
from itertools import islice

from playgrade.play import Session

from .announcements import read_result
from .questions import Place, asks, declining, onward_answers
from .table import LOSS, WIN, Deal, Table

# A round that the player wins and one that the dealer does: first without, and then with a card for the dealer.
CONTRASTS = ((WIN, LOSS), (Deal((10, 8), (10, 2, 10)), Deal((10, 8), (10, 2, 8))))
MAX_TRIES = 4


def learn_interludes(table: Table) -> Table:
    for deals in CONTRASTS:
        if all(map(table.can_deal, deals)) and _is_held_up(table, *deals):
            table = _get_past(table, *deals) or table
    return table


def _is_held_up(table: Table, won: Deal, lost: Deal) -> bool:
    played = table.play(won)
    is_waiting = played.session.prompt and not played.offers_card and not _is_between_rounds(table, played.session)
    return bool(is_waiting) and not read_result(played.said) and played.said == table.play(lost).said


def _is_between_rounds(table: Table, session: Session) -> bool:
    return asks(session, "again") or any(place.is_at(session) for place, _ in table.controls.opening)


def _get_past(table: Table, won: Deal, lost: Deal) -> Table | None:
    """The right answer is one after which the two rounds announce different results."""
    program, asking = table.controls.program, table.play(won).session
    for answer in dict.fromkeys([declining(program, asking), *islice(onward_answers(program, asking), MAX_TRIES)]):
        if program.replay(asking, [*asking.typed, answer]).broke:
            continue
        interludes = (*table.controls.interludes, (Place.of(asking), answer))
        trial = replace(table, controls=replace(table.controls, interludes=interludes))
        if read_result(set(trial.play(won).said) - set(trial.play(lost).said)):
            return trial
    return None
