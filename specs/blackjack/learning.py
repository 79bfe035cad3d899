"""Learns, at a question that may offer a card, how the program deals and which answers hit and stand.

No word is trusted. A side's cards are the two positions whose sum the program prints or holds in every trial deal,
and "hit" is the answer that adds one more position to such a sum.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

from playgrade.play import JUNK, Program, Session, known_answers, read_question

from . import totals
from .announcements import names_a_side
from .interludes import learn_interludes
from .questions import Place, asks, meaning, move_answers
from .stacking import Shoe, Stack, possible_shoes
from .table import Controls, Deal, Layout, Move, Table
from .words import WORDS, sentences, steady

Pair = tuple[int, ...]

# No pair of positions has the sums of another pair in all of these.
TRIAL_DEALS = (
    (6, 7, 10, 6, 7, 9, 9, 10),
    (10, 10, 8, 6, 6, 7, 9, 5),
    (8, 9, 6, 6, 8, 10, 9, 5),
    (6, 10, 6, 9, 8, 9, 7, 7),
    (7, 7, 6, 8, 10, 6, 9, 10),
)
# For each trial of a hit: the player's hand, and the cards at the other positions. None of them busts it.
TRIAL_HITS = (((8, 4), (2, 3, 4, 6, 7, 8, 3, 2)), ((6, 7), (7, 6, 5, 2, 3, 5, 6, 7)))
PAT_HAND = (10, 9)
POSITIONS = range(8)


def learn_table(program: Program, opening: tuple[tuple[Place, str], ...], session: Session) -> Table | None:
    controls = Controls(program, opening, (Move(Place.of(session), hit="", stand=""),))
    for shoe in possible_shoes(session.draws):
        pairs = _hands(controls, shoe)
        for hands in _with_dealer(pairs):
            if table := _learn_hit(controls, shoe, hands, session):
                if _follows_a_move(table) or not (table := _learn_stand(table, session)):
                    return None
                table = learn_interludes(_learn_later_move(table))
                return table if len(pairs) == 2 or _controls_dealer(table) else None
    return None


def _follows_a_move(table: Table) -> bool:
    """The way here passed a move at which the player's hand was already whole, so it spoils every deal."""
    controls = table.controls
    for count, (place, _) in enumerate(controls.opening):
        if place.stack[-1:] == controls.moves[0].place.stack[-1:] or WORDS.says("both-moves", " ".join(place.words)):
            earlier = Controls(controls.program, controls.opening[:count], (Move(place, hit="", stand=""),))
            if table.layout.player in _hands(earlier, table.shoe):
                return True
    return False


def _start(controls: Controls, shoe: Shoe, cards: Mapping[int, int]) -> Session | None:
    order = shoe.order(cards)
    return None if order is None else controls.start(Stack(shoe, order))


def _hands(controls: Controls, shoe: Shoe) -> list[Pair]:
    pairs: list[Pair] = list(combinations(POSITIONS, 2))
    for cards in TRIAL_DEALS:
        if not pairs or (session := _start(controls, shoe, dict(enumerate(cards)))) is None:
            return []
        session.close()
        seen = totals.seen(session.turns, shoe.notation)
        pairs = [pair for pair in pairs if sum(cards[position] for position in pair) in seen]
    return pairs


def _with_dealer(pairs: Sequence[Pair]) -> Iterator[Sequence[Pair]]:
    """A dealer who has already drawn to 17 has no pair to find, but most likely holds the rest of the first four."""
    if 1 <= len(pairs) <= 2:
        yield pairs
    if len(pairs) == 1 and max(pairs[0]) < 4:
        yield [pairs[0], tuple(position for position in range(4) if position not in pairs[0])]


def _learn_hit(controls: Controls, shoe: Shoe, pairs: Sequence[Pair], asking: Session) -> Table | None:
    question = read_question(asking.last)
    for answer in move_answers(controls.program, asking, "hit"):
        # Standing makes the dealer's hand grow and doubling the player's, but those end the round.
        may_end_round = meaning(question, answer, "hit") and not meaning(question, answer, "stand", "side-offer")
        found = [
            (following, player)
            for player in pairs
            for following in _taken(controls, shoe, pairs, player, answer, may_end_round)
            if _is_players(controls, shoe, pairs, player, answer, following)
        ]
        if found:
            following, player = min(found)
            rest = tuple(position for position in range(max(following, *player)) if position not in player)
            dealer = next((pair for pair in pairs if pair != player), rest)
            if len(dealer) <= 2:
                moves = (replace(controls.moves[0], hit=answer),)
                return Table(replace(controls, moves=moves), shoe, Layout(player, dealer, following))
    return None


def _taken(
    controls: Controls, shoe: Shoe, pairs: Sequence[Pair], player: Pair, answer: str, may_end_round: bool
) -> list[int]:
    """The position of the one card that this answer adds to this hand, if it does."""
    dealer = next((pair for pair in pairs if pair != player), ())
    possible = [position for position in POSITIONS if position not in player + dealer]
    for hand, others in TRIAL_HITS:
        cards = dict(enumerate(others)) | dict(zip(player + dealer, hand + PAT_HAND, strict=False))
        if not possible or (session := _start(controls, shoe, cards)) is None:
            return []
        with session:
            if not controls.move_at(session):
                return []
            seen = totals.seen(controls.send(session, answer), shoe.notation)
            if not (may_end_round or controls.move_at(session) or _asks_something_new(controls, session)):
                return []
        possible = [position for position in possible if sum(hand) + cards[position] in seen]
    return possible


def _is_players(controls: Controls, shoe: Shoe, pairs: Sequence[Pair], hand: Pair, answer: str, following: int) -> bool:
    """The dealer's hand grows too, but not on a winning 18, and it is not the only one with a hidden card."""
    other = next((pair for pair in pairs if pair != hand), ())
    cards = dict(zip(hand + other, (10, 8, 10, 7), strict=False)) | {following: 2}
    if (session := _start(controls, shoe, cards)) is None:
        return False
    with session:
        screen = steady(session.output)
        if not controls.move_at(session) or 20 not in totals.seen(controls.send(session, answer), shoe.notation):
            return False

    def is_shown(position: int) -> bool:
        changed = _start(controls, shoe, cards | {position: 6})
        if changed:
            changed.close()
        return changed is None or steady(changed.output) != screen

    return not other or all(map(is_shown, hand)) or not all(map(is_shown, other))


def _asks_something_new(controls: Controls, session: Session) -> bool:
    is_over = asks(session, "again") and not asks(session, "move")
    return not (session.ending or is_over or any(place.is_at(session) for place, _ in controls.opening))


def _learn_stand(table: Table, asking: Session) -> Table | None:
    """The answer that is not refused, takes no card, and leads to something that depends on the dealer's hand."""
    first, question = table.controls.moves[0], read_question(asking.last)
    deals = Deal((10, 3), (10, 8, 2)), Deal((10, 3), (10, 10, 2)), Deal((10, 3), (10, 2, 10))
    refusal = _reply(table, deals[0], JUNK)
    nonsense_stands = cache(lambda: _has_stood(table, refusal))
    idle = []
    for answer in move_answers(table.controls.program, asking, "stand"):
        if answer == first.hit:
            continue
        session = _reply(table, deals[0], answer)
        if (_is_refused(session, refusal, answer) and not nonsense_stands()) or _takes_a_card(table, session, answer):
            continue
        learnt = replace(table, controls=replace(table.controls, moves=(replace(first, stand=answer),)))
        is_named = meaning(question, answer, "stand", "no") or (answer.lower() == "s" and asks(asking, "stand"))
        if (is_named and not first.place.is_at(session)) or any(
            _after(session, answer) != _after(_reply(table, deal, answer), answer) for deal in deals[1:]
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
    other = table.seen(_reply(table, Deal((10, 3), (10, 8, 3)), answer).turns[-1:])
    return 15 not in other and 16 in other - seen


def _controls_dealer(table: Table) -> bool:
    """Whether the dealer gets the cards that are meant for it, where no opening hand of two showed that."""
    low, high = (table.play(Deal((10, 9), (10, card))) for card in (8, 10))
    return low.said != high.said or 18 in table.totals_in(low) - table.totals_in(high)


def _reply(table: Table, deal: Deal, answer: str) -> Session:
    with table.start(deal) as session:
        if session.prompt:
            table.controls.send(session, answer)
    return session


def _has_stood(table: Table, refusal: Session) -> bool:
    """Whether nonsense is taken for standing: what follows it depends on who is ahead."""
    others = [_reply(table, deal, JUNK) for deal in (Deal((10, 3), (10, 2, 10)), Deal((10, 10), (10, 8, 10)))]
    since = refusal.typed.index(JUNK) + 1 if JUNK in refusal.typed else 0
    lost, *won = (sentences("\n".join(turn.reply for turn in run.turns[since:])) for run in (refusal, *others))
    differences = set().union(*(set(lost) ^ set(each) for each in won))
    if table.controls.move_at(refusal):  # a hand that is printed again differs too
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


def _learn_later_move(table: Table) -> Table:
    """After a hit, some programs ask at another line, in other words and for other answers."""
    first = table.controls.moves[0]
    deal = Deal((4, 3, 5, 3), (10, 8))
    asking = table.screens(deal)[1]
    if asking.ending or first.place.is_at(asking):
        return table
    for move in _later_moves(table, asking):
        controls = replace(table.controls, moves=(first, move))
        trial = replace(table, controls=controls)
        played = trial.play(deal)
        if played.took_every_card and 15 in trial.seen(trial.watched(played)[len(asking.turns) :]):
            return trial
    return table


def _later_moves(table: Table, asking: Session) -> Iterator[Move]:
    program, first = table.controls.program, table.controls.moves[0]
    hits, stands = (move_answers(program, asking, move) for move in ("hit", "stand"))
    for hit in dict.fromkeys([first.hit, *hits[:3]]):
        stand = first.stand if hit == first.hit else next(answer for answer in stands if answer != hit)
        yield Move(Place.of(asking), hit, stand)
