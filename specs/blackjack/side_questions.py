"""Learns to get past a question that comes between standing and the result, such as "Raise your bet?"."""

from itertools import islice

from .controls import asks
from .table import LOSS, WIN, Deal, Table
from .words import read_result

# A round that the player wins and one that the dealer does: first without, and then with a card for the dealer.
CONTRASTS = ((WIN, LOSS), (Deal((10, 8), (10, 2, 10)), Deal((10, 8), (10, 2, 8))))
MAX_TRIES = 4


def learn_side_questions(table: Table) -> Table:
    for deals in CONTRASTS:
        if all(map(table.can_deal, deals)) and _is_held_up(table, *deals):
            table = _get_past(table, *deals) or table
    return table


def _is_held_up(table: Table, won: Deal, lost: Deal) -> bool:
    played = table.play(won)
    is_between = asks(played.session.last, "again") or table.controls.opening_answers(played.session.last)
    is_waiting = played.session.prompt and not played.offers_card and not is_between
    return bool(is_waiting) and not read_result(played.said) and played.said == table.play(lost).said


def _get_past(table: Table, won: Deal, lost: Deal) -> Table | None:
    """Find the answer after which the two rounds announce different results."""
    controls, asking = table.controls, table.play(won).session
    for answer in dict.fromkeys([controls.declining(asking), *islice(controls.onward_answers(asking), MAX_TRIES)]):
        if controls.program.replay(asking, [*asking.typed, answer]).broke:
            continue
        trial = table.with_controls(side_answers=(*controls.side_answers, (asking.last, answer)))
        if read_result(set(trial.play(won).said) - set(trial.play(lost).said)):
            return trial
    return None
