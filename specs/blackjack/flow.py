"""The checks on the course of a game: `plays`, `invalid-move`, `odd-input` and `shows-hand`."""

from fractions import Fraction

from playgrade.play import JUNK, Program, Session, Verdict, broke, failed, partial, passed, review, worst

from .card_values import by_its_own_totals
from .cards import ACE, JACK, KING, QUEEN, total
from .opening import table_of
from .referee import KNOWN_ROUNDS, LOW_HITS, PLAYER_BUSTS, Referee, referee_of
from .table import WIN, Deal, Table
from .totals import printed
from .words import WORDS, names_a_side, sentences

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
    """A run in which a hit after standing still adds to the old hand. A mere question may be the next round's."""
    won = table.play(WIN)
    if not won.offers_card or any(turn.draws for turn in won.last_turns):
        return None
    seen = []
    for hand in ((9, 3), (10, 3)):
        with table.play_on(Deal(hand, (10, 8, 7))).session as session:
            seen.append(table.seen(table.controls.hit(session)))
    return session if 19 in seen[0] - seen[1] and 20 in seen[1] - seen[0] else None


def invalid_move(program: Program) -> Verdict:
    referee = referee_of(program)

    def judge(deal: Deal) -> Verdict:
        verdict = _nonsense(referee, deal, JUNK)
        is_by_chance = verdict.status == "fail" and _nonsense(referee, deal, OTHER_JUNK).status == "pass"
        return passed() if is_by_chance else verdict

    # If nonsense is taken as a hit, the 10 busts the hand. If it is taken as standing, the player wins.
    return worst(map(judge, (Deal((10, 9, 10), (10, 8)), Deal((8, 4, 7, 10), (10, 8)))), _initial_stands(referee.table))


def _initial_stands(table: Table) -> Verdict | None:
    """Fail a program that stands on the initial of its word for a hit, where no other word shown begins so."""
    move, won = table.controls.known[0], table.play(WIN)
    initial, asked = move.hit[:1], won.session.turns[won.first_move].reply.lower()
    rivals = [move.stand.lower(), *(asked[each.start :] for each in WORDS.mentions(asked, "stand", "no"))]
    session = table.type(WIN, [*won.session.typed[: won.first_move], initial])
    is_named = WORDS.says("hit", move.hit) and not any(each.startswith(initial.lower()) for each in rivals)
    if is_named and session.last.reply == won.last_turns[0].reply and names_a_side(won.said):
        return failed(f"{initial!r} is taken for standing. Take it for a hit, or ask again.", session)
    return None


def _nonsense(referee: Referee, deal: Deal, junk: str) -> Verdict:
    table, controls = referee.table, referee.table.controls
    with table.start(deal) as session:
        for _ in deal.player[3:]:
            controls.hit(session)
        if not controls.move_at(session.last):
            return passed()  # it has no second question to try
        before = table.seen(session.turns)
        turns = controls.move(session, junk).turns
        if session.broke:
            return broke(session)
        said = set(sentences("\n".join(turn.reply for turn in turns))) - referee.routine
        is_result = names_a_side(said & set(referee.heard_with))
        if total(deal.player) in table.seen(turns) - before:
            return failed(f"{junk!r} is no move, but the player was dealt a card for it.", session)
        if controls.move_at(session.last) and not is_result:
            return passed()
        is_over = any(session.prompt == table.play(each).session.prompt for each in (WIN, PLAYER_BUSTS))
        if session.ending or is_result or is_over:
            return failed(f"{junk!r} is no move, but it ended the player's turn. Ask the question again.", session)
        return _asks_anew(referee, session)


def _asks_anew(referee: Referee, session: Session) -> Verdict:
    """Judge a question in other words. It is the same one if a hit there still busts the hand."""
    controls = referee.table.controls
    turns = controls.move(session, controls.known[-1].hit).turns
    said = set(sentences("\n".join(turn.reply for turn in turns)))
    if not session.broke and said.intersection(referee.news(referee.table.play(PLAYER_BUSTS))):
        return passed()
    return review("After nonsense, it is not clear whether the program asks for the move again.", session)


def odd_input(program: Program) -> Verdict:
    """Type an empty line or nonsense at each question from the start to the end of a round."""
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
    """Judge the first screen. Two hands with one total must look different, and two totals must each be printed."""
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
    """Judge whether the screen also depends on the dealer's cards, and on the card that a hit brought."""
    usual, session = table.screens(Deal((4, 3, 5, 3), (10, 8)))
    move = table.controls.known[0]
    if move.hit in table.controls.opening_answers(move.asking):
        return partial(Fraction(1, 2), "The player has to hit to get the first two cards.", session)
    if table.layout.dealer and usual and usual[:1] == table.screens(Deal((4, 3, 5), (9, 7)))[0][:1]:
        return partial(Fraction(1, 2), "Before the first move, none of the dealer's cards is shown.", session)
    if len(usual) == 2 and usual == table.screens(Deal((4, 3, 6), (10, 8)))[0]:
        return partial(Fraction(1, 2), "After a hit, the player is shown neither the card nor the total.", session)
    return passed()
