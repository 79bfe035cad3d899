"""Proves the fault of a program that is plainly meant as blackjack, but too broken for its ways to be learnt.

Each proof costs only the check that it concerns. The others still go to a person.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from playgrade.play import JUNK, Program, Session, Verdict, failed, known_answers, partial, read_question

from .announcements import names_a_side
from .controls import Controls, Move
from .finding import search
from .questions import Place, asks, meaning, move_answers
from .stacking import Shoe, Stack, possible_shoes
from .totals import printed
from .words import WORDS, sentences

HITS_TO_BUST = 12  # no hand from one deck takes so many
OTHER_CHANCE = frozenset({"numpy", "urandom", "uuid", "secrets", "SystemRandom", "pandas", "requests"})
# No three positions have the sums of three others, or of a pair, in all of these.
LOW_DEALS = ((2, 3, 5, 4, 6, 7), (6, 2, 4, 7, 3, 3), (5, 7, 2, 2, 6, 4), (3, 4, 7, 6, 2, 5), (7, 6, 6, 3, 5, 2))


def playing_fault(program: Program) -> Verdict | None:
    if search(program).table:
        return None
    return _takes_no_bet(program) or _hit_does_nothing(program) or _asks_only_when_bust(program)


def dealing_fault(program: Program) -> Verdict | None:
    if search(program).table:
        return None
    return _never_shuffles(program) or _repeats_top_card(program)


def three_card_start(program: Program) -> Verdict | None:
    if search(program).table:
        return None
    for controls, shoe in _shoes(program):
        hands = [*combinations(range(6), 3), *combinations(range(6), 2)]
        for cards in LOW_DEALS:
            session = _stacked(controls, shoe, cards) if hands else None
            shown = printed(session.turns) if session else set()
            hands = [hand for hand in hands if sum(cards[position] for position in hand) in shown]
        if hands and all(len(hand) == 3 for hand in hands):
            return partial(Fraction(1, 2), "The player starts with three cards. Each side gets two.", session)
    return None


def _first_move(program: Program) -> tuple[Controls, Session] | None:
    """The first question that offers to hit or stand, in those words."""
    for opening, session in search(program).visits:
        if asks(session, "both-moves") and not asks(session, "again"):
            known = known_answers(program, session)
            hit, stand = (
                move[0] if move[0] in known else move_answers(program, session, move)[0] for move in ("hit", "stand")
            )
            return Controls(program, opening, (Move(Place.of(session), hit, stand),)), session
    return None


def _shoes(program: Program) -> Iterator[tuple[Controls, Shoe]]:
    if found := _first_move(program):
        yield from ((found[0], shoe) for shoe in possible_shoes(found[1].draws) if not shoe.notation.is_guess)


def _stacked(controls: Controls, shoe: Shoe, cards: Sequence[int], hits: int = 0) -> Session | None:
    """A run with these cards on top, if it offers the first move."""
    if (order := shoe.order(dict(enumerate(cards)))) is None:
        return None
    with controls.start(Stack(shoe, order), observing=shoe.needs_variables) as session:
        if not controls.move_at(session):
            return None
        for _ in range(hits):
            controls.send(session, controls.moves[0].hit)
    return session


def _takes_no_bet(program: Program) -> Verdict | None:
    waiting = [session for _, session in search(program).visits if session.prompt]
    if not waiting:
        return None
    asking = max(waiting, key=lambda session: len(session.typed))
    bounds = read_question(asking.last).bounds if asks(asking, "bet") else None
    if bounds is None:
        return None
    low, high = bounds
    bets = [str(bet) for bet in (low, high, (low + high) // 2, min(high, max(low, 10)))]
    session = program.replay(asking, [*asking.typed, *bets])
    turns = session.turns[len(asking.turns) :]
    is_refused = all(turn.prompt == asking.prompt and not turn.draws for turn in turns)
    if is_refused and len({turn.reply for turn in turns}) == 1:
        return failed(f"The program asks for a bet from {low} to {high}, but refuses every one.", session)
    return None


def _hit_does_nothing(program: Program) -> Verdict | None:
    if not (found := _first_move(program)):
        return None
    controls, asking = found
    question = read_question(asking.last)
    answers = [each for each in move_answers(program, asking, "hit") if not meaning(question, each, "stand")]
    standing = {program.replay(asking, [*asking.typed, each]).last.reply for each in (controls.moves[0].stand, JUNK)}
    hits = []
    for answer in dict.fromkeys(form for each in answers for form in (each, each.upper(), each.title())):
        once = program.replay(asking, [*asking.typed, answer])
        is_hit = meaning(question, answer, "hit")
        if is_hit or controls.move_at(once):
            if not _changes_nothing(program, asking, answer):
                return None
        elif once.last.reply not in standing:
            return None  # this may be the answer that takes a card
        hits += [answer] if is_hit else []
    if not hits:
        return None
    session = program.replay(asking, [*asking.typed, *hits[:1] * 3])
    return failed(f"{hits[0]!r} never brings a card, however often it is typed.", session)


def _changes_nothing(program: Program, asking: Session, answer: str) -> bool:
    session = program.replay(asking, [*asking.typed, *[answer] * HITS_TO_BUST], observe=["variables"])
    first, *later = session.turns[len(asking.turns) :]
    is_same = all(
        (turn.reply, turn.globals, turn.locals) == (first.reply, first.globals, first.locals) for turn in later
    )
    return is_same and len(session.draws) == len(asking.draws) and Place.of(asking).is_at(session)


def _asks_only_when_bust(program: Program) -> Verdict | None:
    for controls, shoe in _shoes(program):
        tens = _stacked(controls, shoe, (10,) * 8)
        nines = tens and _stacked(controls, shoe, (9,) * 4 + (10,) * 4)
        if tens and nines and {28, 30} <= printed(tens.turns) ^ printed(nines.turns) and 30 in printed(tens.turns):
            return failed("The first move is offered when the player already has 30 points.", tens)
    return None


def _never_shuffles(program: Program) -> Verdict | None:
    names = {token.string for source in program.sources.values() for token in source.tokens}
    runs = [session for _, session in search(program).visits]
    if names & OTHER_CHANCE or any(run.draws for run in runs):
        return None
    for run in runs:
        is_round = len(WORDS.mentions(run.output, "suit")) >= 4 and names_a_side(sentences(run.last.reply))
        if is_round and asks(run, "again"):
            return failed("A whole round is dealt without `random`, so the deck is never shuffled.", run)
    return None


def _repeats_top_card(program: Program) -> Verdict | None:
    for controls, shoe in _shoes(program):
        runs = ((top, _stacked(controls, shoe, (top, 9, 10, 9, 10, 9), hits=1)) for top in (4, 6, 7))
        if shoe.method == "shuffle" and all(run and {2 * top, 3 * top} <= printed(run.turns) for top, run in runs):
            session = _stacked(controls, shoe, (4, 9, 10, 9, 10, 9), hits=1)
            return failed("The top card is dealt again and again: it never leaves the deck.", session)
    return None
