"""The `replay` check: after a round, the player can have another or stop."""

import re

from playgrade.play import (
    Decided,
    Program,
    Session,
    Verdict,
    broke,
    failed,
    is_pause,
    known_answers,
    passed,
    read_question,
    review,
)

from .controls import asks, is_at
from .flow import stuck_after_standing
from .opening import table_of
from .referee import DEALER_BUSTS, PLAYER_BUSTS
from .table import LOSS, WIN, Round, Table
from .words import WORDS

MAX_SET_LENGTH = 10


def replay(program: Program) -> Verdict:
    table = table_of(program)
    played = next((table.play(deal) for deal in (WIN, DEALER_BUSTS) if not table.play(deal).session.broke), None)
    if played is None:
        return review("A round crashes before its end, so what follows it could not be seen.", table.play(WIN).session)
    over = played.session
    if over.ending:
        return _ends_unasked(table, played)
    if stuck := stuck_after_standing(table):
        return failed("After the player stands, the same round goes on, so no new one is offered.", stuck)
    second = _second_round(table, played)
    # The choice may be at a question that was taken for a pause, or not come until the next round begins.
    counts = sorted(range(played.last_move, len(second.typed) + 1), key=lambda count: abs(count - len(over.typed)))
    if any(table.controls.way_out(program.replay(second, second.typed[:count])) for count in counts):
        return _judge_third_round(table, played, second)
    if any(WORDS.says("rounds", question.text) for question in table.controls.questions):
        return review("The number of rounds is chosen at the start, which a person needs to judge.", second)
    if _may_have_a_way_out(table, played, second):
        return review("No answer was found that ends the program normally, but it seems to have a way to stop.", second)
    return failed("A new round starts, but no answer after a round stops the game.", second)


def _second_round(table: Table, played: Round) -> Session:
    """A run that waits at the first move of the second round. If there is none, the check ends here."""
    controls, over = table.controls, played.session
    if played.offers_card:
        return over
    agreed = []
    for answer in controls.onward_answers(over):
        with table.play_on(played.deal).session as run:
            if controls.go_on(controls.enter(run.send_all([answer]))):
                return run
        if is_pause(controls.program, over.last) or read_question(over.last).means(answer, WORDS, "yes"):
            agreed.append(run)
    if crash := next(
        (run for run in agreed if run.ending and run.broke and "ValueError" not in run.ending.errors), None
    ):
        raise Decided(broke(crash))
    if agreed and all(run.ending or is_at(over.last, run.last) for run in agreed):
        raise Decided(
            failed("No answer after a round leads to another in which the player can hit or stand.", agreed[0])
        )
    raise Decided(review("It is not clear how to get a second round.", over))


def _may_have_a_way_out(table: Table, played: Round, second: Session) -> bool:
    """Whether "no" leads somewhere else than "yes" does, Ctrl-C is offered, or the choice comes after more rounds."""
    controls, program, over = table.controls, table.controls.program, played.session
    if asks(over.last, "again") and len(second.typed) > len(over.typed):
        refused = program.replay(second, [*over.typed, controls.refusals(over)[0]])
        is_heeded = refused.prompt != second.turns[len(over.turns)].prompt and not is_at(over.last, refused.last)
        if is_heeded or not known_answers(program, over):
            return True
    if re.search(r"(?i)\b(ctrl|control)\W*[cd]\b", second.output):
        return True
    if not _has_unasked_question(program, second):
        return False
    with table.play_on(played.deal).session as session:
        for _ in range(MAX_SET_LENGTH):
            if not (move := controls.move_at(controls.enter(session).last)):
                return True
            controls.move(session, move.stand)
    return False


def _judge_third_round(table: Table, played: Round, second: Session) -> Verdict:
    """Fail a program that stops after round two without asking. Round one was won, so it has chips left."""
    move = table.controls.move_at(second.last)
    if move is None or not asks(played.session.last, "again") or not table.play(LOSS).session.prompt:
        return passed()
    # A match may end on its score, so a first round that is lost must lead to the same.
    runs = (table.type(deal, [*second.typed, move.stand]) for deal in (played.deal, LOSS))
    if all((session := run).ending and not run.broke and len(run.typed) > len(second.typed) for run in runs):
        return failed("After the second round, the program ends without offering another.", session)
    return passed()


def _has_unasked_question(program: Program, session: Session) -> bool:
    """Whether the source asks about another round in words that this run never printed."""
    texts = (token.string for source in program.sources.values() for token in source.tokens)
    return not any(asks(turn, "again") for turn in session.turns) and any(
        re.search(r"[?/]|\bor\b", text) and not text.startswith("#") and WORDS.says("again", text) for text in texts
    )


def _ends_unasked(table: Table, played: Round) -> Verdict:
    over, program = played.session, table.controls.program
    if any(each.session.prompt and not each.offers_card for each in map(table.play, (LOSS, PLAYER_BUSTS))):
        return review("The game ends after a win, but goes on after a loss.", over)
    if _has_unasked_question(program, over):
        return review("The source has a question about another round, but it was not reached.", over)
    for count in range(played.last_move, len(over.typed)):
        asking = program.replay(over, over.typed[:count])
        if known_answers(program, asking) and table.controls.side_answer(asking.last) is None:
            return review("The program ends after this question, which may offer another round.", asking)
    return failed("The program ends after one round, without offering another.", over)
