"""The checks on the deck: `deck-52` and `cards`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from playgrade.play import Draw, Instance, Program, Verdict, failed, passed, review

from .aces import compare_with_twin
from .breakdowns import dealing_fault
from .cards import FACES, RANKS, name, notations, spell, total
from .finding import shoe_of, table_of
from .pips import miscounted_hand
from .referee import HIT_AND_WIN, TIE, Referee, first_fault, referee_of
from .stacking import SUITS, Shoe, possible_shoes
from .table import Deal, Table

MAX_REPEATS = 30


def cards(program: Program) -> Verdict:
    shoe, session = shoe_of(program)
    card = shoe.deck[0]
    if isinstance(card, Instance):
        return passed()
    if shoe.notation.is_guess or (shoe.has_no_suits and any(draw.size == SUITS for draw in session.draws)):
        return review("Cards are put together as they are dealt. See whether each is a tuple or an object.", session)
    if isinstance(card, tuple):
        return passed()
    kind = "a number" if isinstance(card, int) else "a string"
    return failed(f"Each card in the deck is {kind}, such as {card!r}, and not a tuple or an object.", session)


def deck_52(program: Program) -> Verdict:
    if verdict := dealing_fault(program):
        return verdict
    shoe, session = shoe_of(program)
    # A card may be burnt between shuffling the deck and picking from it.
    if (fault := _missing_cards(shoe)) and not any(
        len(each.deck) > len(shoe.deck) and None not in each.ranks and not _missing_cards(each)
        for each in possible_shoes(session.draws)
    ):
        return failed(fault, session)
    table = table_of(program)
    if None in table.shoe.ranks:
        return review("Some of the cards could not be recognised.", session)
    return first_fault(chain([_without_replacement(table)], _pip_values(program), _face_values(referee_of(program))))


def _missing_cards(shoe: Shoe) -> str:
    ranks = shoe.ranks
    if None in ranks or shoe.notation.is_guess:
        return ""
    worths = Counter(min(rank, 10) for rank in ranks.elements() if rank)
    if absent := [name(rank) for rank in RANKS[:10] if not worths[rank]]:
        return f"The deck has no {', '.join(absent)}."
    each = worths[2]
    if any(worths[rank] != each for rank in RANKS[:9]) or worths[10] != SUITS * each:
        return f"Cards come from {len(shoe.deck)} entries that are not in the proportions of a standard deck."
    if each % SUITS and (shoe.method == "shuffle" or not shoe.has_no_suits):
        return f"The deck has {len(shoe.deck)} cards, where a standard one has 52."
    return ""


def _without_replacement(table: Table) -> Verdict:
    """Ask for the very same card every time. A fair deck runs out of it, or draws again."""
    shoe, controls = table.shoe, table.controls
    if shoe.method == "shuffle":
        return passed()  # learning has shown that each card comes from a position of its own
    if shoe.method == "reshuffle":
        message = "The whole deck is shuffled again for every card, so a card that was dealt can come again."
        return failed(message, table.play(HIT_AND_WIN).session)
    card = next(card for card in shoe.deck if shoe.notation.rank(card) == 4)
    given: list[int] = []

    def same_card(draw: Draw) -> Any:
        results = [result for each, result in shoe.offered(draw) if each == card]
        if len(given) == MAX_REPEATS or not results:
            return (
                draw.population[0] if draw.kind == "pick" and draw.size == SUITS and len(given) < MAX_REPEATS else None
            )
        given.append(draw.size)
        return results[0]

    with controls.start(same_card) as session:
        for _ in range(3):
            if move := controls.move_at(session):
                controls.send(session, move.hit)
    if not SUITS < len(given) < MAX_REPEATS or given[-1] < given[0]:
        return passed()
    tallies = [list(_tallies([turn.globals, turn.locals])) for turn in session.turns if turn.draws and turn.prompt]
    if any(each != tallies[0] for each in tallies):
        return passed()  # it counts the cards that are left in a shoe of several decks
    if not {8, 12} <= table.seen(session.turns):
        return review("The same draw can come again, but it does not seem to bring the same card.", session)
    return failed(f"The very same 4 was dealt {len(given)} times in one round: dealt cards stay in the deck.", session)


def _tallies(value: object) -> Iterator[list[object]]:
    """Each collection that has a number for every rank, as a count of the cards that are left would."""
    if isinstance(value, Instance):
        value = dict(value.fields)
    if isinstance(value, dict | list):
        items = list(value.values() if isinstance(value, dict) else value)
        if 10 <= len(items) <= 14 and all(isinstance(item, int) for item in items):
            yield items
        for item in items:
            yield from _tallies(item)


def _face_values(referee: Referee) -> Iterator[Verdict]:
    table = referee.table
    shoe = table.shoe
    # Among bare numbers, one that plays like an ace is not a face.
    if any(each.ranks != shoe.notation.ranks and not each.is_guess for each in notations(shoe.deck)):
        yield from _numbered_faces(referee)
    else:
        yield from _tens(referee)


def _numbered_faces(referee: Referee) -> Iterator[Verdict]:
    shoe = referee.table.shoe
    readings = []
    for notation in notations(shoe.deck):
        table = replace(referee.table, shoe=replace(shoe, notation=notation))
        readings.append(first_fault(_tens(replace(referee, table=table))))
        if readings[-1].status == "pass":
            return
    yield readings[0]


def _tens(referee: Referee) -> Iterator[Verdict]:
    for face in filter(referee.table.shoe.ranks.__getitem__, FACES):
        if all(referee.announced(referee.table.play(Deal((card, 9), TIE.dealer))) == "tie" for card in (10, face)):
            continue
        for dealer in ((9, 9, 10), (10, 9, 10), (10, 10)):
            if verdict := compare_with_twin(referee, Deal((face, 9), dealer), Deal((10, 9), dealer), is_players=True):
                yield verdict


def _pip_values(program: Program) -> Iterator[Verdict]:
    if found := miscounted_hand(program):
        hand, session = found
        yield failed(f"{spell(hand)} is worth {total(hand)}, which is not the total that is shown.", session)
