"""The checks on the dealer: `dealer-17` and `hole-card`. Both change one card and see what else changes."""

import re

from playgrade.play import Program, Session, Verdict, broke, failed, passed, review, worst

from .card_values import by_its_own_totals
from .cards import spell, total
from .controls import asks
from .opening import table_of
from .referee import DEALER_BUSTS, DEALER_DRAWS_AND_WINS, Referee, referee_of
from .table import LOSS, WIN, Deal, Round, Table
from .totals import printed
from .words import RANK_NAMES, WORDS, names_a_side, sentences

# The player's hand and the dealer's so far. The dealer is tried both behind the player and ahead.
MUST_DRAW = (((10, 8), (10, 6)), ((9, 4), (10, 6)), ((10, 8), (9, 3)), ((10, 8), (4, 3, 2, 7)))
MUST_STAND = (((10, 8), (10, 7)), ((9, 4), (10, 7)), ((10, 8), (9, 5, 3)), ((10, 9), (9, 9)), ((8, 3, 7), (10, 7)))


@by_its_own_totals
def dealer_17(program: Program) -> Verdict:
    referee = referee_of(program)
    if crashes_on_drawing(referee):
        return broke(referee.table.play(DEALER_BUSTS).session)
    verdicts = []
    for player, dealer in (*MUST_DRAW, *MUST_STAND):
        must_draw = total(dealer) < 17
        if _result_shows_the_rule(referee, player, dealer):
            continue
        draws, session = dealer_draws(referee, player, dealer)
        holding = f"{total(dealer)} ({spell(dealer)}) against the player's {total(player)}"
        if draws is None:
            verdicts.append(review(f"It is not clear whether the dealer draws on {holding}.", session))
        elif draws and not must_draw:
            return failed(f"The dealer takes another card on {holding}. From 17 up, the dealer must stand.", session)
        elif must_draw and not draws and (len(dealer) == 2 or not verdicts):
            reached = "stops on" if len(dealer) == 2 else "does not draw past"
            return failed(f"The dealer {reached} {holding}. Below 17, the dealer must draw.", session)
    return worst(verdicts)


def crashes_on_drawing(referee: Referee) -> bool:
    """Whether it crashes at one place whatever the dealer draws, and not where the dealer stands."""
    runs = [referee.table.play(deal).session for deal in (DEALER_BUSTS, DEALER_DRAWS_AND_WINS, WIN, LOSS)]
    return [run.broke for run in runs] == [True, True, False, False] and runs[0].ending == runs[1].ending


def _next_cards(player: tuple[int, ...], dealer: tuple[int, ...]) -> tuple[Deal, Deal]:
    """Two deals, in which the dealer's next card would make 20 or 21, and would bust."""
    good = max(20, total(player) + 1) - total(dealer)
    return Deal(player, (*dealer, good)), Deal(player, (*dealer, 10))


def _result_shows_the_rule(referee: Referee, player: tuple[int, ...], dealer: tuple[int, ...]) -> bool:
    """Whether one round settles it: the next card would turn the result, and the rightful one is announced."""
    is_behind, must_draw = total(dealer) < total(player), total(dealer) < 17
    played = referee.table.play(_next_cards(player, dealer)[0 if is_behind else 1])
    rightful = "loss" if is_behind == must_draw else "win"
    return referee.is_plain_spoken and played.took_every_card and referee.announced(played) == rightful


def takes_next_card(referee: Referee) -> bool:
    """Whether the dealer's third card is the one that was stacked for it, and not one from elsewhere in the deck."""
    high, bust = map(referee.table.play, _next_cards((10, 8), (10, 2)))
    is_turned = (referee.treated_as(high), referee.treated_as(bust)) == ("loss", "win")
    return is_turned or 22 in referee.table.totals_in(bust) - referee.table.totals_in(high)


def dealer_draws(referee: Referee, player: tuple[int, ...], dealer: tuple[int, ...]) -> tuple[bool | None, Session]:
    """Whether the dealer draws, by the round with two different next cards, and one of those runs. None if unclear."""
    table = referee.table
    high, bust = map(table.play, _next_cards(player, dealer))
    if high.ending == bust.ending:
        # Where the endings tell nothing apart, a dealer may have drawn unseen.
        is_told = referee.treated_as(high) in ("win", "loss", "tie") or total(dealer) in printed(high.last_turns)
        is_cut_short = high.session.broke or (total(dealer) < 17 and referee.may_go_on(high))
        is_clear = is_told and not is_cut_short and not table.has_stray_total(high, total(dealer))
        if is_clear and total(dealer) < 17:
            is_clear = not _draws_elsewhere(referee, high, dealer)
        return (False if is_clear else None), high.session
    results = referee.treated_as(high), referee.treated_as(bust)
    if results == ("loss", "win") or total(dealer) + 10 in table.totals_in(bust) - table.totals_in(high):
        return True, high.session
    if total(dealer) < 17 and asks(high.session.last, "again") and not high.offers_card:
        return True, high.session  # the card is shown before any next round, though no total or result tells of it
    # What differs may be the cards of the next round.
    is_same = results[0] == results[1] and results[0] in ("win", "loss") and high.offers_card
    return (False if is_same else None), high.session


def _draws_elsewhere(referee: Referee, played: Round, dealer: tuple[int, ...]) -> bool:
    """Whether the dealer may draw unseen: later cards or the seed change the ending, or a still lower hand wins."""
    table, typed = referee.table, played.session.typed
    other = table.type(Deal(played.deal.player, (*dealer, played.deal.dealer[-1], 10, 10)), typed, seed=1)
    if printed(other.turns[played.last_move :]) != printed(played.last_turns):
        return True
    lower = table.play(Deal((3, 2), (*dealer, 2)))
    return (
        total(dealer) not in printed(played.last_turns)
        and referee.is_plain_spoken
        and referee.announced(lower) == "win"
    )


def hole_card(program: Program) -> Verdict:
    table = table_of(program)
    if len(table.layout.dealer) < 2:
        return passed()  # the second card is not dealt until the player has finished
    verdict = _hides_a_card(table, (4, 3, 5, 3), (10, 8), 9)
    # Other cards may change by chance along with the dealer's, so a second deal must agree.
    is_by_chance = verdict.status != "pass" and _hides_a_card(table, (2, 6, 4), (9, 10), 8).status == "pass"
    return passed() if is_by_chance else verdict


def _hides_a_card(table: Table, player: tuple[int, ...], dealer: tuple[int, int], other: int) -> Verdict:
    usual, session = table.screens(Deal(player, dealer))
    for moves, when in enumerate(
        ("before the player's first move", "after a hit, while it is still the player's turn")[: len(usual)]
    ):
        if moves and names_a_side(set(sentences(usual[1])) - set(sentences(usual[0]))):
            break  # the hit ended the round
        hands = (other, dealer[1]), (dealer[0], other)
        changed = ((hand, table.screens(Deal(player, hand))[0][moves : moves + 1]) for hand in hands)
        if all(screen != [usual[moves]] for _, screen in changed):
            message = f"Changing either of the dealer's cards changes what is printed {when}"
            if all(_gives_away(table, Deal(player, hand), other, moves, usual[moves]) for hand in hands):
                return failed(f"{message}, so neither is hidden.", session)
            return review(f"{message}. See whether that gives the hidden one away.", session)
    return passed()


def _gives_away(table: Table, deal: Deal, card: int, moves: int, usual: str) -> bool:
    """Whether the changed card, or the total with it, is named more often than it was."""

    def times(line: str) -> int:
        named = len(WORDS.mentions(line, RANK_NAMES[card - 1]))
        glyphs = sum(0x1F0A0 <= ord(sign) <= 0x1F0DF and ord(sign) % 16 == card for sign in line)
        return named + glyphs + len(re.findall(rf"(?<![\d.])({card}|{total(deal.dealer)})(?!\.?\d)", line))

    screens = table.screens(deal)[0][moves : moves + 1]
    lines = (pair for screen in screens for pair in zip(screen.splitlines(), usual.splitlines(), strict=False))
    return any(times(changed) > times(before) for changed, before in lines)
