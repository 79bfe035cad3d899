"""The checks on who wins: `winner`, `push` and `bust`."""

from playgrade.play import Program, Verdict, failed, passed, review

from .announcements import Result, names_a_side, read_result
from .cards import total
from .dealer import dealer_draws
from .questions import Place, asks
from .referee import (
    DEALER_BUSTS,
    DEALER_DRAWS_AND_WINS,
    HIT_AND_WIN,
    LOSS,
    PLAYER_BUSTS,
    TIE,
    WIN,
    Referee,
    first_fault,
    referee_of,
)
from .table import Deal, Round

IN_WORDS = {"win": "a win for the player", "loss": "a loss for the player", "tie": "a tie", "nothing": "no result"}

# Rounds that a program may have special words for. They count only when its words prove a fault.
FURTHER_ROUNDS: dict[Deal, Result] = {
    HIT_AND_WIN: "win",
    Deal((10, 6, 5), (10, 8, 10)): "win",
    Deal((10, 3), (10, 2, 10)): "win",
    Deal((8, 3, 4), (10, 9, 2)): "loss",
    DEALER_DRAWS_AND_WINS: "loss",
    Deal((10, 8), (10, 4, 6)): "loss",
    Deal((10, 10), (10, 4, 7)): "loss",
}
BUSTS = (PLAYER_BUSTS, Deal((10, 5, 7), (10, 9, 2)), Deal((9, 7, 8), (10, 4, 10)), Deal((9, 7, 6), (10, 5, 10)))


def winner(program: Program) -> Verdict:
    referee = referee_of(program)
    needed: dict[Deal, Result] = {WIN: "win", LOSS: "loss", DEALER_BUSTS: "win"}
    verdicts = [_judge(referee, referee.table.play(deal), result) for deal, result in needed.items()]
    if any(verdict.status == "pass" for verdict in verdicts[:2]):
        # Once one result has been understood, it is enough that another has words of its own.
        rounds = [(referee.table.play(deal), result) for deal, result in needed.items()]
        verdicts = [
            passed() if _has_own_words(referee, *pair) else each for pair, each in zip(rounds, verdicts, strict=True)
        ]
    for deal, result in FURTHER_ROUNDS.items():
        played = referee.table.play(deal)
        if not played.session.broke and played.took_every_card and _dealer_played_along(referee, played):
            verdicts += [verdict for verdict in [_judge(referee, played, result)] if verdict.status == "fail"]
    return first_fault(verdicts)


def _has_own_words(referee: Referee, played: Round, result: Result) -> bool:
    return not played.session.broke and referee.announced(played) is None and referee.treated_as(played) == result


def push(program: Program) -> Verdict:
    referee = referee_of(program)
    verdicts = []
    for deal in (TIE, Deal((8, 3, 7), (10, 8, 10))):
        played = referee.table.play(deal)
        if deal != TIE and not (
            played.took_every_card and dealer_draws(referee, deal.player, deal.dealer[:2])[0] is False
        ):
            continue
        decided = [referee.news(referee.table.play(other)) for other in (WIN, LOSS, DEALER_BUSTS)]
        is_its_own = set(referee.news(played)).difference(*decided)
        if (
            referee.announced(played) is None
            and not played.session.broke
            and is_its_own
            and all(decided)
            and decided[0] != decided[1]
        ):
            verdicts.append(passed())  # whatever the words mean, they are kept for equal totals
        else:
            verdicts.append(_judge(referee, played, "tie"))
    return first_fault(verdicts)


def bust(program: Program) -> Verdict:
    referee = referee_of(program)
    verdicts = []
    for deal in BUSTS:
        played = referee.table.play(deal)
        if played.offers_card and (offer := _card_after_bust(referee, deal)):
            return offer
        if played.took_every_card:
            verdicts.append(_judge_bust(referee, played))
    return first_fault(verdicts or [review("The player could not be made to go over 21.", played.session)])


def _judge_bust(referee: Referee, played: Round) -> Verdict:
    announced = referee.announced(played)
    if _has_own_words(referee, played, "loss") and not played.offers_card:
        return passed()  # the round ended at once, in words that no win has
    won = [sentence for sentence in referee.news(referee.table.play(WIN)) if read_result([sentence]) == "win"]
    if announced == "mixed" and set(won) & set(referee.news(played)):
        return failed(f"With {played.deal}, the player is bust but is also told of a win.", played.session)
    return _judge(referee, played, "loss")


def _card_after_bust(referee: Referee, deal: Deal) -> Verdict | None:
    """The question may belong to the next round, so the proof is a hand that goes on growing."""
    table = referee.table
    played = table.play_on(Deal((*deal.player, 3), deal.dealer))
    with played.session as session:
        move = table.controls.move_at(session)
        if move and total(deal.player) + 3 in table.seen(table.controls.send(session, move.hit)):
            return failed(f"With {total(deal.player)} points, the player was still offered another card.", session)
    return None


def _judge(referee: Referee, played: Round, result: Result) -> Verdict:
    announced = referee.announced(played)
    if announced == result:
        return passed()
    deal = played.deal
    situation = f"With {deal}"
    if total(deal.dealer[:2]) < 17 and total(deal.player) <= 21:
        situation += f", who then draws {deal.dealer[2]}"
    if played.session.ending and played.session.broke and announced in (None, "nothing"):
        return failed(
            f"{situation}, the program {played.session.ending.description} before it gives the result.", played.session
        )
    is_dealers_bust = announced == "loss" and total(deal.dealer[:3]) > 21 and not names_a_side(referee.news(played))
    if (
        announced is None
        or announced == "mixed"
        or is_dealers_bust
        or (announced == "nothing" and _may_go_on(referee, played))
    ):
        return review(f"{situation}, it is not clear whether the program announces {IN_WORDS[result]}.", played.session)
    if total(deal.player) not in referee.table.seen(played.session.turns) and total(deal.player) <= 21:
        return review(f"The program does not seem to have dealt {deal}, as it was made to.", played.session)
    message = f"{situation}, the result is {IN_WORDS[result]}, but the program announces {IN_WORDS[announced]}"
    return failed(f"{message}{referee.quote(played)}.", played.session)


def _may_go_on(referee: Referee, played: Round) -> bool:
    """It waits at a question that is not known to follow a round, so the result may be yet to come."""
    session = played.session
    if session.ending or (asks(session, "again") and not played.offers_card):
        return False
    told = (referee.table.play(deal) for deal in (WIN, LOSS))
    ends = [Place.of(each.session) for each in told if referee.announced(each) in ("win", "loss")]
    return not any(place.is_at(session) for place in (*ends, *(place for place, _ in referee.table.controls.opening)))


def _dealer_played_along(referee: Referee, played: Round) -> bool:
    """Whether a dealer who had to draw did so. If not, the fault is `dealer-17`'s."""
    table, dealer = referee.table, played.deal.dealer
    if total(dealer[:2]) >= 17:
        return True
    other = table.play(Deal(played.deal.player, (*dealer[:2], dealer[2] - 1)))
    return total(dealer[:3]) in table.seen(played.session.turns) - table.seen(other.session.turns)
