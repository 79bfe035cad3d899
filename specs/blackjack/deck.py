"""The checks on the deck: `deck-52` and `cards`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from playgrade.play import (
    Decided,
    Draw,
    Instance,
    Program,
    Session,
    Turn,
    Verdict,
    failed,
    has_unseen_chance,
    passed,
    review,
    values_held,
    worst,
)

from .aces import compare_with_twin
from .card_values import miscounted_hand
from .cards import FACES, RANKS, name, spell, total
from .controls import asks, sounds_like_move
from .opening import search, table_of
from .referee import HIT_AND_WIN, TIE, Referee, referee_of
from .stacking import SUITS, Shoe, possible_shoes
from .table import WIN, Deal, Table
from .words import WORDS

MAX_REPEATS = 30


def cards(program: Program) -> Verdict:
    shoe, session = _shoe_of(program)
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
    runs = search(program)[1]
    asking = [run for run in runs if asks(run.last, "move", "again") and len(WORDS.mentions(run.output, "suit")) > 1]
    if asking and not any(run.draws for run in runs) and not has_unseen_chance(program):
        return failed("Cards are dealt without `random`, so the deck is never shuffled.", asking[0])
    shoe, session = _shoe_of(program)
    # A card may be burnt between shuffling the deck and picking from it.
    if (fault := _missing_cards(shoe)) and not any(
        len(each.deck) > len(shoe.deck) and None not in each.ranks and not _missing_cards(each)
        for each in possible_shoes(session.draws)
    ):
        return failed(fault, session)
    table = table_of(program)
    if None in table.shoe.ranks:
        return review("Some of the cards could not be recognised.", session)
    if (verdict := _without_replacement(table)).status != "fail" and (found := miscounted_hand(program)):
        return failed(f"{spell(found[0])} is worth {total(found[0])}, which is not the total that is shown.", found[1])
    return worst([verdict, referee_of(program).under_any_notation(lambda each: worst(_tens(each)))])


def _shoe_of(program: Program) -> tuple[Shoe, Session]:
    """The deck and a run that shows it, even where it lacks the cards that learning the rest would take."""
    try:
        table = table_of(program)
    except Decided:
        for session in (run for run in search(program)[1] if sounds_like_move(run.last)):
            for shoe in possible_shoes(session.draws):
                if len(shoe.deck) > 14 and not isinstance(shoe.deck[0], int):
                    return shoe, session
        raise
    return table.shoe, table.play(WIN).session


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
    """Fail a deck that can deal the very same card every time. A fair one runs out of it, or draws again."""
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

    with controls.start(same_card, observe=["variables"]) as session:
        for _ in range(3):
            controls.hit(session)
    if not SUITS < len(given) < MAX_REPEATS or given[-1] < given[0]:
        return passed()
    tallies = [_tallies(turn) for turn in session.turns if turn.draws and turn.prompt]
    if any(each != tallies[0] for each in tallies):
        return passed()  # it counts the cards that are left in a shoe of several decks
    if not {8, 12} <= table.seen(session.turns):
        return review("The same draw can come again, but it does not seem to bring the same card.", session)
    return failed(f"The very same 4 was dealt {len(given)} times in one round: dealt cards stay in the deck.", session)


def _tallies(turn: Turn) -> list[list[object]]:
    """Each collection that has a number for every rank, as a count of the cards that are left would."""
    held = (dict(value.fields) if isinstance(value, Instance) else value for _, value in values_held(turn))
    lists = (list(each.values() if isinstance(each, dict) else each) for each in held if isinstance(each, dict | list))
    return [items for items in lists if 10 <= len(items) <= 14 and all(isinstance(item, int) for item in items)]


def _tens(referee: Referee) -> Iterator[Verdict]:
    for face in filter(referee.table.shoe.ranks.__getitem__, FACES):
        if all(referee.announced(referee.table.play(Deal((card, 9), TIE.dealer))) == "tie" for card in (10, face)):
            continue
        for dealer in ((9, 9, 10), (10, 9, 10), (10, 10)):
            if verdict := compare_with_twin(referee, Deal((face, 9), dealer), Deal((10, 9), dealer), is_players=True):
                yield verdict
