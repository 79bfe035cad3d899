"""The checks on the dealer: `dealer-17` and `hole-card`. Both change one card and see what else changes."""

from playgrade.play import Program, Session, Verdict, failed, passed, review

from .cards import spell, total
from .finding import table_of
from .questions import asks
from .referee import Referee, first_fault, referee_of
from .table import Deal, Table
from .totals import printed
from .words import steady

# The player's hand and the dealer's so far. The dealer is tried both behind the player and ahead.
MUST_DRAW = (((10, 8), (10, 6)), ((9, 4), (10, 6)), ((10, 8), (9, 3)), ((10, 8), (4, 3, 2, 7)))
MUST_STAND = (((10, 8), (10, 7)), ((9, 4), (10, 7)), ((10, 8), (9, 5, 3)), ((10, 10), (9, 9)), ((8, 3, 7), (10, 7)))


def dealer_17(program: Program) -> Verdict:
    referee = referee_of(program)
    verdicts = []
    for player, dealer in (*MUST_DRAW, *MUST_STAND):
        must_draw = total(dealer) < 17
        draws, session = dealer_draws(referee, player, dealer)
        holding = f"{total(dealer)} ({spell(dealer)}) against the player's {total(player)}"
        if draws is None:
            verdicts.append(review(f"It is not clear whether the dealer draws on {holding}.", session))
        elif draws and not must_draw:
            return failed(f"The dealer takes another card on {holding}. From 17 up, the dealer must stand.", session)
        elif must_draw and not draws:
            reached = "stops on" if len(dealer) == 2 else "does not draw past"
            return failed(f"The dealer {reached} {holding}. Below 17, the dealer must draw.", session)
    return first_fault([*verdicts, passed()])


def dealer_draws(referee: Referee, player: tuple[int, ...], dealer: tuple[int, ...]) -> tuple[bool | None, Session]:
    """Play the round twice: the next card would once put the dealer on 20 or 21, and once bust."""
    table = referee.table
    good = max(20, total(player) + 1) - total(dealer)
    high, bust = (table.play(Deal(player, (*dealer, card))) for card in (good, 10))
    if [steady(turn.reply) for turn in high.finale] == [steady(turn.reply) for turn in bust.finale]:
        # Where the endings tell nothing apart, a dealer may have drawn unseen.
        is_told = referee.treated_as(high) in ("win", "loss", "tie") or total(dealer) in printed(high.finale)
        is_cut_short = high.session.broke or (total(dealer) < 17 and referee.may_go_on(high))
        is_clear = is_told and not is_cut_short and not table.has_stray_total(high, total(dealer))
        return (False if is_clear else None), high.session
    results = referee.treated_as(high), referee.treated_as(bust)
    seen = table.seen(high.session.turns), table.seen(bust.session.turns)
    if total(dealer) + 10 in seen[1] - seen[0] or results == ("loss", "win"):
        return True, high.session
    if total(dealer) < 17 and asks(high.session, "again") and not high.offers_card:
        return True, high.session  # the card is shown before any next round, though no total or result tells of it
    # What differs may be the cards of the next round.
    is_same = results[0] == results[1] and results[0] in ("win", "loss") and high.offers_card
    return (False if is_same else None), high.session


def hole_card(program: Program) -> Verdict:
    table = table_of(program)
    if len(table.layout.dealer) < 2:
        return passed()  # the second card is not dealt until the player has finished
    verdict = _hides_a_card(table, (4, 3, 5), (10, 8), 9)
    # Other cards may change by chance along with the dealer's, so a second deal must agree.
    return (
        passed()
        if verdict.status == "pass" or _hides_a_card(table, (2, 6, 4), (9, 10), 8).status == "pass"
        else verdict
    )


def _hides_a_card(table: Table, player: tuple[int, ...], dealer: tuple[int, int], other: int) -> Verdict:
    usual, session = table.screens(Deal(player, dealer))
    changed = [table.screens(Deal(player, hand))[0] for hand in ((other, dealer[1]), (dealer[0], other))]
    for moves, when in enumerate(
        ("before the player's first move", "after a hit, while it is still the player's turn")
    ):
        if len(usual) > moves and all(each[: moves + 1] != usual[: moves + 1] for each in changed):
            message = f"Changing either of the dealer's cards changes what is printed {when}, so neither is hidden."
            return failed(message, session)
    return passed()
