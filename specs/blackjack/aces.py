"""The `aces` check.

A hand is played beside a twin of plain cards with the same totals. Both must end alike, so a fault in some other
rule, which spoils both, is not charged here. Nor is a hand that the program is seen to count rightly.
"""

from playgrade.play import Program, Verdict, failed, passed, review, worst

from .card_values import by_its_own_totals
from .cards import ACE, LIMIT, as_played, spell, total
from .controls import asks
from .dealer import dealer_draws, takes_next_card
from .referee import Referee, referee_of, true_result
from .results import IN_WORDS
from .table import Deal, Round, Table
from .totals import seen

A = ACE
ON_19, ON_18, BUSTING = (10, 9, 2), (9, 9, 2), (9, 3, 10)
PLAIN_21 = Deal((10, 6, 5), (10, 8, 10))
# A hand with aces, its twin, and the other side's cards.
PLAYER_ACES = (
    ((A, 8), (10, 9), (10, 8, 10)),
    ((4, 5, A), (4, 6, 10), (10, 9, 10)),
    ((10, 5, A, 4), (10, 3, 3, 4), (10, 9, 10)),
    ((A, 6, 9, 4), (4, 3, 9, 4), (10, 9, 10)),
    ((A, A), (10, 2), BUSTING),
    ((A, A), (10, 2), ON_18),
    ((A, A, 8), (10, 2, 8), (10, 9, 10)),
    ((A, A, 10, 8), (5, 4, 3, 8), (10, 9, 10)),
    ((A, 5, A, 3), (9, 5, 3, 3), (10, 9, 10)),
    ((A, 9, 10, 10), (6, 4, 10, 10), ON_19),
    ((A, 10), (10, 9), (10, 8, 10)),
)
DEALER_ACES = (
    ((9, A, 7), (10, 10, 7), (10, 9)),
    ((5, 4, A, 7), (6, 4, 10, 7), (10, 9)),
    ((10, 2, A, 7), (8, 2, 3, 7), (10, 9)),
    ((2, A, 10, 7), (2, 3, 8, 7), (10, 9)),
    ((A, A, 8), (10, 2, 8), (10, 9)),
    ((A, A, 10, 8), (5, 4, 3, 8), (10, 9)),
    ((2, A, 10, 10, 7), (2, 3, 8, 10, 7), (6, 5)),
)


@by_its_own_totals
def aces(program: Program) -> Verdict:
    return referee_of(program).under_any_notation(_judge_aces)


def _judge_aces(referee: Referee) -> Verdict:
    table = referee.table
    if not table.shoe.ranks[ACE]:
        return review("No ace could be recognised among the cards.", table.play(Deal((10, 9), ON_18)).session)
    trials = [(True, Deal(hand, other), Deal(twin, other)) for hand, twin, other in PLAYER_ACES]
    trials += [(False, Deal(other, hand), Deal(other, twin)) for hand, twin, other in DEALER_ACES]
    doubts = []
    for is_players, deal, twin in trials:
        session = table.play(deal).session
        if (
            asks(session.last, "ace-value")
            and not table.controls.move_at(session.last)
            and not asks(session.last, "again")
        ):
            return review("The program asks what an ace is worth, so a person needs to judge its aces.", session)
        verdict = compare_with_twin(referee, deal, twin, is_players=is_players)
        if verdict and verdict.status == "fail":
            return verdict
        doubts += [verdict] if verdict else []
    if 2 * len(doubts) < len(trials):
        return review("Most rounds crash, with or without aces, so the aces could not be judged.", session)
    return worst(doubts)


def compare_with_twin(referee: Referee, deal: Deal, twin: Deal, *, is_players: bool) -> Verdict | None:
    """Judge a hand by its twin. There is no verdict if some other fault keeps the hand from being played."""
    played = referee.table.play(deal)
    if not played.session.broke and played.took_every_card and referee.announced(played) == true_result(deal):
        return passed()
    plain = referee.table.play(twin)
    hand = deal.player if is_players else as_played(deal.dealer)
    holding = f"The {'player' if is_players else 'dealer'}'s {spell(hand)} is worth {total(hand)}"
    if played.session.broke or plain.session.broke:
        is_the_cause = played.session.ending and played.session.broke and not plain.session.broke and total(hand) != 21
        return failed(f"{holding}, but the program cannot play it.", played.session) if is_the_cause else None
    result, usual = referee.treated_as(played), referee.treated_as(plain)
    is_known = not {result, usual} & {None, "mixed"}
    is_alike = referee.tells_results_apart and set(referee.news(plain)) <= set(referee.news(played))
    if result == usual if is_known else is_alike:
        return passed()
    if total(hand) == 21 and (result != "loss" or referee.announced(referee.table.play(PLAIN_21)) == "loss"):
        return passed()  # a blackjack has words of its own, and a 21 that always loses is for `winner`
    if is_players and hand == (A, A) and result == "win" and not played.last_move:
        return passed()  # some houses pay at once on two aces
    # A dealer who draws past 17 does so differently with a soft hand, however well it counts.
    overdraws = not is_players and total(as_played(twin.dealer)) == 20 and usual != "loss"
    is_dealt = is_players or len(hand) == 2 or takes_next_card(referee)
    if not is_dealt and dealer_draws(referee, (10, 8), (10, 2))[0] is False:
        return None  # a dealer who never draws never holds this hand
    if (
        not is_known
        or "nothing" in (result, usual)
        or overdraws
        or not is_dealt
        or not _is_miscounted(referee.table, hand, played, plain, is_control_sound=true_result(twin) in (usual, "tie"))
    ):
        return review(f"{holding}, and it is not clear whether the program agrees.", played.session)
    other = total(deal.player if not is_players else as_played(deal.dealer))
    ending = f"against {other} the round ends in {IN_WORDS[str(result)]}{referee.quote(played)}"
    if is_players and not played.took_every_card:
        hand = hand[: 2 + played.hits]
        ending = f"the round ends there, in {IN_WORDS[str(result)]}{referee.quote(played)}"
        return failed(f"The player's {spell(hand)} is worth {total(hand)}, but {ending}.", played.session)
    plainly = spell(twin.player if is_players else as_played(twin.dealer))
    return failed(f"{holding}, but {ending}. With {plainly} it ends in {IN_WORDS[str(usual)]}.", played.session)


def _is_miscounted(table: Table, hand: tuple[int, ...], played: Round, plain: Round, *, is_control_sound: bool) -> bool:
    """Whether the program's own count of the hand is off. Where it shows none, the twin must have ended rightly."""
    counted, usual = (seen(table.watched(each), None) for each in (played, plain))
    stages = [hand[:size] for size in range(2, len(hand) + 1)]
    readings = {
        sum(min(rank, 10) for rank in stage) + 10 * high for stage in stages for high in range(stage.count(A) + 1)
    }
    wrong = {each for each in readings if each > LIMIT or total(hand) not in counted} - set(map(total, stages))
    wrong |= {sum(hand)} if max(hand) > 10 else set()  # a court card that is worth its place in the suit
    if wrong & (counted - usual):
        return True
    if total(hand) == LIMIT:
        return is_control_sound  # every program knows that number
    if total(hand) in usual and true_result(played.deal) != "tie":
        return total(hand) not in counted or not played.took_every_card
    return is_control_sound
