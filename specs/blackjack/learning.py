"""Learns, at a question that may offer a card, how the program deals and which answers hit and stand.

No word is trusted. A side's cards are the two positions whose sum the program prints or holds in every trial deal,
and "hit" is the answer that adds one more position to such a sum.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from playgrade.play import Program, Session, once_per_program, read_question

from . import totals
from .controls import Controls, Move
from .interludes import learn_interludes
from .questions import Place, asks, meaning, move_answers
from .stacking import Shoe, Stack, possible_shoes
from .standing import learn_stand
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


def learn_table(program: Program, opening: tuple[tuple[Place, str], ...], session: Session) -> Table | None:
    if len(_deals_made(program)) >= MAX_DEALS:
        return None
    controls = Controls(program, opening, (Move(Place.of(session), hit="", stand=""),))
    for shoe in possible_shoes(session.draws):
        pairs = _hands(controls, shoe)
        for hands in _with_dealer(pairs):
            if table := _learn_hit(controls, shoe, hands, session):
                if not _is_confirmed(table) or _follows_a_move(table) or not (table := learn_stand(table, session)):
                    return None
                table = learn_interludes(_learn_later_move(table))
                return table if len(pairs) == 2 or _controls_dealer(table) else None
    return None


def _is_confirmed(table: Table) -> bool:
    """Sums can agree by chance, so the layout and the answer must also foretell two hands that played no part."""
    deals = Deal((4, 3, 5, 3), (10, 8)), Deal((9, 2, 5), (10, 8))
    if not all(map(table.can_deal, deals)):
        return True

    def agrees(low: set[int], high: set[int]) -> bool:
        return 12 in low and 16 in high and not (16 in low and 12 in high)

    hit = table.controls.moves[0].hit
    return agrees(*(totals.printed(table.screens(deal)[1].turns) for deal in deals)) or agrees(
        *(table.seen(table.reply(deal, hit).turns) for deal in deals)
    )


def _follows_a_move(table: Table) -> bool:
    """The way here passed a move at which the player's hand was already whole, so it spoils every deal."""
    controls = table.controls
    for count, (place, _) in enumerate(controls.opening):
        if place.stack[-2:] == controls.moves[0].place.stack[-2:] or WORDS.says("both-moves", " ".join(place.words)):
            earlier = Controls(controls.program, controls.opening[:count], (Move(place, hit="", stand=""),))
            if table.layout.player in _hands(earlier, table.shoe):
                return True
    return False


@once_per_program
def _deals_made(program: Program) -> list[Mapping[int, int]]:
    return []


def _start(controls: Controls, shoe: Shoe, cards: Mapping[int, int], *, observing: bool = True) -> Session | None:
    _deals_made(controls.program).append(cards)
    order = shoe.order(cards)
    return None if order is None else controls.start(Stack(shoe, order), observing=observing)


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
        changed = _start(controls, shoe, cards | {position: 6}, observing=shoe.needs_variables)
        if changed:
            changed.close()
        return changed is None or steady(changed.output) != screen

    return not other or all(map(is_shown, hand)) or not all(map(is_shown, other))


def _asks_something_new(controls: Controls, session: Session) -> bool:
    is_over = asks(session, "again") and not asks(session, "move")
    return not (session.ending or is_over or any(place.is_at(session) for place, _ in controls.opening))


def _controls_dealer(table: Table) -> bool:
    """Whether the dealer gets the cards that are meant for it, where no opening hand of two showed that."""
    low, high = (table.play(Deal((10, 9), (10, card))) for card in (8, 10))
    return low.said != high.said or 18 in table.totals_in(low) - table.totals_in(high)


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
