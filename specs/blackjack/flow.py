"""The checks on the course of a game: `plays`, `invalid-move`, `odd-input` and `shows-hand`."""

from fractions import Fraction

from playgrade.play import JUNK, Program, Session, Verdict, broke, failed, partial, passed, review

from .announcements import names_a_side
from .breakdowns import playing_fault, three_card_start
from .cards import ACE, JACK, KING, QUEEN, total
from .finding import table_of
from .pips import by_its_own_totals
from .referee import KNOWN_ROUNDS, LOW_HITS, PLAYER_BUSTS, Referee, first_fault, referee_of
from .table import WIN, Deal, Table
from .totals import printed
from .words import sentences

OTHER_JUNK = "wkjb"  # shares no letter with the first, in case one of those is a command
FURTHER_ROUNDS = (
    Deal((10, 6, 5), (10, 8, 10)),
    Deal((10, 9), (10, 4, 7)),
    LOW_HITS,
    Deal((JACK, QUEEN), (KING, 8)),
    Deal((ACE, 10), (10, 8, 10)),
    Deal((10, 8), (10, ACE)),
)


def plays(program: Program) -> Verdict:
    if verdict := playing_fault(program):
        return verdict
    table = table_of(program)
    for deal in filter(table.can_deal, (*KNOWN_ROUNDS, *FURTHER_ROUNDS)):
        if (session := table.play(deal).session).broke:
            return broke(session)
    low = table.play(LOW_HITS)
    if low.session.ending and not low.took_every_card and referee_of(program).announced(low) == "nothing":
        return failed("After a hit that does not bust, the program ends without a result.", low.session)
    if stuck := stuck_after_standing(table):
        return failed("Standing does not end the round: the same hand is offered another card.", stuck)
    if not low.took_every_card and not low.offers_card:
        return review("After a hit that does not bust, the player seems to be offered no further card.", low.session)
    return passed()


def stuck_after_standing(table: Table) -> Session | None:
    """The question may belong to the next round, so the proof is that a hit still adds to the old hand."""
    won = table.play(WIN)
    if not won.offers_card or any(turn.draws for turn in won.finale):
        return None
    seen = []
    for hand in ((9, 3), (10, 3)):
        with table.play_on(Deal(hand, (10, 8, 7))).session as session:
            move = table.controls.move_at(session)
            seen.append(table.seen(table.controls.send(session, move.hit)) if move else set())
    return session if 19 in seen[0] - seen[1] and 20 in seen[1] - seen[0] else None


def invalid_move(program: Program) -> Verdict:
    referee = referee_of(program)
    # If nonsense is taken as a hit, the 10 busts the hand. If it is taken as standing, the player wins.
    verdicts = []
    for deal in (Deal((10, 9, 10), (10, 8)), Deal((8, 4, 7, 10), (10, 8))):
        verdict = _nonsense(referee, deal, JUNK)
        is_by_chance = verdict.status == "fail" and _nonsense(referee, deal, OTHER_JUNK).status == "pass"
        verdicts.append(passed() if is_by_chance else verdict)
        if verdicts[-1].status == "fail":
            return verdict
    return first_fault([*verdicts, _initial_of_hit(referee)])


def _initial_of_hit(referee: Referee) -> Verdict:
    """Where the word is "hit", an "h" may be taken for it or be refused. It may not stand."""
    table, move = referee.table, referee.table.controls.moves[0]
    won = table.play(WIN)
    asking = won.session.typed[: won.first_move]
    if move.hit.lower() != "hit" or move.stand.lower().startswith("h") or not referee.is_plain_spoken:
        return passed()
    session = table.type(WIN, [*asking, move.hit[0]])
    is_offered = "hold" in session.turns[won.first_move].reply.lower()
    if session.last.reply == won.finale[0].reply and referee.announced(won) == "win" and not is_offered:
        return failed(f"{move.hit[0]!r} is taken for standing. Take it for a hit, or ask again.", session)
    return passed()


def _nonsense(referee: Referee, deal: Deal, junk: str) -> Verdict:
    table, controls = referee.table, referee.table.controls
    with table.start(deal) as session:
        for _ in deal.player[3:]:
            if move := controls.move_at(session):
                controls.send(session, move.hit)
        if not controls.move_at(session):
            return passed()  # it has no second question to try
        before = table.seen(session.turns)
        turns = controls.send(session, junk)
        if session.broke:
            return broke(session)
        said = set(sentences("\n".join(turn.reply for turn in turns))) - referee.routine
        is_result = names_a_side(said & set(referee.heard_with))
        if total(deal.player) in table.seen(turns) - before:
            return failed(f"{junk!r} is no move, but the player was dealt a card for it.", session)
        if controls.move_at(session) and not is_result:
            return passed()
        if session.ending or is_result or _is_over(referee, session):
            return failed(f"{junk!r} is no move, but it ended the player's turn. Ask the question again.", session)
        return _asks_anew(referee, session)


def _is_over(referee: Referee, session: Session) -> bool:
    """It waits where it does after a round."""
    return any(session.prompt == referee.table.play(deal).session.prompt for deal in (WIN, PLAYER_BUSTS))


def _asks_anew(referee: Referee, session: Session) -> Verdict:
    """A question in other words is the same one if a hit there still busts the hand."""
    controls = referee.table.controls
    turns = controls.send(session, controls.moves[-1].hit)
    said = set(sentences("\n".join(turn.reply for turn in turns)))
    if not session.broke and said.intersection(referee.news(referee.table.play(PLAYER_BUSTS))):
        return passed()
    return review("After nonsense, it is not clear whether the program asks for the move again.", session)


def odd_input(program: Program) -> Verdict:
    """An empty line or nonsense, at each question from the start to the end of a round."""
    table = table_of(program)
    usual = table.play(WIN).session
    if usual.broke:
        return review("An ordinary round already fails, so odd answers were not tried.", usual)
    for count in range(len(usual.typed) + (usual.prompt is not None)):
        is_move = count == table.play(WIN).first_move
        for odd in ("",) if is_move else (JUNK, ""):  # nonsense as a move is `invalid-move`'s
            if (session := program.replay(usual, [*usual.typed[:count], odd])).broke:
                return broke(session)
    return passed()


@by_its_own_totals
def shows_hand(program: Program) -> Verdict:
    """Two hands with one total must look different, and two totals must each be printed."""
    if verdict := three_card_start(program):
        return verdict
    table = table_of(program)
    hands = (10, 4), (8, 6), (9, 6)
    sessions = list(map(table.opening, hands))
    shows_cards = sessions[0].output != sessions[1].output
    shows_total = all(total(hand) in printed(each.turns) for hand, each in zip(hands, sessions, strict=True))
    if shows_cards and shows_total:
        return _shows_the_rest(table)
    if shows_cards or shows_total:
        lacking = "their total" if shows_cards else "which cards they hold"
        return partial(Fraction(1, 2), f"Before the first move, the player is not shown {lacking}.", sessions[0])
    return failed("Before the first move, the player is shown neither their cards nor their total.", sessions[0])


def _shows_the_rest(table: Table) -> Verdict:
    """What is printed before a move must also depend on the dealer's cards, and on the card that a hit brought."""
    usual, session = table.screens(Deal((4, 3, 5, 3), (10, 8)))
    move = table.controls.moves[0]
    if any(step == (move.place, move.hit) for step in table.controls.opening):
        return partial(Fraction(1, 2), "The player has to hit to get the first two cards.", session)
    if table.layout.dealer and usual and usual[:1] == table.screens(Deal((4, 3, 5), (9, 7)))[0][:1]:
        return partial(Fraction(1, 2), "Before the first move, none of the dealer's cards is shown.", session)
    if len(usual) == 2 and usual == table.screens(Deal((4, 3, 6), (10, 8)))[0]:
        return partial(Fraction(1, 2), "After a hit, the player is shown neither the card nor the total.", session)
    return passed()
