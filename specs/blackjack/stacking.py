"""Makes a program deal chosen cards, however it uses `random`."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice, product
from typing import Any, Literal

from playgrade.play import Draw

from .cards import ACE, FACES, Notation, notations
from .manual_shuffle import MIN_DRAWS, Swaps, possible_swaps

# What follows the chosen cards. No two of these make 21, so a further round is an ordinary one.
PADDING = (7, 6, 8, 5, 9, 4, 3, 2)
PADDED_TO = 24
SUITS = 4


@dataclass(frozen=True)
class Shoe:
    """How a program gets its next card.

    `index`: by a random position in a list. `pick`: by a random choice. `shuffle`: from one end of a shuffled list.
    `reshuffle`: likewise, from a full list that is shuffled anew for each card.
    """

    method: Literal["index", "pick", "shuffle", "reshuffle"]
    notation: Notation
    deck: tuple[Any, ...]  # as it is before any card is dealt
    from_end: bool = False
    idle_shuffles: int = 0  # those before the one that the first round is dealt from
    opening_shuffles: int = 0  # those before the first move. Any more of the whole deck are for later rounds
    swaps: Swaps | None = None  # where the program shuffles by itself

    @property
    def observed(self) -> list[Literal["variables"]]:
        """What a run must observe for the cards to be steered. Variables show the list that a draw is a position in."""
        return ["variables"] if self.method == "index" or self.swaps else []

    @cached_property
    def ranks(self) -> Counter[int | None]:
        return Counter(map(self.rank, self.deck))

    @cached_property
    def _known(self) -> dict[Any, int | None]:
        return {card: self.notation.rank(card) for card in self.deck}

    def rank(self, card: Any) -> int | None:
        return self._known.get(card) or self.notation.rank(card)

    @property
    def has_no_suits(self) -> bool:
        """Whether it draws a rank, and any suit separately."""
        return len(self.deck) <= 14

    def offered(self, draw: Draw) -> list[tuple[Any, Any]]:
        """Each card that a draw could give, with the result that gives it. Empty if it is not a draw of cards."""
        if draw.kind != ("pick" if self.method in ("index", "pick") else "shuffle"):
            return []
        if self.method == "index":
            choices = [_by_position(draw, items) for items in draw.indexed]
        elif isinstance(draw.population, range) and draw.size != len(self.deck):
            return []
        else:
            choices = [[(card, card) for card in draw.population]]
        return next((each for each in choices if len(each) > SUITS and self._are_cards(each)), [])

    def _are_cards(self, offered: Sequence[tuple[Any, Any]]) -> bool:
        return all(card in self._known or self.notation.rank(card) for card, _ in offered)

    def order(self, chosen: Mapping[int, int]) -> list[int] | None:
        """The ranks to deal: the chosen ones at their positions, and padding. None if the deck lacks them."""
        left = Counter({rank: count * (SUITS if self.has_no_suits else 1) for rank, count in self.ranks.items()})
        placed: dict[int, int] = {}
        for position, wanted in chosen.items():
            rank = next((each for each in ((10, *FACES) if wanted == 10 else (wanted,)) if left[each]), None)
            if rank is None:
                return None
            left[rank] -= 1
            placed[position] = rank
        padding = []
        for rank in (*PADDING * SUITS, *(10, *FACES, ACE) * SUITS):
            padding += [rank] if left[rank] > 0 else []
            left[rank] -= 1
        spare = cycle(padding or [ACE])
        return [placed.get(position) or next(spare) for position in range(PADDED_TO)]


def shuffles_by_hand(draws: Sequence[Draw]) -> bool:
    """Whether it keeps drawing positions in the whole deck, far more often than a round takes cards."""
    sizes = Counter(draw.size for draw in draws if draw.kind == "pick" and draw.size > MIN_DRAWS)
    return any(count > MIN_DRAWS for count in sizes.values())


def possible_shoes(draws: Sequence[Draw]) -> Iterator[Shoe]:
    """The ways in which these draws might deal cards, likeliest first."""
    picks = [draw for draw in draws if draw.kind == "pick"]
    picks = [] if shuffles_by_hand(draws) else picks[:8]
    shuffles = [draw for draw in draws if draw.kind == "shuffle"]
    for deck, notation in _first_deck([items for draw in picks for items in draw.indexed]):
        yield Shoe("index", notation, deck)
    for deck, notation in _first_deck([draw.population for draw in picks]):
        yield Shoe("pick", notation, deck)
    for deck, notation in _first_deck([draw.population for draw in shuffles[:8]]):
        whole = sum(draw.size == len(deck) for draw in shuffles)
        for idle, from_end in product(dict.fromkeys((whole - 1, 0)), (True, False)):
            yield Shoe("shuffle", notation, deck, from_end, idle, whole)
        for from_end in (True, False) if whole >= 3 else ():
            yield Shoe("reshuffle", notation, deck, from_end)
    for swaps, cards, whole in possible_swaps(draws):
        for (deck, notation), from_end in product(_first_deck([cards]), (True, False)):
            yield Shoe("shuffle", notation, deck, from_end, 0, whole, swaps)


class Stack:
    """A rig that deals these ranks in this order. It serves for one run."""

    def __init__(self, shoe: Shoe, order: Sequence[int]) -> None:
        self._shoe = shoe
        self._order = order
        self._given: Counter[Any] = Counter()
        self._cards = 0
        self._whole_shuffles = 0
        self._suits = 0
        self._steps: deque[int] = deque()

    def __call__(self, draw: Draw) -> Any:
        if self._shoe.swaps:
            return self._swap(draw, self._shoe.swaps)
        offered = self._shoe.offered(draw)
        if not offered:
            return self._suit(draw)
        self._cards += 1
        self._whole_shuffles += draw.size == len(self._shoe.deck)
        if self._cards <= self._shoe.idle_shuffles:
            return None
        if self._shoe.method == "shuffle":
            if self._whole_shuffles > self._shoe.opening_shuffles:
                return self._arranged(draw.population, PADDING * 2)
            # A list that is shuffled again in mid-round has lost the cards dealt so far.
            return self._arranged(draw.population, self._order[max(0, len(self._shoe.deck) - draw.size) :])
        wanted = self._order[self._cards - 1 : self._cards]
        if self._shoe.method == "reshuffle":
            return self._arranged(draw.population, wanted)
        fitting = [pair for pair in offered if self._shoe.rank(pair[0]) in wanted]
        if not fitting:
            return None
        # A program that draws again after a repeated card must never have to.
        card, result = min(fitting, key=lambda pair: (self._given[pair[0]], self._given["result", pair[1]]))
        self._given.update([card, ("result", result)])
        return result

    def _swap(self, draw: Draw, swaps: Swaps) -> int | None:
        if not self._steps and (cards := swaps.cards_at(draw)):
            self._whole_shuffles += 1
            wanted = PADDING * 2 if self._whole_shuffles > self._shoe.opening_shuffles else self._order
            self._steps += swaps.results(cards, self._arranged(cards, wanted))
        result = self._steps.popleft() if self._steps and swaps.is_step(draw) else None
        return result if draw.can_give(result) else None

    def _suit(self, draw: Draw) -> Any:
        if draw.kind != "pick" or draw.size != SUITS or self._suits >= len(self._order):
            return None
        self._suits += 1
        repeats = self._order[: self._suits - 1].count(self._order[self._suits - 1])
        return draw.population[repeats % SUITS]

    def _arranged(self, deck: Sequence[Any], wanted: Sequence[int]) -> list[Any]:
        by_rank: dict[int | None, list[Any]] = {}
        for card in deck:
            by_rank.setdefault(self._shoe.rank(card), []).append(card)
        top = [by_rank[rank].pop() for rank in wanted if by_rank.get(rank)]
        cards = top + [card for rest in by_rank.values() for card in rest]
        return cards[::-1] if self._shoe.from_end else cards


def _first_deck(populations: Sequence[Sequence[Any]]) -> list[tuple[tuple[Any, ...], Notation]]:
    for population in populations:
        deck = tuple(islice(population, 1001))
        if found := notations(deck):
            return [(deck, notation) for notation in found]
    return []


def _by_position(draw: Draw, items: Sequence[Any]) -> list[tuple[Any, Any]]:
    first = draw.population[0] if len(items) == draw.size else 0
    return [(items[number - first], number) for number in draw.population if number - first < len(items)]
