"""Learns, at a question that may offer a card, how the program deals and which answers hit and stand.

No word is trusted. A side's cards are the two positions whose sum the program prints or holds in every trial deal,
and "hit" is the answer that adds one more position to such a sum.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from playgrade.play import Program, Session, once_per_program, read_question

from . import totals
from .controls import Controls, Move, asks, is_at
from .learn_stand import learn_stand
from .side_questions import learn_side_questions
from .stacking import Shoe, Stack, possible_shoes
from .table import Deal, Layout, Table
from .words import WORDS, steady

Pair = tuple[int, ...]

# No pair of positions has the sums of another pair in all of these.
TRIAL_DEALS = (
    (6, 7, 10, 6, 7, 9, 9, 10),
    (10, 10, 8, 6, 6, 7, 9, 5),
    (8, 9, 6, 6, 8, 10, 9, 5),
    (6, 10, 6, 9, 8, 9, 7, 7),
    (7, 7, 6, 8, 10, 6, 9, 10),
)
ENOUGH_TRIALS = 3  # if two hands are left by then, and they share out the first four cards
# For each trial of a hit: the player's hand, and the cards at the other positions. None of them busts it.
TRIAL_HITS = (((8, 4), (2, 3, 4, 6, 7, 8, 3, 2)), ((6, 7), (7, 6, 5, 2, 3, 5, 6, 7)))
PAT_HAND = (10, 9)
POSITIONS = range(8)
MAX_DEALS = 150  # after so many, no further question is tried. Most programs are learnt in a tenth of that


def learn_table(program: Program, session: Session) -> Table | None:
    if len(_deals_made(program)) >= MAX_DEALS:
        return None
    controls = Controls(program, session, (Move(session.last),))
    for shoe in possible_shoes(session.draws):
        pairs = _hands(controls, shoe)
        for hands in _with_dealer(pairs):
            if table := _learn_hit(controls, shoe, hands):
                if not _is_confirmed(table) or _follows_a_move(table) or not (table := learn_stand(table)):
                    return None
                table = learn_side_questions(_learn_later_move(table))
                return table if len(pairs) == 2 or _controls_dealer(table) else None
    return None


def _is_confirmed(table: Table) -> bool:
    """Whether the layout and the answer foretell two hands that played no part. Sums can agree by chance."""
    deals = Deal((4, 3, 5, 3), (10, 8)), Deal((9, 2, 5), (10, 8))
    if not all(map(table.can_deal, deals)):
        return True

    def agrees(low: set[int], high: set[int]) -> bool:
        return 12 in low and 16 in high and not (16 in low and 12 in high)

    hit = table.controls.known[0].hit
    return agrees(*(totals.printed(table.screens(deal)[1].turns) for deal in deals)) or agrees(
        *(table.seen(table.reply(deal, hit).turns) for deal in deals)
    )


def _follows_a_move(table: Table) -> bool:
    """Whether the way here passed a move at which the player's hand was already whole, which spoils every deal."""
    program, opening = table.controls.program, table.controls.opening
    for count, turn in enumerate(opening.turns[:-1]):
        if is_at(turn, opening.last) or asks(turn, "both-moves"):
            earlier = Controls(program, program.replay(opening, opening.typed[:count]), (Move(turn),))
            if table.layout.player in _hands(earlier, table.shoe):
                return True
    return False


@once_per_program
def _deals_made(program: Program) -> list[Mapping[int, int]]:
    return []


def _start(controls: Controls, shoe: Shoe, cards: Mapping[int, int], *, observing: bool = True) -> Session | None:
    _deals_made(controls.program).append(cards)
    order = shoe.order(cards)
    return None if order is None else controls.start(Stack(shoe, order), observe=["variables"] if observing else [])


def _hands(controls: Controls, shoe: Shoe) -> list[Pair]:
    pairs: list[Pair] = list(combinations(POSITIONS, 2))
    for count, cards in enumerate(TRIAL_DEALS):
        if count >= ENOUGH_TRIALS and sorted(sum(pairs, ())) == [0, 1, 2, 3]:
            break
        if not pairs or (session := _start(controls, shoe, dict(enumerate(cards)))) is None:
            return []
        session.close()
        seen = totals.seen(session.turns, shoe.notation)
        pairs = [pair for pair in pairs if sum(cards[position] for position in pair) in seen]
    return pairs


def _with_dealer(pairs: Sequence[Pair]) -> Iterator[Sequence[Pair]]:
    """The hands to try. A dealer who has drawn to 17 shows no pair, but likely has the rest of the first four."""
    if 1 <= len(pairs) <= 2:
        yield pairs
    if len(pairs) == 1 and max(pairs[0]) < 4:
        yield [pairs[0], tuple(position for position in range(4) if position not in pairs[0])]


def _learn_hit(controls: Controls, shoe: Shoe, pairs: Sequence[Pair]) -> Table | None:
    question = read_question(controls.opening.last)
    for answer in controls.answers_for("hit"):
        # Standing makes the dealer's hand grow and doubling the player's, but those end the round.
        may_end_round = question.means(answer, WORDS, "hit") and not question.means(
            answer, WORDS, "stand", "side-offer"
        )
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
                moves = (replace(controls.known[0], hit=answer),)
                return Table(replace(controls, known=moves), shoe, Layout(player, dealer, following))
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
            if not controls.move_at(session.last):
                return []
            seen = totals.seen(controls.move(session, answer).turns, shoe.notation)
            if not (may_end_round or controls.move_at(session.last) or _asks_something_new(controls, session)):
                return []
        possible = [position for position in possible if sum(hand) + cards[position] in seen]
    return possible


def _is_players(controls: Controls, shoe: Shoe, pairs: Sequence[Pair], hand: Pair, answer: str, following: int) -> bool:
    """Whether this hand is the player's: it grows on a winning 18, and is not the only one with a hidden card."""
    other = next((pair for pair in pairs if pair != hand), ())
    cards = dict(zip(hand + other, (10, 8, 10, 7), strict=False)) | {following: 2}
    if (session := _start(controls, shoe, cards)) is None:
        return False
    with session:
        screen = steady(session.output)
        if not controls.move_at(session.last) or 20 not in totals.seen(
            controls.move(session, answer).turns, shoe.notation
        ):
            return False

    def is_shown(position: int) -> bool:
        changed = _start(controls, shoe, cards | {position: 6}, observing=bool(shoe.observed))
        if changed:
            changed.close()
        return changed is None or steady(changed.output) != screen

    return not other or all(map(is_shown, hand)) or not all(map(is_shown, other))


def _asks_something_new(controls: Controls, session: Session) -> bool:
    is_over = asks(session.last, "again") and not asks(session.last, "move")
    return not (session.ending or is_over or controls.opening_answers(session.last))


def _controls_dealer(table: Table) -> bool:
    """Whether the dealer gets the cards that are meant for it, where no opening hand of two showed that."""
    low, high = (table.play(Deal((10, 9), (10, card))) for card in (8, 10))
    return low.said != high.said or 18 in table.totals_in(low) - table.totals_in(high)


def _learn_later_move(table: Table) -> Table:
    """Learn the question after a hit, which some programs ask at another line, in other words and for other answers."""
    first = table.controls.known[0]
    deal = Deal((4, 3, 5, 3), (10, 8))
    asking = table.screens(deal)[1]
    if asking.ending or is_at(first.asking, asking.last):
        return table
    later = replace(table.controls, opening=asking)
    for hit in dict.fromkeys([first.hit, *later.answers_for("hit")[:3]]):
        stand = first.stand if hit == first.hit else next(each for each in later.answers_for("stand") if each != hit)
        trial = table.with_controls(known=(first, Move(asking.last, hit, stand)))
        played = trial.play(deal)
        if played.took_every_card and 15 in trial.seen(trial.watched(played)[len(asking.turns) :]):
            return trial
    return table
