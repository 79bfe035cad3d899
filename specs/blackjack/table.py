"""Plays chosen hands against a program whose ways are known."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from playgrade.play import Decided, Session, Turn, review

from . import totals
from .cards import ACE, LIMIT, spell, total
from .controls import Controls
from .stacking import Shoe, Stack
from .words import marks, names_a_side, sentences, steady

Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(frozen=True)
class Deal:
    """The cards of one round. The player hits until these are all taken, then stands."""

    player: tuple[int, ...]
    dealer: tuple[int, ...]  # any after the first two are there to be drawn

    def __str__(self) -> str:
        return f"{spell(self.player)} against the dealer's {spell(self.dealer[:2])}"


# The same cards, with the sides swapped. Neither holds a pair, which may get questions of its own.
# A dealer who draws when it should not still gets the same result, so that fault is not charged twice.
WIN = Deal((10, 9), (10, 8, 10))
LOSS = Deal((10, 8), (10, 9, 2))


@dataclass(frozen=True)
class Layout:
    """Where each side's opening cards lie in the order of dealing, and where the first card after them does."""

    player: tuple[int, ...]
    dealer: tuple[int, ...]  # fewer than two if the rest are dealt after the player's turn
    following: int

    def positions(self, deal: Deal) -> Mapping[int, int]:
        opening = dict(zip(self.player + self.dealer, deal.player[:2] + deal.dealer, strict=False))
        later = deal.player[2:] + deal.dealer[len(self.dealer) :]
        free = (position for position in range(self.following, 100) if position not in opening)
        return opening | dict(zip(free, later, strict=False))


@dataclass(frozen=True)
class Round:
    deal: Deal
    session: Session
    hits: int
    first_move: int  # the index of the turn that first offers a card
    last_move: int  # and of the one that answers the last move
    offers_card: bool  # when it is over, it waits at a move

    @property
    def last_turns(self) -> Sequence[Turn]:
        return self.session.turns[self.last_move :]

    @cached_property
    def ending(self) -> str:
        return steady("\n".join(turn.reply for turn in self.last_turns))

    @property
    def said(self) -> tuple[str, ...]:
        return sentences(self.ending)

    @cached_property
    def marks(self) -> set[frozenset[str]]:
        return marks(self.ending)

    @property
    def took_every_card(self) -> bool:
        return self.hits == len(self.deal.player) - 2


def _remembered(method: Callable[["Table", Key], Value]) -> Callable[["Table", Key], Value]:
    """Run a method of a table once for each argument."""

    @wraps(method)
    def once(table: "Table", key: Key) -> Value:
        if (method, key) not in table.memory:
            table.memory[method, key] = method(table, key)
        return cast(Value, table.memory[method, key])

    return once


@dataclass(frozen=True)
class Table:
    """How to deal to one program, and to play it."""

    controls: Controls
    shoe: Shoe
    layout: Layout
    memory: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def with_controls(self, **changes: Any) -> "Table":
        return replace(self, controls=replace(self.controls, **changes))

    def can_deal(self, deal: Deal) -> bool:
        return self.shoe.order(self.layout.positions(deal)) is not None

    def start(self, deal: Deal) -> Session:
        return self.controls.start(self._stack(deal), observe=["variables"])

    def start_unwatched(self, deal: Deal) -> Session:
        """Start more cheaply, where only what is printed matters."""
        return self.controls.start(self._stack(deal), observe=self.shoe.observed)

    @_remembered
    def opening(self, hand: tuple[int, ...]) -> Session:
        """A closed run that got as far as the first move, with this hand against the dealer's 19."""
        with self.start_unwatched(Deal(hand, (10, 9))) as session:
            return session

    @_remembered
    def screens(self, deal: Deal) -> tuple[list[str], Session]:
        """All that was printed up to the first move and, after a hit, up to the second."""
        with self.start_unwatched(deal) as session:
            screens = [steady(session.output)] if self.controls.is_move(session.last) else []
            if self.controls.hit(session) and self.controls.is_move(session.last):
                screens.append(steady(session.output))
        return screens, session

    def reply(self, deal: Deal, answer: str) -> Session:
        """A closed run that gave this answer at the first move."""
        with self.start(deal) as session:
            return self.controls.move(session, answer).session

    def type(self, deal: Deal, typed: Sequence[str], seed: int = 0) -> Session:
        """Type these lines and no others. Any later round gets ordinary cards too."""
        return self.controls.program.play(typed, rig=self._stack(deal), observe=self.shoe.observed, seed=seed)

    def _stack(self, deal: Deal) -> Stack:
        order = self.shoe.order(self.layout.positions(deal))
        if order is None:
            raise Decided(review(f"The deck lacks the cards to deal {deal}."))
        return Stack(self.shoe, order)

    @_remembered
    def play(self, deal: Deal) -> Round:
        """A finished round. Checks share it."""
        with self.start_unwatched(deal) as session:
            return self._play(deal, session)

    def play_on(self, deal: Deal) -> Round:
        """A round whose session is left open, and shows its variables."""
        return self._play(deal, self.start(deal))

    def _play(self, deal: Deal, session: Session) -> Round:
        first_move = len(session.turns) - 1
        hits, last_move = 0, first_move if self.controls.is_move(session.last) else 0
        while move := self.controls.move_at(session.last):
            hand = deal.player[: 2 + hits]
            if total(hand) > LIMIT or (hits and self._has_moved_on(session, last_move, hand)):
                break
            if not hits and ACE in hand + deal.dealer[:2] and self._has_moved_on(session, 0, hand):
                last_move = 0
                break
            last_move = len(session.turns)
            if hand == deal.player:
                self.controls.move(session, move.stand)
                break
            self.controls.move(session, move.hit)
            hits += 1
        if _choked_on_answer(session):
            raise Decided(review(f"With {deal}, it is not clear what answer the last question takes.", session))
        return Round(deal, session, hits, first_move, last_move, self.controls.is_move(session.last))

    def seen(self, turns: Sequence[Turn]) -> set[int]:
        return totals.seen(turns, self.shoe.notation)

    @_remembered
    def watched(self, played: Round) -> Sequence[Turn]:
        """The round's turns with their variables. Few verdicts need those, and they cost more than the rest."""
        session = played.session
        return (session if self.shoe.observed else self.controls.program.replay(session, observe=["variables"])).turns

    @_remembered
    def totals_in(self, played: Round) -> set[int]:
        return self.seen(self.watched(played))

    def has_stray_total(self, played: Round, dealer: int) -> bool:
        """Whether it ends with a total other than the player's and this one. A side may then hold other cards."""
        plain = (self.play(Deal(hand, (10, 7, 10))) for hand in ((10, 3), (10, 9)))
        usual = set().union(*map(self.totals_in, plain)) - {17, 19}
        turns = self.watched(played)
        new = self.seen(turns[played.last_move :]) - self.seen(turns[: played.first_move + 1]) - usual
        return any(17 <= number <= 31 for number in new - {total(played.deal.player), dealer})

    def _has_moved_on(self, session: Session, since: int, hand: Sequence[int]) -> bool:
        """Whether it ended the round early, perhaps on a blackjack, and dealt the next one unasked."""
        before = session.turns[:since] or (plain := self.play(LOSS)).session.turns[: plain.first_move + 1]
        earlier = sentences("\n".join(turn.reply for turn in before))
        said = sentences("\n".join(turn.reply for turn in session.turns[since:]))
        if not names_a_side(sentence for sentence in said if sentence not in earlier):
            return False
        waiting = self.controls.program.replay(session, observe=["variables"]).last
        return total(hand) not in totals.held(waiting, self.shoe.notation)


def _choked_on_answer(session: Session) -> bool:
    """Whether it crashed on a line of the wrong kind: a letter for a number, or nothing at what seemed a pause."""
    ending = session.ending
    if not (ending and session.typed):
        return False
    if session.typed[-1] == "" and ending.message.endswith("string index out of range"):
        return True
    return "ValueError" in ending.errors and repr(session.typed[-1]) in ending.message
