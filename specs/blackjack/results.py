"""The checks on who wins: `winner`, `push` and `bust`."""

from playgrade.play import Program, Result, Verdict, failed, passed, review, worst

from .card_values import by_its_own_totals
from .cards import ACE, LIMIT, as_played, total
from .dealer import crashes_on_drawing, dealer_draws
from .referee import (
    DEALER_BUSTS,
    DEALER_DRAWS_AND_WINS,
    HIT_AND_WIN,
    KNOWN_ROUNDS,
    PLAYER_BUSTS,
    TIE,
    Referee,
    referee_of,
)
from .table import LOSS, WIN, Deal, Round
from .words import names_a_side, read_result, tells_of_bust

IN_WORDS = {"win": "a win for the player", "loss": "a loss for the player", "tie": "a tie", "nothing": "no result"}

# Rounds that a program may have special words for. They count only when its words are understood.
FURTHER_ROUNDS: dict[Deal, Result] = {
    HIT_AND_WIN: "win",
    Deal((10, 6, 5), (10, 8, 10)): "win",
    Deal((10, 3), (10, 2, 10)): "win",
    Deal((8, 3, 4), (10, 9, 2)): "loss",
    DEALER_DRAWS_AND_WINS: "loss",
    Deal((10, 8), (10, 6, 4)): "loss",
    Deal((10, 9), (10, 4, 7)): "loss",
}
DRAW_AND_TIE = Deal((10, 9), (10, 4, 5, 10))
HIT_AND_TIE = Deal((8, 3, 7), (10, 8, 10))
BUSTS = (PLAYER_BUSTS, Deal((10, 5, 7), (10, 9, 2)), Deal((9, 7, 8), (10, 4, 10)), Deal((9, 7, 6), (10, 5, 10)))


@by_its_own_totals
def winner(program: Program) -> Verdict:
    referee = referee_of(program)
    play = referee.table.play
    # Once one result has been understood, it is enough that another has words of its own.
    is_understood = any(referee.announced(play(deal)) == KNOWN_ROUNDS[deal] for deal in (WIN, LOSS))
    verdicts = []
    for deal in (WIN, LOSS, DEALER_BUSTS):
        if not (is_understood and _has_own_words(referee, play(deal), KNOWN_ROUNDS[deal])):
            verdicts.append(_judge(referee, play(deal), KNOWN_ROUNDS[deal]))
    if (verdict := worst(verdicts)).status == "fail":
        return verdict
    for deal, result in FURTHER_ROUNDS.items():
        played = play(deal)
        is_astray = not played.session.broke and played.took_every_card and referee.announced(played) != result
        if is_astray and _dealer_played_along(referee, played):
            verdict = _judge(referee, played, result)
            if verdict.status == "fail" or referee.announced(played) in IN_WORDS.keys() - {"nothing"}:
                verdicts.append(verdict)
    return worst(verdicts)


def _has_own_words(referee: Referee, played: Round, result: Result) -> bool:
    return not played.session.broke and referee.announced(played) is None and referee.treated_as(played) == result


@by_its_own_totals
def push(program: Program) -> Verdict:
    referee = referee_of(program)
    played = referee.table.play(TIE)
    if _dealer_overdrew(referee, played):  # that is for `dealer-17`
        played = referee.table.play(DRAW_AND_TIE)
        if _dealer_overdrew(referee, played):
            return review("The dealer draws on when the totals are equal, so no tie was seen.", played.session)
    verdicts = [_judge_tie(referee, played)]
    if verdicts[0].status == "fail":
        return verdicts[0]
    after_hit = referee.table.play(HIT_AND_TIE)
    is_astray = after_hit.took_every_card and referee.announced(after_hit) != "tie"
    if is_astray and dealer_draws(referee, HIT_AND_TIE.player, HIT_AND_TIE.dealer[:2])[0] is False:
        verdicts.append(_judge_tie(referee, after_hit))
    return worst([*verdicts, _blackjack_loses(referee)])


def _blackjack_loses(referee: Referee) -> Verdict | None:
    """Fail a blackjack that loses to a 21 of three cards where a plain 21 does not. No house rule has that."""
    table, dealer = referee.table, (10, 4, 7)
    if not table.shoe.ranks[ACE] or referee.announced(played := table.play(Deal((ACE, 10), dealer))) != "loss":
        return None
    others = (referee.announced(table.play(deal)) for deal in (Deal((ACE, 10), (10, 10)), Deal((10, 6, 5), dealer)))
    message = f"With {played.deal}, who then draws 7, both have 21, but the player loses{referee.quote(played)}."
    is_odd = set(others) <= {"win", "tie"} and _totals_agree(referee, played)
    return failed(message, played.session) if is_odd else None


def _dealer_overdrew(referee: Referee, played: Round) -> bool:
    """Whether the dealer took the last card of the deal, which it should have left."""
    table = referee.table
    is_called = referee.announced(played) == "tie"
    return not is_called and total(played.deal.dealer) in table.totals_in(played) - table.totals_in(table.play(LOSS))


def _judge_tie(referee: Referee, played: Round) -> Verdict:
    decided = [referee.news(referee.table.play(deal)) for deal in (WIN, LOSS, DEALER_BUSTS)]
    is_distinct = all(decided) and referee.tells_results_apart and set(referee.news(played)).difference(*decided)
    if is_distinct and referee.announced(played) is None and not played.session.broke:
        return passed()  # whatever the words mean, they are kept for equal totals
    if referee.announced(played) is None and referee.tells_results_apart and not played.session.broke:
        for deal in (WIN, LOSS):
            other = referee.table.play(deal)
            if (
                (played.said, played.marks) == (other.said, other.marks)
                and not referee.may_go_on(played)
                and referee.treated_as(played) == KNOWN_ROUNDS[deal]
            ):
                message = f"With {played.deal}, a tie, the round ends in the words of {IN_WORDS[KNOWN_ROUNDS[deal]]}."
                return failed(message, played.session)
    return _judge(referee, played, "tie")


@by_its_own_totals
def bust(program: Program) -> Verdict:
    referee = referee_of(program)
    verdicts = []
    for deal in BUSTS:
        played = referee.table.play(deal)
        if played.offers_card and (offer := _card_after_bust(referee, deal)):
            return offer
        if played.took_every_card:
            verdicts.append(_judge_bust(referee, played))
    return worst(verdicts or [review("The player could not be made to go over 21.", played.session)])


def _judge_bust(referee: Referee, played: Round) -> Verdict:
    announced = referee.announced(played)
    if _has_own_words(referee, played, "loss") and not played.offers_card:
        return passed()  # the round ended at once, in words that no win has
    won = [sentence for sentence in referee.news(referee.table.play(WIN)) if read_result([sentence]) == "win"]
    if total(played.deal.dealer) > LIMIT:
        # That the dealer went over too is true, and no announcement of a win.
        rest = [sentence for sentence in referee.news(played) if not tells_of_bust(sentence, "win")]
        has_losing_words = any(referee.heard_with.get(sentence) == frozenset({"loss"}) for sentence in rest)
        if read_result(rest) == "loss" or (not read_result(rest) and has_losing_words):
            return passed()
    if announced == "mixed" and set(won) & set(referee.news(played)):
        return failed(f"With {played.deal}, the player is bust but is also told of a win.", played.session)
    return _judge(referee, played, "loss")


def _card_after_bust(referee: Referee, deal: Deal) -> Verdict | None:
    """Fail a bust hand that goes on growing. A mere question may belong to the next round."""
    table = referee.table
    played = table.play_on(Deal((*deal.player, 3), deal.dealer))
    with played.session as session:
        before = table.seen(session.turns)
        if total(deal.player) + 3 in table.seen(table.controls.hit(session)) - before:
            return failed(f"With {total(deal.player)} points, the player was still offered another card.", session)
    return None


def _judge(referee: Referee, played: Round, result: Result) -> Verdict:
    announced = referee.announced(played)
    if announced == result:
        return passed()
    deal = played.deal
    situation = f"With {deal}"
    dealer_plays = total(deal.dealer[:2]) < 17 and total(deal.player) <= LIMIT
    if dealer_plays:
        situation += f", who then draws {deal.dealer[2]}"
    if played.session.ending and played.session.broke and announced in (None, "nothing"):
        if dealer_plays and crashes_on_drawing(referee):
            return review(f"{situation}, the program crashes, as it does whenever the dealer draws.", played.session)
        if _is_right_after_a_hit(referee, played, result):
            return review(
                f"{situation}, the program crashes, but it gets the result right after a hit.", played.session
            )
        return failed(
            f"{situation}, the program {played.session.ending.description} before it gives the result.", played.session
        )
    # A bare "Bust!" may be about the dealer.
    is_dealers_bust = dealer_plays and (result, announced) == ("win", "loss") and not names_a_side(referee.news(played))
    is_sure = not referee.may_go_on(played) if announced == "nothing" else referee.is_borne_out(played)
    if announced is None or announced == "mixed" or is_dealers_bust or not is_sure:
        return review(f"{situation}, it is not clear whether the program announces {IN_WORDS[result]}.", played.session)
    if not _totals_agree(referee, played):
        return review(f"{situation}, the program does not seem to reach the totals of those cards.", played.session)
    message = f"{situation}, the result is {IN_WORDS[result]}, but the program announces {IN_WORDS[announced]}"
    return failed(f"{message}{referee.quote(played)}.", played.session)


def _is_right_after_a_hit(referee: Referee, played: Round, result: Result) -> bool:
    """Whether the same totals get the right result after a hit. A crash on standing at once is for `plays`."""
    deal = played.deal
    if len(deal.player) > 2 or deal.player[0] != 10:
        return False
    return referee.announced(referee.table.play(Deal((7, deal.player[1], 3), deal.dealer))) == result


def _totals_agree(referee: Referee, played: Round) -> bool:
    """Whether the program itself reaches the totals that the result rests on. A last card may go uncounted."""
    table, deal = referee.table, played.deal
    seen = table.totals_in(played)
    if total(deal.player) not in seen and not (played.hits and total(deal.player[:-1]) in seen):
        return False
    opening, usual = (table.seen(table.watched(each)[: each.first_move + 1]) for each in (played, table.play(LOSS)))
    if played.hits and total(deal.player) in opening - usual:
        return False  # a low hand was given its card unasked, so the hit brought another
    if total(deal.player) > LIMIT:
        return True
    dealer = as_played(deal.dealer)
    is_reached = total(dealer) in seen or (len(dealer) > 2 and dealer_draws(referee, deal.player, dealer[:-1])[0])
    return bool(is_reached) and not table.has_stray_total(played, total(dealer))


def _dealer_played_along(referee: Referee, played: Round) -> bool:
    """Whether a dealer who had to draw did so. If not, the fault is `dealer-17`'s."""
    table, dealer = referee.table, played.deal.dealer
    if total(dealer[:2]) >= 17:
        return True
    other = table.play(Deal(played.deal.player, (*dealer[:2], dealer[2] - 1)))
    return total(dealer[:3]) in table.totals_in(played) - table.totals_in(other)
