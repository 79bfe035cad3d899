"""Learns which answer stands, once the deal order and the answer for a hit are known."""

from dataclasses import replace
from functools import cache

from playgrade.play import JUNK, Session, known_answers, read_question

from .controls import asks, is_at
from .table import Deal, Table
from .words import WORDS, names_a_side, sentences, steady


def learn_stand(table: Table) -> Table | None:
    """Find the answer that is not refused, takes no card, and leads to something that depends on the dealer's hand."""
    asking = table.controls.opening
    first, question = table.controls.known[0], read_question(asking.last)
    deals = Deal((10, 3), (10, 8, 2)), Deal((10, 3), (10, 10, 2)), Deal((10, 3), (10, 2, 10))
    refusal = table.reply(deals[0], JUNK)
    nonsense_stands = cache(lambda: _has_stood(table, refusal))
    idle = []
    for answer in table.controls.answers_for("stand"):
        if answer == first.hit:
            continue
        session = table.reply(deals[0], answer)
        if (_is_refused(session, refusal, answer) and not nonsense_stands()) or _takes_a_card(table, session, answer):
            continue
        learnt = table.with_controls(known=(replace(first, stand=answer),))
        is_initial = answer.lower() == "s" and asks(asking.last, "stand")
        is_named = is_initial or question.means(answer, WORDS, "stand", "no")
        if (is_named and not is_at(first.asking, session.last)) or any(
            _after(session, answer) != _after(table.reply(deal, answer), answer) for deal in deals[1:]
        ):
            return learnt
        idle += [learnt] if is_named and answer in known_answers(table.controls.program, asking) else []
    return next(iter(idle), None)  # it understands the answer, but standing does not end the round


def _after(session: Session, answer: str) -> str:
    """What was printed once this answer had last been typed."""
    since = max((at for at, turn in enumerate(session.turns) if turn.typed == answer), default=-1)
    return steady("".join(turn.reply for turn in session.turns[since:]))


def _takes_a_card(table: Table, session: Session, answer: str) -> bool:
    """Whether 13 grew by the 2 that came next. Any 15 may be the next round's, so a 3 must make 16 too."""
    if len(table.layout.dealer) < 2 or 15 not in (seen := table.seen(session.turns[-1:])):
        return False
    other = table.seen(table.reply(Deal((10, 3), (10, 8, 3)), answer).turns[-1:])
    return 15 not in other and 16 in other - seen


def _has_stood(table: Table, refusal: Session) -> bool:
    """Whether nonsense is taken for standing: what follows it depends on who is ahead."""
    others = [table.reply(deal, JUNK) for deal in (Deal((10, 3), (10, 2, 10)), Deal((10, 10), (10, 8, 10)))]
    since = refusal.typed.index(JUNK) + 1 if JUNK in refusal.typed else 0
    lost, *won = (sentences("\n".join(turn.reply for turn in run.turns[since:])) for run in (refusal, *others))
    differences = set().union(*(set(lost) ^ set(each) for each in won))
    if table.controls.move_at(refusal.last):  # a hand that is printed again differs too
        return names_a_side(differences)
    return bool(differences) or any(len(run.draws) != len(refusal.draws) for run in others)


def _is_refused(session: Session, refusal: Session, answer: str) -> bool:
    """Whether this answer fares as nonsense does."""
    if session.ending and refusal.ending:
        is_conversion = "ValueError" in session.ending.errors or "KeyError" in session.ending.errors
        is_alike = session.ending.normal and session.last.reply == refusal.last.reply
        return is_alike or (is_conversion and session.ending.stack == refusal.ending.stack)
    if session.prompt != refusal.prompt or len(session.turns) != len(refusal.turns):
        return False
    return sentences(session.last.reply.lower()) == sentences(refusal.last.reply.lower().replace(JUNK, answer.lower()))
